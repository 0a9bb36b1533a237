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
    std::optional<Diagnostic> problem; ///< Why there is no run, or why it cannot be aligned.

    [[nodiscard]] bool isPinned() const { return file.empty(); }
};

/// The same, laid along the main run's clock and held against it.
struct Reference : OtherRun {
    /// With its own scene's formulas, and those of the main scene that it lacks. Its tables are on the main run's
    /// clock; it has none if there is a problem.
    Run run;
    Axis ownClock;         ///< Of its first table, before it was aligned.
    std::string alignment; ///< "by time", "at the first crash".
    bool alignedByTime = true;
    Comparison comparison;
};

/// Aligns `other` as the scene of `setup` says.
Reference alignedReference(const Setup& setup, const Run& simulated, const OtherRun& other);

/// Fills in the reference's comparison with `run`, which has the scene's channels.
void compareWith(const Setup& setup, const Run& run, Reference& reference);

/// The name under which plots know the difference in a channel, and back again.
std::string differenceName(const std::string& channel);
std::optional<std::string> differenceNamed(const std::string& name);
/// Both have the channel, and it holds numbers.
bool hasDifference(const Run& run, const Reference& reference, const std::string& channel);
/// Ours less theirs, at our rows.
std::optional<Channel> differenceOf(const Run& run, const Reference& reference, const std::string& channel);

/// A tunable or a metric that is not the same in every run.
struct SideBySide {
    std::string name;
    std::string unit;
    std::vector<Value> values; ///< The main run's, and then each reference's. Null where a run has none.

    /// With as many digits as tell the numbers apart.
    [[nodiscard]] Texts texts() const;
};
std::vector<SideBySide> differingTunables(const Setup& setup, std::span<const Reference> references);
std::vector<SideBySide> differingMetrics(const Run& run, std::span<const Reference> references);

} // namespace shakedown
