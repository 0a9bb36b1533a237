#include "core/tuning/tunable.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/tuning/units.h"
#include "core/yaml/parse.h"
#include "core/yaml/scalar.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace shakedown {
namespace {

using Type = Tunable::Type;

std::string rangeText(const Range& range) {
    if (std::isinf(range.high))
        return exactText(range.low) + " or more";
    if (std::isinf(range.low))
        return exactText(range.high) + " or less";
    return "from " + exactText(range.low) + " to " + exactText(range.high);
}

std::optional<std::string> numberObjection(const Tunable& tunable, double number) {
    if (!std::isfinite(number))
        return tunable.inferred ? std::nullopt : std::optional("must be a finite number, not " + valueText(number));
    if (tunable.type == Type::Integer && number != std::floor(number))
        return "must be a whole number, not " + exactText(number);
    if (!tunable.limits.contains(number))
        return "is out of range at " + exactText(number) + "; it must be " + rangeText(tunable.limits);
    return std::nullopt;
}

std::string mismatch(const std::string& wanted, const Value& value) {
    if (std::holds_alternative<std::monostate>(value))
        return "must be " + wanted + ", but has no value";
    const auto* text = std::get_if<std::string>(&value);
    std::string message = "must be " + wanted + ", not " + (text ? "the text " : "") + inQuotes(valueText(value));
    if (text && parseNumber(*text))
        return message + "; remove the quotes";
    if (text && parseNumber(*text, ','))
        return message + "; write decimals with a point";
    return message;
}

std::optional<std::string> objectionWithoutKey(const Tunable& tunable, const Value& value) {
    const auto unless = [&](bool fits, const std::string& wanted) {
        return fits ? std::nullopt : std::optional(mismatch(wanted, value));
    };
    const auto* text = std::get_if<std::string>(&value);
    switch (tunable.type) {
    case Type::Number:
    case Type::Integer:
        if (const auto* number = std::get_if<double>(&value))
            return numberObjection(tunable, *number);
        return mismatch((tunable.type == Type::Number ? "a number" : "a whole number") +
                            (tunable.unit.empty() ? "" : " in " + tunable.unit),
                        value);
    case Type::Switch:
        return unless(std::holds_alternative<bool>(value), "true or false");
    case Type::Choice:
        return unless(text && std::ranges::count(tunable.choices, *text) > 0,
                      "one of " + joined(tunable.choices, ", "));
    case Type::Text:
        return unless(text != nullptr, "text");
    case Type::NumberList:
        if (const auto* numbers = std::get_if<Numbers>(&value)) {
            for (const double number : *numbers)
                if (auto objection = numberObjection(tunable, number))
                    return objection;
            return std::nullopt;
        }
        return mismatch("a list of numbers such as [1, 2.5]", value);
    case Type::TextList:
        return unless(std::holds_alternative<Texts>(value) || sameValue(value, Value(Texts{})), "a list of texts");
    case Type::Anything:
        return std::nullopt;
    case Type::EmptyGroup:
        break;
    }
    return "is an empty group, which takes no value";
}

} // namespace

std::string_view typeName(Type type) {
    constexpr std::array<std::string_view, 9> names{"number",  "integer", "switch",   "choice", "text",
                                                    "numbers", "texts",   "anything", "group"};
    return names.at(static_cast<std::size_t>(type));
}

std::optional<std::string> objectionTo(const Tunable& tunable, const Value& value) {
    const auto objection = objectionWithoutKey(tunable, value);
    return objection ? std::optional(inQuotes(tunable.key) + " " + *objection) : std::nullopt;
}

Value typedValue(const Tunable& tunable, std::string_view text) {
    if (tunable.type == Type::Text || tunable.type == Type::Choice)
        return std::string(text);
    text = trimmed(text);
    Value plain = plainScalarValue(text);
    if ((tunable.type == Type::Number || tunable.type == Type::Integer) && std::holds_alternative<std::string>(plain))
        if (const auto quantity = quantityIn(text, tunable.unit))
            return *quantity;
    const bool wantsList = tunable.type == Type::NumberList || tunable.type == Type::TextList;
    if (!wantsList && !text.starts_with('['))
        return plain;
    const std::string list = text.starts_with('[') ? std::string(text) : "[" + std::string(text) + "]";
    std::optional<Value> value;
    const bool broken = attempt([&] { value = parseYaml(list, "").value(); }).has_value();
    return broken || !value ? Value(std::string(text)) : *value;
}

} // namespace shakedown
