#include "core/tuning/infer.h"

#include "core/base/text.h"
#include "core/yaml/node.h"
#include "core/yaml/parse.h"
#include "core/yaml/scalar.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace shakedown {
namespace {

Tunable::Type typeOf(const YamlNode& node, const std::optional<Value>& value) {
    using enum Tunable::Type;
    if (!value)
        return EmptyGroup;
    if (std::holds_alternative<double>(*value))
        return node.tag == "int" ? Integer : Number;
    if (std::holds_alternative<bool>(*value))
        return Switch;
    if (std::holds_alternative<std::string>(*value))
        return Text;
    if (node.children.empty())
        return Anything;
    return std::holds_alternative<Numbers>(*value) ? NumberList : TextList;
}

/// The place value of the last digit written: 0.01 for `0.14`, 0.001 for `1e-3`.
double lastDigitOf(const std::string& written) {
    const std::string text = lowered(written);
    if (text.starts_with("0x"))
        return 1;
    const std::size_t exponent = std::min(text.find('e'), text.size());
    const std::size_t point = std::min(text.find('.'), exponent);
    const double decimals = point < exponent ? static_cast<double>(exponent - point - 1) : 0;
    const double power = exponent < text.size() ? parseNumber(text.substr(exponent + 1)).value_or(0) : 0;
    return withoutNoise(std::pow(10.0, std::clamp(power - decimals, -300.0, 300.0)));
}

/// Moves a unit such as `[m/s]` from the tunable's meaning to its `unit`.
void readUnit(Tunable& tunable) {
    static const QRegularExpression unit(R"(\[([^\[\]\s,]*[^\[\]\s,\d.\-][^\[\]\s,]*)\])");
    QString comment = QString::fromStdString(tunable.meaning);
    if (const auto match = unit.match(comment); match.hasMatch()) {
        tunable.unit = match.captured(1).toStdString();
        tunable.meaning = comment.remove(match.capturedStart(), match.capturedLength()).simplified().toStdString();
    }
}

/// Takes a unit, `0 to 3` and `step 0.1` from a comment.
void readHints(Tunable& tunable, double value) {
    static const QRegularExpression range(R"((?<![\w.])(-?\d+(?:\.\d+)?)\s*(?:to|\.\.)\s*(-?\d+(?:\.\d+)?))");
    static const QRegularExpression step(R"(\bstep\s+(\d+(?:\.\d+)?))");
    const QString comment = QString::fromStdString(tunable.meaning);
    readUnit(tunable);
    if (const auto match = range.match(comment); match.hasMatch()) {
        const Range hinted{match.captured(1).toDouble(), match.captured(2).toDouble()};
        if (hinted.width() > 0 && hinted.contains(value))
            tunable.slider = hinted;
    }
    if (const double hinted = step.match(comment).captured(1).toDouble(); hinted > 0)
        tunable.step = hinted;
}

} // namespace

Tunable inferTunable(const std::string& key, const Value& value) {
    Tunable tunable = inferTunable(key, parseYaml(scalarToken(value, "\"", true), ""), "");
    tunable.defaultValue = value;
    return tunable;
}

Range sliderAround(double value) {
    if (value == 0 || !std::isfinite(value))
        return {-1, 1};
    const double reach = niceCeiling(std::clamp(std::abs(value), 1e-300, 1e300) * 2.5);
    return value > 0 ? Range{0, reach} : Range{-reach, 0};
}

Tunable inferTunable(const std::string& key, const YamlNode& node, const std::string& comment) {
    const std::optional<Value> value = node.value();
    Tunable tunable{.key = key,
                    .type = typeOf(node, value),
                    .defaultValue = value.value_or(Value{}),
                    .meaning = comment,
                    .inferred = true};
    if (const auto* number = std::get_if<double>(&tunable.defaultValue)) {
        tunable.slider = sliderAround(*number);
        tunable.step = std::max(lastDigitOf(node.text), niceCeiling(tunable.slider.width() / 10'000));
    }
    if (const auto* number = std::get_if<double>(&tunable.defaultValue); number && !comment.empty())
        readHints(tunable, *number);
    else if (tunable.type == Tunable::Type::NumberList)
        readUnit(tunable);
    return tunable;
}

} // namespace shakedown
