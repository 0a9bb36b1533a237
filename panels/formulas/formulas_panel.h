#pragma once

#include "panels/checks/report_list.h"
#include "panels/formulas/formula_editor.h"

namespace shakedown {

/// The scene's channels, metrics and checks, and an editor for the one selected.
class FormulasPanel final : public QWidget {
    Q_OBJECT

public:
    explicit FormulasPanel(Workbench& workbench);

private:
    void follow();
    void select(const Definition& definition);

    Workbench& m_workbench;
    ReportList* m_list;
    FormulaEditor* m_editor;
    std::map<int, Definition> m_definitions; ///< By row.
};

} // namespace shakedown
