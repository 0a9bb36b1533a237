#include "panels/checks/checks_panel.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/run/acceptance.h"
#include "panels/common/widgets.h"
#include "panels/reading/encoding_menu.h"
#include "runner/evaluate/verdict.h"
#include "workbench/changes.h"

#include <QMenu>
#include <ranges>

namespace shakedown {
namespace {

QString explanationOf(const Finding& finding) {
    return qt(
        finding.why + (finding.remedy.empty() ? "" : "\nTo fix it: " + finding.remedy) +
        (finding.fails() && isAcceptable(finding) ? "\nIf this is intended, right-click to accept the finding." : ""));
}

ReportList::Row noticeRow(Diagnostic notice, const Setup& setup) {
    const bool isOpenFile = notice.location.file == setup.opening.file && setup.traits().isStored;
    notice.location.file = fileNameOf(notice.location.file);
    const std::string advice = std::exchange(notice.advice, {}); // Shown only while the row is selected.
    return {Glyph::Rows, qt(isOpenFile ? notice.message : notice.text()), "", qt(advice)};
}

/// The heading above the checks. `rows` holds the heading's own row, and then one row for each check.
QString checksHeading(const Outcome& outcome, const std::vector<ReportList::Row>& rows) {
    const std::size_t checks = std::ranges::count(rows, false, &ReportList::Row::isButton) - 1;
    if (outcome.run.refusal)
        return "Checks wait until the scene can run";
    if (checks == 0)
        return outcome.run.world && outcome.run.complete ? "No failure found. Add your own checks under Formulas."
                                                         : "No checks yet. Add one under Formulas.";
    if (!outcome.run.complete)
        return "Checks wait for the end of the run";
    if (outcome.checks.size() == 1 && outcome.checks.front().name == somethingRanCheck)
        return "Nothing to check yet. Add a check under Formulas.";
    const std::string all = counted(checks, "check");
    if (const auto failing = std::ranges::count(rows, Glyph::Fail, &ReportList::Row::glyph); failing > 0)
        return qt(all + ", " + std::to_string(failing) + " failing");
    if (!outcome.problems.empty())
        return qt(all + ", but the scene has an error");
    const auto waiting = std::ranges::count(rows, Glyph::Pending, &ReportList::Row::glyph);
    return qt(waiting > 0 ? all + ", " + std::to_string(waiting) + " still pending" : all + ", all passing");
}

} // namespace

ChecksPanel::ChecksPanel(Workbench& workbench)
    : m_workbench(workbench), m_list(new ReportList), m_drive(new QPushButton("Drive From Here")),
      m_share(new QPushButton("Share…")) {
    QBoxLayout* layout = panelLayout(this, 0);
    layout->addWidget(m_list);
    auto* buttons = new QHBoxLayout;
    layout->addLayout(buttons);
    buttons->addWidget(m_drive);
    buttons->addWidget(m_share);
    m_drive->setObjectName("driveFromFinding");
    m_drive->setToolTip("Take the controls 3 s before this finding");
    m_drive->hide();
    connect(m_drive, &QPushButton::clicked, this,
            [this] { m_workbench.driveFrom(*m_findings.at(m_list->currentRow()).time - 3); });
    m_share->setToolTip("Write a replay that opens at this finding, in any browser");
    m_share->setObjectName("share");
    m_share->hide();
    connect(m_list, &QListWidget::currentRowChanged, this, &ChecksPanel::offerSharing);
    connect(m_share, &QPushButton::clicked, this, [this] { emit shared(m_findings.at(m_list->currentRow())); });
    connect(&workbench, &Workbench::outcomeChanged, this, &ChecksPanel::follow);
    connect(&workbench.studies(), &Studies::changed, this, [this] {
        const Setup* setup = m_workbench.setup();
        if (setup &&
            std::ranges::any_of(setup->scene.definitions, [](const Definition& each) { return !each.across.empty(); }))
            follow();
    });
    connect(&workbench.launches(), &Launches::changed, this, &ChecksPanel::follow);
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_list, &QWidget::customContextMenuRequested, this, &ChecksPanel::offerAcceptance);
    connect(&workbench.selection(), &Selection::focused, this, [this](const Finding& focus) {
        const auto isIt = [&](const auto& entry) { return entry.second.message == focus.message; };
        const auto current = m_findings.find(m_list->currentRow());
        if (!focus.spot || (current != m_findings.end() && isIt(*current))) // A check and its finding both have a row.
            return;
        const auto row = std::ranges::find_if(m_findings, isIt);
        m_list->setCurrentRow(row == m_findings.end() ? -1 : row->first);
    });
    connect(m_list, &QListWidget::itemClicked, this, [this] { visit(m_list->currentRow()); });
    connect(m_list, &QListWidget::itemActivated, this, [this] { visit(m_list->currentRow()); });
}

