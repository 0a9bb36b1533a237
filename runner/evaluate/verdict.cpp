#include "runner/evaluate/verdict.h"

#include "core/base/text.h"
#include "core/run/acceptance.h"
#include "runner/evaluate/checks.h"

namespace shakedown {
namespace {

CheckResult checkOfFailures(const std::string& name, const std::string& rule,
                            const std::vector<const Finding*>& failures) {
    if (failures.empty())
        return {name, rule, true};
    return {name, rule, false,
            failures.front()->message + (failures.size() > 1 ? ", and " + counted(failures.size() - 1, "other") : "")};
}

CheckResult checkOfKind(const std::string& name, const std::string& kind, const std::string& rule,
                        std::vector<Finding>& findings) {
    std::vector<const Finding*> failures;
    for (Finding& finding : findings) {
        if (finding.kind == kind && finding.fails()) {
            finding.check = name;
            failures.push_back(&finding);
        }
    }
    return checkOfFailures(name, rule, failures);
}

/// Adds a failed check for each of the source's findings that names one. Other findings have their checks already.
void addSourceChecks(Outcome& outcome) {
    for (const Finding& finding : std::span(outcome.run.findings).first(outcome.simulated->findings.size())) {
        if (finding.fails() && finding.kind == "non_finite" && outcome.run.stoppedAtNonFinite)
            outcome.checks.push_back(
                {"finite", "every value is finite", false, "the run stopped at a value that is not finite"});
        else if (finding.fails() && !finding.check.empty())
            outcome.checks.push_back({finding.check, "", false, finding.message});
    }
}

/// Fails `check` if the frames that it read are incomplete or show nothing. `names` are the names that it read.
void requireValidFrames(const std::set<std::string>& names, const std::vector<Finding>& findings, CheckResult& check) {
    const auto isRead = [&](const std::string& name) { return names.contains(name); };
    for (const Finding& finding : findings) {
        if (!finding.invalidatesFrames || !finding.acceptedAs.empty())
            continue;
        const bool wasRead = finding.channels.empty() ? !names.empty() : std::ranges::any_of(finding.channels, isRead);
        if ((check.passed && wasRead) || (check.unjudged && finding.channels.empty())) {
            check.passed = false;
            check.detail = "it has nothing to judge. " + finding.message;
            check.unjudged = finding.remedy;
            return;
        }
    }
}

bool hasRunNothing(const Outcome& outcome) {
    const Run& run = outcome.run;
    return run.complete && !run.hasFrames() && run.profiles.empty() && run.maps.empty();
}

void addNothingRan(Outcome& outcome) {
    const bool isBare = outcome.setup->opening.kind == FileKind::Tuning;
    outcome.checks.push_back({.name = somethingRanCheck,
                              .formula = "there is a run, or a check on the constants",
                              .detail = isBare ? "this is a file of constants, so nothing ran; if it is meant as a "
                                                 "scene, --as scene shows what is wrong"
                                               : "nothing ran, and the scene has no checks",
                              .unjudged = "Name a source in a scene, or add a check."});
}

} // namespace

bool isAcceptable(const Finding& finding) {
    return (finding.severity == Severity::Failure || finding.invalidatesFrames) &&
           std::ranges::count(Texts{"check", "frozen", "sealed_file"}, finding.kind) == 0;
}

void applyAcceptances(const Scene& scene, std::vector<Finding>& findings) {
    for (const LocatedText& name : scene.accepted)
        acceptFindings(name.text, findings);
}

CheckResult checkForFailures(const std::vector<Finding>& findings) {
    std::vector<const Finding*> failures;
    for (const Finding& finding : findings)
        if (finding.fails() && finding.check.empty())
            failures.push_back(&finding);
    return checkOfFailures(noFailuresCheck, "no finding is a failure, unless the scene accepts it", failures);
}

void judgeOutcome(RunScope& scope, Outcome& outcome) {
    Run& run = outcome.run;
    const std::ptrdiff_t unasked = std::ssize(run.findings);

    for (CheckResult& check : outcome.checks)
        if (check.name == "moving")
            requireValidFrames({outcome.setup->scene.moving.names.begin(), outcome.setup->scene.moving.names.end()},
                               run.findings, check);
    addSourceChecks(outcome);
    for (const Definition& definition : outcome.setup->scene.definitions) {
        if (definition.kind != Definition::Kind::Check)
            continue;
        CheckResult& result = outcome.checks.emplace_back(judge(definition, scope));
        requireValidFrames(scope.framesReadBy(definition), run.findings, result);
        if (result.passed && !definition.across.empty())
            result.detail += "; on this run alone, and not across " + definition.across;
        if (!result.passed && run.complete && !run.refusal)
            reportFailure(definition, result, run);
    }
    // Added only if every other check passes: a failed check usually reports the same fault, in more detail.
    if (const CheckResult check = checkForFailures(run.findings); !check.passed && outcome.passed())
        outcome.checks.push_back(check);
    if (outcome.checks.empty() && hasRunNothing(outcome))
        addNothingRan(outcome);

    std::rotate(run.findings.begin(), run.findings.begin() + unasked, run.findings.end()); // Checks' findings first.
    std::ranges::stable_sort(run.findings, std::greater(), &Finding::fails);
    for (Finding& finding : run.findings)
        if (finding.stretch && !finding.time)
            finding.time = timeAtDistance(*outcome.simulated, finding.stretch->from);
}

std::vector<CheckResult> auditChecks(std::vector<Finding>& findings, bool isSealed) {
    std::vector checks{checkOfKind("no_leaks", "leak", "a car cannot drive out", findings),
                       checkOfKind("no_traps", "trap", "a car cannot get stuck", findings)};
    if (isSealed)
        checks.push_back(checkOfKind("road_kept", "road_lost", "the seal keeps the road", findings));
    return checks;
}

std::vector<CheckResult> launchChecks(std::vector<Finding>& findings) {
    return {checkOfKind("no_escapes", "escape", "no launched car leaves the track", findings),
            checkOfKind("none_trapped", "trapped", "no launched car is trapped", findings),
            checkOfKind("none_lost", "lost", "every launch ran to its end", findings),
            checkOfKind("room_to_launch", "no_room", "some launch had room to start", findings)};
}

} // namespace shakedown
