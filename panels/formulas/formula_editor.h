#pragma once

#include "panels/common/widgets.h"
#include "panels/formulas/formula_field.h"
#include "workbench/workbench.h"

#include <QComboBox>
#include <QPushButton>

namespace shakedown {

/// The form for one definition. It evaluates the formula on the current run at each keystroke, and underlines errors.
class FormulaEditor final : public QWidget {
    Q_OBJECT

public:
    explicit FormulaEditor(Workbench& workbench);

    /// Loads `definition` into the form, or starts a new definition if none is given.
    void edit(const std::optional<Definition>& definition);

signals:
    void applied(const shakedown::Definition& definition);

private:
    [[nodiscard]] Definition draft() const;
    [[nodiscard]] bool isOriginal(const Definition& definition) const;
    /// Evaluates the draft and shows the result. Returns whether the draft can be applied.
    bool preview();

    void apply();

    Workbench& m_workbench;
    std::optional<Definition> m_original;
    QComboBox* m_kind;
    QLineEdit* m_name;
    QLineEdit* m_unit;
    FormulaField* m_formula;
    QLabel* m_result;
    QPushButton* m_apply;
    QPushButton* m_remove;
};

} // namespace shakedown
