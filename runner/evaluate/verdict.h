// What fails a run, besides the scene's own checks. Each cause becomes a check, so that the window, the exit code, JSON
// and JUnit need only count checks.
#pragma once

#include "runner/evaluate/outcome.h"

namespace shakedown {

constexpr auto noFailuresCheck = "no_failures";
constexpr auto somethingRanCheck = "something_ran";

/// Whether a scene may `accept` the finding. False if it fails nothing, or comes from a check that the scene asks for.
bool isAcceptable(const Finding& finding);
/// Marks the findings that the scene accepts.
void applyAcceptances(const Scene& scene, std::vector<Finding>& findings);

/// The check `no_failures`, which fails on any failing finding that is not accepted and has no check of its own.
CheckResult checkForFailures(const std::vector<Finding>& findings);
/// Judges the scene's checks, and adds the checks that the run's findings fail.
void judgeOutcome(RunScope& scope, Outcome& outcome);

/// The checks of a track's static audit, and of its launches. Each check fails on one kind of finding, and writes its
/// name into those findings.
std::vector<CheckResult> auditChecks(std::vector<Finding>& findings, bool isSealed);
std::vector<CheckResult> launchChecks(std::vector<Finding>& findings);

} // namespace shakedown
