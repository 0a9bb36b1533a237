#pragma once

#include "panels/checks/report_list.h"
#include "workbench/shown_verdict.h"
#include "workbench/workbench.h"

#include <QPushButton>

namespace shakedown {

/// Lists the checks, the findings, and what was guessed in reading the files. A click on a finding takes every view to
/// its time or place, and a right-click offers to accept the finding.
class ChecksPanel final : public QWidget {
    Q_OBJECT

public:
    explicit ChecksPanel(Workbench& workbench);

signals:
    /// The user wants a replay that opens at this finding.
    void shared(const Finding& finding);
    /// The verdict in a word or two, after every change. With no run, there is no glyph.
    void judged(std::optional<shakedown::Glyph> glyph, const QString& text);

private:
    void follow();
    void offerSharing();
    void addChecks(const ShownVerdict& verdict, std::vector<ReportList::Row>& rows);
    void addFindings(const std::vector<Finding>& findings, std::vector<ReportList::Row>& rows);
    void addRemedyLinks(const Finding& finding, std::vector<ReportList::Row>& rows);
    void addCodeLinks(const Finding& finding, std::vector<ReportList::Row>& rows);
    void offerRepair(const Finding& finding, std::vector<ReportList::Row>& rows);
    void addNotices(const Outcome& outcome, std::vector<ReportList::Row>& rows);
    void offerAcceptance(const QPoint& at);
    void visit(int row);

    Workbench& m_workbench;
    ReportList* m_list;
    QPushButton* m_drive;
    QPushButton* m_share;
    std::map<int, Finding> m_findings;           ///< By row.
    std::map<int, std::string> m_sweeps;         ///< By row: the name of the sweep that a click starts.
    std::map<int, std::string> m_tunables;       ///< By row: the key of the tunable that a click shows.
    std::map<int, std::string> m_repairs;        ///< By row: the kind of finding that a click repairs.
    std::map<int, std::string> m_undecodedFiles; ///< By row: the file whose encoding a click asks for.
};

} // namespace shakedown
