#pragma once

#include "runner/formulas/run_scope.h"

namespace shakedown {

struct CheckResult {
    enum class Extent { Once, EveryFrame, AlongProfile };

    std::string name;
    std::string formula;
    bool passed = false;
    std::string detail; ///< What was measured, or where the check fails.
    Extent extent = Extent::Once;
    std::vector<Band> spans; ///< Where the check fails, in seconds or in metres along the profile.
    std::string peakUnit;
    std::optional<double> time; ///< For a check on a table: the time of the first failing row, in seconds.
    /// Set if the check fails only because it had no data to judge. Holds the remedy, which may be empty.
    std::optional<std::string> unjudged;
    std::vector<std::uint64_t> failedSeeds; ///< The seeds that fail, if several seeds were run.
};

/// A run with the scene's formulas evaluated on it.
struct Outcome {
    std::shared_ptr<const Setup> setup;
    std::shared_ptr<const Run> simulated; ///< The run as the source gave it.
    Run run;                              ///< The run with the scene's channels, metrics and findings added.
    std::vector<CheckResult> checks;
    std::vector<FormulaProblem> problems;
    std::vector<Reference> references;
    /// The source's animator, or one that draws the world or the path. Pass it `simulated`.
    std::shared_ptr<const Animator> animator;
    double evaluationSeconds = 0;
    Texts path; ///< The position channels of the path that `animator` draws.

    [[nodiscard]] std::size_t failedChecks() const { return std::ranges::count(checks, false, &CheckResult::passed); }
    /// The verdict. Every other cause of failure, such as a finding, has been turned into a check.
    [[nodiscard]] bool passed() const { return failedChecks() == 0; }
    /// Every guess that was made in reading the scene and its source.
    [[nodiscard]] std::vector<Diagnostic> notices() const;
    /// The time spans in which a per-frame check fails.
    [[nodiscard]] std::vector<Band> failedSpans() const;
    /// The scope in which the formulas of the setup `formulas` see this run. Both must outlive the scope.
    [[nodiscard]] RunScope scopeFor(const Setup& formulas) const;
};

/// The evaluate stage. A broken formula becomes a problem, and the others still get their values.
Outcome evaluate(std::shared_ptr<const Setup> setup, std::shared_ptr<const Run> simulated,
                 const std::vector<OtherRun>& others = {});

} // namespace shakedown
