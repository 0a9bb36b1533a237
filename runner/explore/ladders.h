// The constants that a repair may change, and the values that it tries for each.
#pragma once

#include "runner/setup/setup.h"

namespace shakedown::explore {

/// One way to change a constant.
struct Ladder {
    std::string key;
    std::vector<Value> rungs; ///< Round values, each further from the present one. A switch has one.
    bool isAdvised = false;   ///< The finding's remedy names the constant.
    bool isInline = false;    ///< It is a literal in the game's logic that the finding does not point at.

    /// A few rungs, from a small change to the largest.
    [[nodiscard]] std::vector<std::size_t> samples() const;
};

/// Ladders up and down for the constants that may bear on the finding, the likeliest first.
std::vector<Ladder> laddersFor(const Setup& setup, const Finding& finding);

/// How large a change is: the logarithm of its ratio, or its share of the slider.
double sizeOfChange(const Setting& setting, const Value& value);

} // namespace shakedown::explore
