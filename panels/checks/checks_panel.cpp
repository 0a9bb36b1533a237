#include "panels/checks/checks_panel.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "panels/common/widgets.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

QString explanationOf(const Finding& finding) {
    return qt(finding.why + (finding.remedy.empty() ? "" : "\nTo mend it: " + finding.remedy));
}

ReportList::Row noticeRow(Diagnostic notice, const Setup& setup) {
    const bool isOpenFile = notice.place.file == setup.opening.file && setup.scene.log;
    notice.place.file = fileNameOf(notice.place.file);
    // The way to overrule a guess, which follows it, shows once its row is chosen.
    const QString text = qt(isOpenFile ? notice.message : notice.text());
    const QString first = text.left(
        setup.scene.log ? text.indexOf(QRegularExpression("[;,] (so )?(for another|if it is|to read|`path`)")) : -1);
    return {Glyph::Rows, first, "", text.mid(first.size() + 2)};
}

QString checksHeading(const Outcome& outcome) {
    if (outcome.checks.empty())
        return "No checks yet. Add one under Formulas.";
    if (outcome.run.refusal)
        return "Checks wait until it can run";
    if (!outcome.run.complete)
        return "Checks wait for the end of the run";
    const std::string all = counted(outcome.checks.size(), "check");
    return qt(outcome.failedChecks() == 0 ? all + ", all passing"
                                          : all + ", " + std::to_string(outcome.failedChecks()) + " failing");
}

} // namespace

ChecksPanel::ChecksPanel(Workbench& workbench) : m_workbench(workbench), m_list(new ReportList) {
    panelLayout(this, 0)->addWidget(m_list);
    connect(&workbench, &Workbench::outcomeChanged, this, &ChecksPanel::follow);
    connect(&workbench, &Workbench::focused, this, [this](const Finding& focus) {
        const auto isIt = [&](const auto& entry) { return entry.second.message == focus.message; };
        if (const auto row = std::ranges::find_if(m_findings, isIt); focus.spot)
            m_list->setCurrentRow(row == m_findings.end() ? -1 : row->first);
    });
    connect(m_list, &QListWidget::itemClicked, this, [this] { visit(m_list->currentRow()); });
    connect(m_list, &QListWidget::itemActivated, this, [this] { visit(m_list->currentRow()); });
}

void ChecksPanel::follow() {
    m_findings.clear();
    const Outcome* outcome = m_workbench.outcome();
    if (!outcome)
        return m_list->setRows({});
    const std::vector<Finding>& findings = outcome->run.findings;
    std::vector<ReportList::Row> rows{{std::nullopt, checksHeading(*outcome)}};
    for (const CheckResult& check : outcome->checks) {
        ReportList::Row row{Glyph::Pending, qt(check.name), "", qt(check.formula + "\n" + check.detail)};
        if (outcome->run.complete && !outcome->run.refusal)
            row.glyph = check.passed ? Glyph::Pass : Glyph::Fail;
        if (const auto first = std::ranges::find(findings, check.name, &Finding::check); first != findings.end()) {
            row.detail = qt(check.detail);
            row.more = qt(check.formula) + "\n" + explanationOf(*first);
            m_findings[static_cast<int>(rows.size())] = *first;
        }
        rows.push_back(std::move(row));
    }

    if (!outcome->problems.empty())
        rows.push_back({std::nullopt, qt(counted(outcome->problems.size(), "error") + " in the scene")});
    for (const FormulaProblem& problem : outcome->problems)
        rows.push_back({Glyph::Fail, qt(problem.definition.name), qt(problem.message), qt(problem.definition.formula)});

    // A check with no time or place has said all that it can in its own row.
    const auto isListed = [](const Finding& finding) {
        return finding.check.empty() || finding.time || finding.stretch;
    };
    if (const std::size_t count = std::ranges::count_if(findings, isListed); count > 0)
        rows.push_back({std::nullopt, qt(counted(count, "finding"))});
    for (const Finding& finding : findings) {
        if (!isListed(finding))
            continue;
        m_findings[static_cast<int>(rows.size())] = finding;
        rows.push_back({finding.severity == Severity::Failure ? Glyph::Fail : Glyph::Warn, qt(finding.message), "",
                        explanationOf(finding)});
    }

    if (!outcome->notices().empty())
        rows.push_back({std::nullopt, "How the files were read"});
    for (const Diagnostic& notice : outcome->notices())
        rows.push_back(noticeRow(notice, *outcome->setup));
    m_list->setRows(std::move(rows));
}

void ChecksPanel::visit(int row) {
    if (const auto finding = m_findings.find(row);
        finding != m_findings.end() && (finding->second.time || finding->second.stretch || finding->second.spot))
        m_workbench.focusOn(Finding(finding->second));
}

} // namespace shakedown
