#pragma once

#include "core/base/numbers.h"
#include "core/telemetry/table.h"

#include <cmath>

namespace shakedown {

/// The value of a formula, or of a part of one: a single number, or a number for each row of an axis.
struct Operand {
    double number = missing;
    const Axis* axis = nullptr; ///< Null for a single number. Axes are compared by this pointer.
    Column column;
    std::string unit;
    Texts states;                    ///< As in `ChannelInfo`.
    std::optional<std::string> text; ///< Quoted text, or a choice's value. It can only be compared.
    bool openStates = false;         ///< `states` has only those seen, as in a log, so others are no error.
    bool truth = false;              ///< The value is 1 or 0, so it is not interpolated between rows.

    [[nodiscard]] double operator[](std::size_t row) const { return axis ? column[row] : number; }
};

/// A missing value is neither true nor false.
inline bool isTrue(double value) {
    return value != 0 && !std::isnan(value);
}

} // namespace shakedown