void ChecksPanel::follow() {
    m_findings.clear();
    m_sweeps.clear();
    m_tunables.clear();
    m_repairs.clear();
    m_undecodedFiles.clear();
    const Outcome* outcome = m_workbench.outcome();
    if (!outcome) {
        m_list->setRows({});
        offerSharing();
        return emit judged(std::nullopt, {});
    }
    const ShownVerdict verdict = shownVerdictOf(m_workbench);
    std::vector<ReportList::Row> rows(1);
    addChecks(verdict, rows);
    rows.front().title = checksHeading(*outcome, rows);
    const auto countOf = [&](Glyph glyph) { return std::ranges::count(rows, glyph, &ReportList::Row::glyph); };
    const auto [failing, passing, pending] =
        std::tuple(countOf(Glyph::Fail), countOf(Glyph::Pass), countOf(Glyph::Pending));

    if (!outcome->problems.empty())
        rows.push_back({std::nullopt, qt(counted(outcome->problems.size(), "error") + " in the scene")});
    for (const FormulaProblem& problem : outcome->problems)
        rows.push_back({Glyph::Fail, qt(problem.definition.name), qt(problem.message), qt(problem.definition.formula)});

    addFindings(verdict.findings, rows);

    addNotices(*outcome, rows);
    if (outcome->run.refusal)
        emit judged(Glyph::Warn, "No verdict");
    else if (failing > 0 || !outcome->problems.empty())
        emit judged(Glyph::Fail, failing > 0 ? QString("%1 failing").arg(failing) : "Error");
    else if (passing > 0 && pending == 0)
        emit judged(Glyph::Pass, QString("%1 passing").arg(passing));
    else if (!outcome->run.complete || !verdict.waiting.empty())
        emit judged(Glyph::Pending, "Pending");
    else
        emit judged(outcome->run.world ? Glyph::Pass : Glyph::Pending, outcome->run.world ? "No failure" : "No checks");
    m_list->setRows(std::move(rows));
    offerSharing();
}

void ChecksPanel::offerSharing() {
    const auto chosen = m_findings.find(m_list->currentRow());
    m_share->setVisible(chosen != m_findings.end() && m_workbench.hasFrames());
    m_drive->setVisible(chosen != m_findings.end() && chosen->second.time && m_workbench.canDriveFromHere());
}

void ChecksPanel::addChecks(const ShownVerdict& verdict, std::vector<ReportList::Row>& rows) {
    const Run& run = m_workbench.outcome()->run;
    for (const CheckResult& check : verdict.checks) {
        const int index = static_cast<int>(rows.size());
        ReportList::Row& row = rows.emplace_back(
            ReportList::Row{Glyph::Pending, qt(check.name), "", qt(check.formula + "\n" + check.detail)});
        if (const auto wait = verdict.waiting.find(check.name); wait != verdict.waiting.end()) {
            row.detail = qt(wait->second.reason);
            m_sweeps[index] = wait->second.sweep;
            continue;
        }
        if (run.complete && !run.refusal && check.name != somethingRanCheck)
            row.glyph = check.passed ? Glyph::Pass : Glyph::Fail;
        if (row.glyph == Glyph::Fail || verdict.swept.contains(check.name)) {
            row.detail = qt(check.name == noFailuresCheck && run.world ? "see the findings" : check.detail);
            row.more = qt(check.formula);
        }
        const auto first = std::ranges::find_if(verdict.findings, [&](const Finding& finding) {
            return finding.fails() && (finding.check.empty() ? noFailuresCheck : finding.check) == check.name;
        });
        if (first == verdict.findings.end())
            continue;
        row.more = qt(check.formula) + "\n" + explanationOf(*first);
        m_findings[index] = *first;
        addRemedyLinks(*first, rows);
        if (first->kind == "check" && !first->time && !first->stretch && !first->spot) // It has no row of its own.
            offerRepair(*first, rows);
    }
}

void ChecksPanel::addFindings(const std::vector<Finding>& findings, std::vector<ReportList::Row>& rows) {
    // A failed check's finding is left out if it has no time or place, as the check's own row already says it all.
    const auto isListed = [](const Finding& finding) {
        return finding.check.empty() || finding.time || finding.stretch || finding.spot || !finding.fails();
    };
    if (const std::size_t count = std::ranges::count_if(findings, isListed); count > 0)
        rows.push_back({std::nullopt, qt(counted(count, "finding"))});
    for (const Finding& finding : findings) {
        if (!isListed(finding))
            continue;
        m_findings[static_cast<int>(rows.size())] = finding;
        rows.push_back({finding.fails() ? Glyph::Fail : Glyph::Warn, qt(finding.message),
                        finding.acceptedAs.empty() ? "" : "accepted by the scene", explanationOf(finding)});
        addRemedyLinks(finding, rows);
        addCodeLinks(finding, rows);
        offerRepair(finding, rows);
    }
}

/// One button serves all the findings of a kind. A track's faults are mended by sealing.
void ChecksPanel::offerRepair(const Finding& finding, std::vector<ReportList::Row>& rows) {
    const Setup& setup = *m_workbench.outcome()->setup;
    const std::string& kind = explore::kindOf(finding);
    if (!setup.simulation() || setup.hasMap() || m_workbench.previews() || !finding.acceptedAs.empty() ||
        !(finding.fails() || explore::isRuleKind(kind)) || std::ranges::count(m_repairs | std::views::values, kind) > 0)
        return;
    m_repairs[static_cast<int>(rows.size())] = kind;
    rows.push_back({.glyph = Glyph::Run, .title = "Repair…", .isButton = true});
}

