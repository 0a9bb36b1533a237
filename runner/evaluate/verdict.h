// What fails a run, besides the scene's own checks. Each cause becomes a check, so that the window, the exit code, JSON
// and JUnit need only count those.
#pragma once

#include "runner/evaluate/outcome.h"

namespace shakedown {

constexpr auto noFailuresCheck = "no_failures";
constexpr auto somethingRanCheck = "something_ran";

/// False for a finding that fails nothing, and for one that comes of a check which the scene itself asks for.
bool isAcceptable(const Finding& finding);
/// Marks the findings that the scene accepts.
void applyAcceptances(const Scene& scene, std::vector<Finding>& findings);

/// `no_failures`, which fails on any failure that is not accepted and has no check of its own.
CheckResult checkForFailures(const std::vector<Finding>& findings);
/// Gives the outcome the scene's checks, and those that its findings fail.
void judgeOutcome(RunScope& scope, Outcome& outcome);

/// The checks of a track's static audit, and of its launches. Each fails on a kind of finding, and is named in those.
std::vector<CheckResult> auditChecks(std::vector<Finding>& findings, bool isSealed);
std::vector<CheckResult> launchChecks(std::vector<Finding>& findings);

} // namespace shakedown
