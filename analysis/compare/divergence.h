#pragma once

#include "core/run/run.h"
#include "core/run/tolerance.h"

#include <cmath>

namespace shakedown {

/// One moment at which a channel is not the same in two runs.
struct Divergence {
    std::string channel;
    double time = 0;       ///< On the first run's clock.
    std::size_t frame = 0; ///< The first run's frame at or before `time`.
    Value ours;            ///< A number, or the name of a state. A gap is a missing number.
    Value theirs;
    double size = 0; ///< Infinite between two states, and between a value and a gap.
    std::string unit;

    /// "12.5 m/s against 12.7 m/s", with as many digits as tell them apart.
    [[nodiscard]] std::string valuesText() const;
    /// The size as text, or the two values if the size is infinite.
    [[nodiscard]] std::string sizeText() const { return std::isinf(size) ? valuesText() : quantityText(size, unit); }
};

struct ChannelDifference {
    std::string name;
    std::size_t compared = 0;
    std::size_t beyond = 0;          ///< Samples that differ by more than the tolerance.
    std::optional<Divergence> first; ///< The earliest difference beyond the tolerance.
    std::optional<Divergence> worst; ///< The largest difference, even if tolerated. None if there is none.
};

struct Comparison {
    std::vector<ChannelDifference> channels;
    Texts onlyInOurs;
    Texts onlyInTheirs;
    std::string mismatch; ///< Any other reason why the runs differ, such as one ending early.

    /// The earliest and the largest divergence among channels that exceed their tolerance. Null if no channel does.
    [[nodiscard]] const Divergence* first() const;
    [[nodiscard]] const Divergence* worst() const;
    [[nodiscard]] bool same() const {
        return !first() && onlyInOurs.empty() && onlyInTheirs.empty() && mismatch.empty();
    }
};

/// Compares the time channels of two runs that share a clock, at the rows of both. If `only` is not empty, compares
/// just the channels that it names.
Comparison compareRuns(const Run& ours, const Run& theirs, const Tolerances& tolerances, const Texts& only);

} // namespace shakedown
