#include "core/base/value.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <cmath>

namespace shakedown {
namespace {

std::string typedNumber(double number) {
    if (std::isfinite(number))
        return exactText(number);
    if (std::isnan(number))
        return ".nan";
    return number > 0 ? ".inf" : "-.inf";
}

bool isList(const Value& value) {
    return std::holds_alternative<Numbers>(value) || std::holds_alternative<Texts>(value);
}

} // namespace

std::string dotted(const KeyPath& path) {
    return joined(path, ".");
}

bool sameValue(const Value& a, const Value& b) {
    const bool alike = a.index() == b.index() || (isList(a) && isList(b));
    return a == b || (alike && valueText(a) == valueText(b));
}

bool sameValue(const std::optional<Value>& a, const std::optional<Value>& b) {
    return a && b ? sameValue(*a, *b) : a.has_value() == b.has_value();
}

std::string valueText(const Value& value) {
    if (const auto* on = std::get_if<bool>(&value))
        return *on ? "true" : "false";
    if (const auto* number = std::get_if<double>(&value))
        return typedNumber(*number);
    if (const auto* text = std::get_if<std::string>(&value))
        return *text;
    if (!isList(value))
        return "null";
    Texts items;
    if (const auto* numbers = std::get_if<Numbers>(&value))
        for (const double number : *numbers)
            items.push_back(typedNumber(number));
    if (const auto* texts = std::get_if<Texts>(&value))
        for (const std::string& text : *texts)
            items.push_back(jsonQuoted(text));
    return "[" + joined(items, ", ") + "]";
}

} // namespace shakedown
