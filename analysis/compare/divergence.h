#pragma once

#include "core/run/run.h"
#include "core/run/tolerance.h"

#include <cmath>

namespace shakedown {

/// One moment at which a channel is not the same in two runs.
struct Divergence {
    std::string channel;
    double time = 0;       ///< On the first run's clock.
    std::size_t frame = 0; ///< The first run's, at or before that time.
    Value ours;            ///< A number, or the name of a state. A gap is a missing number.
    Value theirs;
    double size = 0; ///< Infinite between two states, and between a value and a gap.
    std::string unit;

    /// "12.5 m/s against 12.7 m/s", with as many digits as tell them apart.
    [[nodiscard]] std::string valuesText() const;
    /// Its size, or its values if it has none.
    [[nodiscard]] std::string sizeText() const { return std::isinf(size) ? valuesText() : quantityText(size, unit); }
};

struct ChannelDifference {
    std::string name;
    std::size_t compared = 0;
    std::size_t beyond = 0;          ///< Samples that differ by more than the tolerance.
    std::optional<Divergence> first; ///< Beyond the tolerance.
    std::optional<Divergence> worst; ///< Within it or not. None if the channel is the same throughout.
};

struct Comparison {
    std::vector<ChannelDifference> channels;
    Texts onlyInOurs;
    Texts onlyInTheirs;
    std::string mismatch; ///< What else keeps them from being the same, such as one ending early.

    /// These two look only at channels that go beyond their tolerance. Null if none does.
    [[nodiscard]] const Divergence* first() const;
    [[nodiscard]] const Divergence* worst() const;
    [[nodiscard]] bool same() const {
        return !first() && onlyInOurs.empty() && onlyInTheirs.empty() && mismatch.empty();
    }
};

/// Compares the channels in time of two runs that are on one clock, at the rows of both. With `only`, just those.
Comparison compareRuns(const Run& ours, const Run& theirs, const Tolerances& tolerances, const Texts& only);

} // namespace shakedown
