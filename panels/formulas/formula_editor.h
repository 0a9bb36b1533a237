#pragma once

#include "panels/common/widgets.h"
#include "workbench/workbench.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QPushButton>

namespace shakedown {

/// The form for one definition. It tries the formula on the present run at every key, and underlines any fault.
class FormulaEditor final : public QWidget {
    Q_OBJECT

public:
    explicit FormulaEditor(Workbench& workbench);

    /// None starts a new one.
    void edit(const std::optional<Definition>& definition);

signals:
    void applied(const shakedown::Definition& definition);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] Definition draft() const;
    [[nodiscard]] bool isOriginal(const Definition& definition) const;
    /// Returns whether the draft can be applied.
    bool preview();
    void underline(std::optional<TextSpan> span);
    void apply();

    Workbench& m_workbench;
    std::optional<Definition> m_original;
    QComboBox* m_kind;
    QLineEdit* m_name;
    QLineEdit* m_unit;
    QPlainTextEdit* m_formula;
    QLabel* m_result;
    QPushButton* m_apply;
    QPushButton* m_remove;
};

} // namespace shakedown
