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
    /// For a check that holds across a sweep: passing on this run is not yet a pass.
    void widenAcrossSweep(const CheckResult& check, int index, ReportList::Row& row);
    void visit(int row);

    Workbench& m_workbench;
    ReportList* m_list;
    std::map<int, Finding> m_findings;   ///< By row.
    std::map<int, std::string> m_sweeps; ///< By row: the one that a click starts, or none if it has run.
};

} // namespace shakedown
