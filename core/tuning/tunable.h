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
    /// `Anything` is a key with no value yet, and `EmptyGroup` is `{}`. Both are only inferred, never declared.
    enum class Type { Number, Integer, Switch, Choice, Text, NumberList, TextList, Anything, EmptyGroup };

    std::string key;
    Type type = Type::Number;
    Value defaultValue;
    Range limits;    ///< A number or list item outside this range is refused.
    Range slider;    ///< The useful part of the limits. A typed value may lie beyond it.
    double step = 0; ///< How much one press of an arrow key changes the value.
    std::string unit;
    std::string meaning;
    Texts choices;
    bool inferred = false; ///< True if the description was guessed from the file.

    bool operator==(const Tunable&) const = default;
};

/// The type's name in scenes: `number`, `integer`, `switch`, `choice`, `text`, `numbers` or `texts`.
std::string_view typeName(Tunable::Type type);

/// Why `value` is not valid for this tunable; nothing if it is valid.
std::optional<std::string> objectionTo(const Tunable& tunable, const Value& value);

/// Parses `text` that a user typed for this tunable. A number may have a unit. The result may have the wrong type:
/// check it with `objectionTo`.
Value typedValue(const Tunable& tunable, std::string_view text);

} // namespace shakedown
