#pragma once

#include "panels/checks/report_list.h"
#include "workbench/workbench.h"

namespace shakedown {

/// The checks, the findings and the notices of what was guessed. A click on a finding takes every view there.
class ChecksPanel final : public QWidget {
    Q_OBJECT

public:
    explicit ChecksPanel(Workbench& workbench);

private:
    void follow();
    void visit(int row);

    Workbench& m_workbench;
    ReportList* m_list;
    std::map<int, Finding> m_findings; ///< By row.
};

} // namespace shakedown
