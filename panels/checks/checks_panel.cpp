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

QString checksHeading(const Outcome& outcome, const std::vector<ReportList::Row>& rows) {
    if (outcome.checks.empty())
        return "No checks yet. Add one under Formulas.";
    if (outcome.run.refusal)
        return "Checks wait until it can run";
    if (!outcome.run.complete)
        return "Checks wait for the end of the run";
    const std::string all = counted(outcome.checks.size(), "check");
    if (const auto failing = std::ranges::count(rows, Glyph::Fail, &ReportList::Row::glyph); failing > 0)
        return qt(all + ", " + std::to_string(failing) + " failing");
    const auto waiting = std::ranges::count(rows, Glyph::Pending, &ReportList::Row::glyph);
    return qt(waiting > 0 ? all + ", " + std::to_string(waiting) + " not yet swept" : all + ", all passing");
}

} // namespace

ChecksPanel::ChecksPanel(Workbench& workbench) : m_workbench(workbench), m_list(new ReportList) {
    panelLayout(this, 0)->addWidget(m_list);
    connect(&workbench, &Workbench::outcomeChanged, this, &ChecksPanel::follow);
    connect(&workbench.studies(), &Studies::changed, this, [this] {
        if (!m_sweeps.empty())
            follow();
    });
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
    m_sweeps.clear();
    const Outcome* outcome = m_workbench.outcome();
    if (!outcome)
        return m_list->setRows({});
    const std::vector<Finding>& findings = outcome->run.findings;
    std::vector<ReportList::Row> rows(1);
    for (const CheckResult& check : outcome->checks) {
        ReportList::Row row{Glyph::Pending, qt(check.name), "", qt(check.formula + "\n" + check.detail)};
        if (outcome->run.complete && !outcome->run.refusal)
            row.glyph = check.passed ? Glyph::Pass : Glyph::Fail;
        if (const auto first = std::ranges::find(findings, check.name, &Finding::check); first != findings.end()) {
            row.detail = qt(check.detail);
            row.more = qt(check.formula) + "\n" + explanationOf(*first);
            m_findings[static_cast<int>(rows.size())] = *first;
        }
        if (outcome->run.complete && !outcome->run.refusal && !m_workbench.openedRun())
            widenAcrossSweep(check, static_cast<int>(rows.size()), row);
        rows.push_back(std::move(row));
    }
    rows.front().title = checksHeading(*outcome, rows);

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

void ChecksPanel::widenAcrossSweep(const CheckResult& check, int index, ReportList::Row& row) {
    const std::vector<Definition>& all = m_workbench.outcome()->setup->scene.definitions;
    const auto own = std::ranges::find_if(
        all, [&](const Definition& each) { return each.name == check.name && !each.across.empty(); });
    if (own == all.end() || !check.passed)
        return;
    const study::Sweep* sweep = m_workbench.studies().finishedSweep(own->across);
    const CheckResult result = sweep ? study::judgeAcross(check, own->across, *sweep) : check;
    m_sweeps[index] = sweep ? "" : own->across;
    row.glyph = sweep ? (result.passed ? Glyph::Pass : Glyph::Fail) : Glyph::Pending;
    row.detail = qt(sweep ? result.detail : "holds on this run; click to sweep " + own->across);
}

void ChecksPanel::visit(int row) {
    if (const auto name = m_sweeps.find(row); name != m_sweeps.end()) {
        const std::vector<SweepSettings>& sweeps = m_workbench.setup()->scene.sweeps;
        if (const auto named = std::ranges::find(sweeps, name->second, &SweepSettings::name); named != sweeps.end())
            m_workbench.studies().startSweep(*named);
        return;
    }
    if (const auto finding = m_findings.find(row);
        finding != m_findings.end() && (finding->second.time || finding->second.stretch || finding->second.spot))
        m_workbench.focusOn(Finding(finding->second));
}

} // namespace shakedown
