#pragma once

#include "core/base/numbers.h"
#include "core/telemetry/table.h"

#include <cmath>

namespace shakedown {

/// What a formula, or a part of one, comes to: one number, or one for each row of an axis.
struct Operand {
    double number = missing;
    const Axis* axis = nullptr; ///< Null for one number. Two operands share an axis only if this is the same.
    Column column;
    std::string unit;
    Texts states;                    ///< As in `ChannelInfo`.
    std::optional<std::string> text; ///< Quoted text, or a choice's value. It can only be compared.
    bool openStates = false;         ///< Only the states that occur are known, as in a log, so any other is no mistake.
    bool truth = false;              ///< It is 1 or 0, so it holds between rows.

    [[nodiscard]] double operator[](std::size_t row) const { return axis ? column[row] : number; }
};

/// A missing value is neither true nor false.
inline bool isTrue(double value) {
    return value != 0 && !std::isnan(value);
}

/// Infinities count as missing, so that `1 / 0 > 5` cannot pass a check.

} // namespace shakedown
