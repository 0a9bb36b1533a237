#pragma once

#include "runner/formulas/run_scope.h"

namespace shakedown {

struct CheckResult {
    enum class Extent { Once, EveryFrame, AlongProfile };

    std::string name;
    std::string formula;
    bool passed = false;
    std::string detail; ///< What was measured, or where it fails.
    Extent extent = Extent::Once;
    std::vector<Band> spans; ///< Where it fails, in seconds or along the profile.
    std::string peakUnit;
    std::optional<double> time; ///< Of the first row of a table that fails it.
    /// Set if it fails only because it had nothing to judge: what would give it something.
    std::optional<std::string> unjudged;
    std::vector<std::uint64_t> failedSeeds; ///< Where several were run.
};

/// A run with the scene's formulas evaluated on it.
struct Outcome {
    std::shared_ptr<const Setup> setup;
    std::shared_ptr<const Run> simulated; ///< As the source gave it.
    Run run;                              ///< With the scene's channels, metrics and findings added.
    std::vector<CheckResult> checks;
    std::vector<FormulaProblem> problems;
    std::vector<Reference> references;
    std::shared_ptr<const Animator> animator; ///< The source's, or one that draws its path. It takes `simulated`.
    double evaluationSeconds = 0;
    Texts path; ///< The channels of that path.

    [[nodiscard]] std::size_t failedChecks() const { return std::ranges::count(checks, false, &CheckResult::passed); }
    /// The verdict. Whatever else fails a run, such as a finding, is among the checks.
    [[nodiscard]] bool passed() const { return failedChecks() == 0; }
    /// All that was guessed in reading the scene and its source.
    [[nodiscard]] std::vector<Diagnostic> notices() const;
    /// The times at which a check on every frame fails.
    [[nodiscard]] std::vector<Band> failedSpans() const;
    /// The names that the formulas of `formulas` can use on this run. It refers to both.
    [[nodiscard]] RunScope scopeFor(const Setup& formulas) const;
};

/// The evaluate stage. A broken formula becomes a problem, and the others still get their values.
Outcome evaluate(std::shared_ptr<const Setup> setup, std::shared_ptr<const Run> simulated,
                 const std::vector<OtherRun>& others = {});

} // namespace shakedown
