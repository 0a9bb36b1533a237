#pragma once

#include "analysis/compare/divergence.h"
#include "runner/setup/setup.h"

namespace shakedown {

/// A run to compare with.
struct OtherRun {
    std::string name;
    std::string file; ///< Empty for a pinned run.
    std::shared_ptr<const Setup> setup;
    std::shared_ptr<const Run> simulated;
    std::optional<Diagnostic> problem; ///< Why the run could not be loaded or aligned.

    [[nodiscard]] bool isPinned() const { return file.empty(); }
};

/// Another run, aligned to the main run's clock and compared with the main run.
struct Reference : OtherRun {
    /// The other run with its own scene's formulas, and any of the main scene's that it lacks. Its tables are on the
    /// main run's clock. It has no tables if `problem` is set.
    Run run;
    Axis ownClock;         ///< The time axis of its first table, before alignment.
    std::string alignment; ///< How it was aligned, such as "by time" or "at the first crash".
    bool alignedByTime = true;
    Comparison comparison;
    std::shared_ptr<const Animator> animator; ///< Draws `simulated` in the same space as the main run.
};

/// Aligns `other` as the scene of `setup` says.
Reference alignedReference(const Setup& setup, const Run& simulated, const OtherRun& other);

/// Fills in the reference's comparison with `run`, which has the scene's channels.
void compareWith(const Setup& setup, const Run& run, Reference& reference);

/// Convert between a channel's name and `diff.NAME`, the name under which plots show its difference.
std::string differenceName(const std::string& channel);
std::optional<std::string> differenceNamed(const std::string& name);
/// Whether both runs have the channel, and it holds numbers or a switch.
bool hasDifference(const Run& run, const Reference& reference, const std::string& channel);
/// The channel in `run` minus the channel in the reference, at the rows of `run`.
std::optional<Channel> differenceOf(const Run& run, const Reference& reference, const std::string& channel);

/// A tunable or a metric that is not the same in every run.
struct SideBySide {
    std::string name;
    std::string unit;
    std::vector<Value> values; ///< The main run's value, then each reference's. Null where a run has none.

    /// The values as text, with enough digits to tell them apart.
    [[nodiscard]] Texts texts() const;
};
std::vector<SideBySide> differingTunables(const Setup& setup, std::span<const Reference> references);
std::vector<SideBySide> differingMetrics(const Run& run, std::span<const Reference> references);

} // namespace shakedown
