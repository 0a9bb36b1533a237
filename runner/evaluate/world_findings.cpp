#include "runner/evaluate/world_findings.h"

#include "analysis/explore/escape.h"
#include "analysis/faults/rules.h"
#include "runner/evaluate/code_links.h"

namespace shakedown {
namespace {

/// A channel that is not finite has been reported already, and the rule's finding only says more about the same fault.
bool mergeNonFinite(const Finding& found, std::vector<Finding>& findings) {
    const auto known = std::ranges::find(findings, "non_finite", &Finding::kind);
    if (found.kind != "non_finite" || known == findings.end())
        return false;
    if (known->time.value_or(0) > *found.time - 0.25) {
        Finding merged = found;
        merged.severity = known->severity;
        merged.check = known->check;
        merged.channels = known->channels;
        *known = std::move(merged);
    }
    return true;
}

} // namespace

void addBodyChannels(const std::string& body, Run& run) {
    const std::uint32_t number = run.world && run.hasFrames() ? run.world->bodies.find(body) : physics::noBody;
    if (number == physics::noBody)
        return;
    Table table{run.tables.front().axis, physics::channelsOf(*run.world, number, run.tables.front().axis)};
    std::erase_if(table.channels, [&](const Channel& channel) { return bool(findSeries(run, channel.info.name)); });
    if (!table.channels.empty())
        run.tables.push_back(std::move(table));
}

void addEscapeFinding(Outcome& outcome) {
    Run& run = outcome.run;
    const std::optional<Escape>& escape = outcome.setup->scene.escape;
    auto finding =
        escape && run.complete && !run.refusal ? explore::failedEscapeIn(*outcome.simulated, *escape) : std::nullopt;
    const auto isTheSame = [&](const Finding& other) { return other.kind == finding->kind && other.fails(); };
    if (!finding || std::ranges::any_of(run.findings, isTheSame))
        return;
    std::erase_if(run.findings, [&](const Finding& other) { return other.kind == finding->kind; });
    linkToCode(*outcome.setup, {}, *finding);
    run.findings.push_back(std::move(*finding));
}

void addWorldFindings(Outcome& outcome) {
    Run& run = outcome.run;
    const Setup& setup = *outcome.setup;
    if (!run.complete || !run.hasFrames() || (!run.world && !setup.traits().isUserCode))
        return;
    // A game that was written before these rules, or that cannot be run again, is only warned.
    const bool mayFail = run.world ? !run.world->info.onlyWarns : setup.traits().hasOwnWindow;
    for (Finding& finding : run.findings)
        if (finding.kind == "frame_rate")
            linkToCode(setup, {}, finding);
    for (physics::Fault& fault : physics::faultsIn(*outcome.simulated)) {
        Finding& finding = fault.finding;
        finding.severity = mayFail ? finding.severity : Severity::Warning;
        linkToCode(setup, fault.figures, finding);
        if (!mergeNonFinite(finding, run.findings))
            run.findings.push_back(std::move(finding));
    }
    for (const Finding& finding : std::vector(run.findings))
        if (!finding.channels.empty() && !findSeries(run, finding.channels.front()))
            addBodyChannels(finding.body, run);
    if (const std::string text = run.world ? physics::unappliedRulesText(*run.world) : ""; !text.empty())
        run.notices.push_back({{setup.opening.file}, text});
}

} // namespace shakedown
