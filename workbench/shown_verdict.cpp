#include "workbench/shown_verdict.h"

#include "core/base/text.h"
#include "runner/evaluate/verdict.h"

namespace shakedown {
namespace {

void holdAcrossSweeps(const Outcome& outcome, const Studies& studies, ShownVerdict& verdict) {
    for (const Definition& definition : outcome.setup->scene.definitions) {
        const auto check = std::ranges::find(verdict.checks, definition.name, &CheckResult::name);
        if (definition.across.empty() || check == verdict.checks.end() || !check->passed)
            continue;
        if (const study::Sweep* sweep = studies.finishedSweep(definition.across)) {
            *check = study::judgeAcross(*check, definition.across, *sweep);
            verdict.swept.insert(check->name);
        } else {
            verdict.waiting[check->name] = {"passes on this run; click to sweep " + definition.across,
                                            definition.across};
        }
    }
}

/// Adds the launch checks and findings. As in `audit`, only the last map counts: the sealed map, if there is one.
void addLaunches(const Outcome& outcome, Workbench& workbench, ShownVerdict& verdict) {
    const Launches::Entry* entry =
        outcome.run.maps.empty() ? nullptr : workbench.launches().entryFor(*outcome.run.maps.back());
    if (!entry)
        return;
    const launches::Tally& tally = *entry->tally;
    if (workbench.isStale(*entry)) {
        verdict.checks.push_back({"no_escapes", "no launched car leaves the track", true});
        verdict.waiting["no_escapes"] = {"the launches were run before the last edit; launch again"};
        return;
    }
    std::vector<Finding> findings = tally.findings();
    applyAcceptances(outcome.setup->scene, findings);
    for (CheckResult& check : launchChecks(findings)) {
        const bool isChief = check.name == "no_escapes";
        if (isChief && check.passed && !tally.isComplete())
            verdict.waiting[check.name] = {"only " + std::to_string(tally.results.size()) + " of " +
                                           std::to_string(tally.planned) + " launches have run"};
        if (isChief)
            check.detail = std::to_string(tally.count(launches::Ending::Escaped)) + " of " +
                           counted(tally.results.size(), "car") + " escaped";
        if (isChief || !check.passed)
            verdict.checks.push_back(std::move(check));
    }
    std::ranges::move(findings, std::back_inserter(verdict.findings));
}

} // namespace

ShownVerdict shownVerdictOf(Workbench& workbench) {
    const Outcome& outcome = *workbench.outcome();
    ShownVerdict verdict{.checks = outcome.checks, .findings = outcome.run.findings};
    if (outcome.run.complete && !outcome.run.refusal && !workbench.openedRun()) {
        holdAcrossSweeps(outcome, workbench.studies(), verdict);
        addLaunches(outcome, workbench, verdict);
    }
    if (awaitsReplays(*outcome.setup, *outcome.simulated)) {
        verdict.checks.push_back({"frame_rate", "the game plays the same at every display rate", true});
        verdict.waiting["frame_rate"] = {"replaying at 30, 60 and 144 Hz"};
    }
    return verdict;
}

} // namespace shakedown
