#pragma once

#include "core/base/numbers.h"
#include "core/base/value.h"

#include <string_view>

namespace shakedown {

struct Range {
    double low = -unbounded;
    double high = unbounded;

    [[nodiscard]] bool contains(double value) const { return value >= low && value <= high; }
    [[nodiscard]] double width() const { return high - low; }
    bool operator==(const Range&) const = default;
};

/// The one description of a constant. Its editor row, validation, exports and reference all come from this.
struct Tunable {
    /// `Anything` is a key with no value yet, and `EmptyGroup` a `{}`; both are only ever inferred.
    enum class Type { Number, Integer, Switch, Choice, Text, NumberList, TextList, Anything, EmptyGroup };

    std::string key;
    Type type = Type::Number;
    Value defaultValue;
    Range limits;    ///< A number, or an item of a list, outside these is refused.
    Range slider;    ///< The useful part of the limits. A typed value may lie beyond it.
    double step = 0; ///< Of an arrow key.
    std::string unit;
    std::string meaning;
    Texts choices;
    bool inferred = false; ///< Guessed from the file, as nobody described it.

    bool operator==(const Tunable&) const = default;
};

/// As scenes spell it: `number`, `integer`, `switch`, `choice`, `text`, `numbers`, `texts`.
std::string_view typeName(Tunable::Type type);

/// Why `value` cannot be this tunable's; nothing if it can.
std::optional<std::string> objectionTo(const Tunable& tunable, const Value& value);

/// What a person means by typing `text` for this tunable. It may be of the wrong type: ask `objectionTo`.
Value typedValue(const Tunable& tunable, std::string_view text);

} // namespace shakedown