/// A button for each tunable that the remedy names.
void ChecksPanel::addRemedyLinks(const Finding& finding, std::vector<ReportList::Row>& rows) {
    static const QRegularExpression word(R"([\w$]+(\.[\w$]+)*)");
    Texts linked = finding.constants;
    for (const QRegularExpressionMatch& match : word.globalMatch(qt(finding.remedy))) {
        const std::string key = match.captured().toStdString();
        if (!m_workbench.outcome()->setup->tuning.find(key) || std::ranges::count(linked, key) > 0)
            continue;
        m_tunables[static_cast<int>(rows.size())] = linked.emplace_back(key);
        rows.push_back({.glyph = Glyph::Closed, .title = qt("Go to " + key), .isButton = true, .isDetail = true});
    }
}

/// Lists the line and the constants that are likely involved, under their finding.
void ChecksPanel::addCodeLinks(const Finding& finding, std::vector<ReportList::Row>& rows) {
    const Setup& setup = *m_workbench.outcome()->setup;
    const auto lineText = [](const SourceLocation& line) {
        return fileNameOf(line.file) + ":" + std::to_string(line.line);
    };
    bool isSourceListed = finding.source.line <= 0;
    for (const std::string& key : finding.constants) {
        if (const Setting* setting = setup.tuning.find(key)) {
            m_tunables[static_cast<int>(rows.size())] = key;
            rows.push_back(
                {Glyph::Closed, qt(key + " = " + valueText(setting->value) +
                                   (setting->location.line > 0 ? ", at " + lineText(setting->location) : ""))});
            isSourceListed |= setting->location == finding.source;
        }
    }
    if (isSourceListed)
        return;
    std::string code;
    for (const auto& [file, text] : setup.tuningTexts ? *setup.tuningTexts : std::map<std::string, std::string>())
        if (const Texts lines = isSameFile(file, finding.source.file) ? split(text, '\n') : Texts();
            finding.source.line <= std::ssize(lines))
            code = trimmed(lines[finding.source.line - 1]);
    rows.push_back({Glyph::Closed, qt(lineText(finding.source)), qt(code).left(160)});
}

void ChecksPanel::addNotices(const Outcome& outcome, std::vector<ReportList::Row>& rows) {
    std::vector<Diagnostic> notices = outcome.notices();
    std::ranges::stable_partition(notices, isEncodingNotice);
    if (!notices.empty())
        rows.push_back(
            {std::nullopt, outcome.setup->traits().isUserCode ? "Notes on this run" : "How the files were read"});
    for (const Diagnostic& notice : notices) {
        if (!isEncodingNotice(notice)) {
            rows.push_back(noticeRow(notice, *outcome.setup));
            continue;
        }
        m_undecodedFiles[static_cast<int>(rows.size())] = notice.location.file;
        rows.push_back({Glyph::Warn,
                        qt("Line " + std::to_string(notice.location.line) + " of " + fileNameOf(notice.location.file) +
                           " has letters that cannot be read"),
                        "Click to choose its encoding"});
    }
}

void ChecksPanel::offerAcceptance(const QPoint& at) {
    const auto found = m_findings.find(m_list->indexAt(at).row());
    if (found == m_findings.end() || !isAcceptable(found->second))
        return;
    const Finding& finding = found->second;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](const QString& text, const std::string& name, bool accepts) {
        menu->addAction(text, this, [this, name, accepts] {
            m_workbench.change(acceptanceChange(*m_workbench.setup(), name, accepts));
        });
    };
    if (!finding.acceptedAs.empty()) {
        offer(finding.acceptedAs == finding.kind ? "Stop Accepting This Kind" : "Stop Accepting This Finding",
              finding.acceptedAs, false);
    } else {
        if (findingName(finding) != finding.kind)
            offer("Accept This Finding", findingName(finding), true);
        offer("Accept All of This Kind", finding.kind, true);
    }
    menu->popup(m_list->viewport()->mapToGlobal(at));
}

void ChecksPanel::visit(int row) {
    if (const auto kind = m_repairs.find(row); kind != m_repairs.end()) {
        const std::optional<explore::Play>& play = m_workbench.shownPlay();
        return m_workbench.studies().startRepair(std::string(kind->second),
                                                 play ? std::vector{*play} : std::vector<explore::Play>());
    }
    if (const auto key = m_tunables.find(row); key != m_tunables.end())
        return emit m_workbench.selection().tunableWanted(key->second);
    if (const auto file = m_undecodedFiles.find(row); file != m_undecodedFiles.end()) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        addEncodingActions(*menu, m_workbench, file->second);
        return menu->popup(m_list->viewport()->mapToGlobal(m_list->visualItemRect(m_list->item(row)).bottomLeft()));
    }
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
