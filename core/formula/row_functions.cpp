#include "core/formula/functions.h"

// Operators, and the functions that look at one row at a time.
namespace shakedown {
namespace {

/// The kind of a result: a number with no unit, a number in its arguments' unit, or true or false.
enum class Yield { Number, SameUnit, Truth };

/// Infinities count as missing, so that `1 / 0 > 5` cannot pass a check.
template <class ValueAt>
Operand perRow(const Operands& arguments, Yield yield, ValueAt valueAt) {
    Operand result;
    result.truth = yield == Yield::Truth;
    for (const Operand& argument : arguments) {
        if (argument.axis)
            result.axis = argument.axis;
        if (yield == Yield::SameUnit && result.unit.empty())
            result.unit = argument.unit;
    }
    if (result.axis)
        result.column = columnOf(result.axis->size(), [&](std::size_t row) { return finiteOrMissing(valueAt(row)); });
    else
        result.number = finiteOrMissing(valueAt(0));
    return result;
}

template <class Compute>
Function unary(const char* name, Yield yield, Compute compute, const char* meaning = nullptr) {
    return {name, "a", meaning ? std::string(name) + "(x)" : "", meaning ? meaning : "", [=](const Operands& a) {
                return perRow(a, yield, [&](std::size_t row) {
                    const double x = a[0][row];
                    return std::isnan(x) ? missing : static_cast<double>(compute(x));
                });
            }};
}

template <class Compute>
Function binary(const char* name, Yield yield, Compute compute, const char* usage = "", const char* meaning = "") {
    return {name, "aa", usage, meaning, [=](const Operands& a) {
                return perRow(a, yield, [&](std::size_t row) {
                    const double x = a[0][row];
                    const double y = a[1][row];
                    return std::isnan(x) || std::isnan(y) ? missing : static_cast<double>(compute(x, y));
                });
            }};
}

template <class Combine>
Function folding(const char* name, const char* meaning, Combine combine) {
    return {name, "aa|*", std::string(name) + "(a, b, …)", meaning, [=](const Operands& a) {
                return perRow(a, Yield::SameUnit, [&](std::size_t row) {
                    double result = a[0][row];
                    for (std::size_t i = 1; i < a.size(); ++i)
                        result = std::isnan(a[i][row]) || std::isnan(result) ? missing : combine(result, a[i][row]);
                    return result;
                });
            }};
}

Operand choose(const Operands& a) {
    Operand result = perRow(a, Yield::Number, [&](std::size_t row) {
        return std::isnan(a[0][row]) ? missing : a[isTrue(a[0][row]) ? 1 : 2][row];
    });
    result.unit = a[1].unit.empty() ? a[2].unit : a[1].unit;
    return result;
}

Operand clampBetween(const Operands& a) {
    return perRow(a, Yield::SameUnit, [&](std::size_t row) {
        return a[1][row] <= a[2][row] ? std::clamp(a[0][row], a[1][row], a[2][row]) : missing;
    });
}

Operand isKnown(const Operands& a) {
    return perRow(a, Yield::Truth, [&](std::size_t row) { return std::isnan(a[0][row]) ? 0.0 : 1.0; });
}

Operand orElse(const Operands& a) {
    return perRow(a, Yield::SameUnit, [&](std::size_t row) { return a[std::isnan(a[0][row]) ? 1 : 0][row]; });
}

} // namespace

std::vector<Function> rowFunctions() {
    using enum Yield;
    return {
        binary("+", SameUnit, std::plus()),
        binary("-", SameUnit, std::minus()),
        binary("*", Number, std::multiplies()),
        binary("/", Number, std::divides()),
        binary("%", SameUnit, [](double x, double y) { return std::fmod(x, y); }),
        binary("^", Number, [](double x, double y) { return std::pow(x, y); }),
        binary("<", Truth, std::less()),
        binary("<=", Truth, std::less_equal()),
        binary(">", Truth, std::greater()),
        binary(">=", Truth, std::greater_equal()),
        binary("==", Truth, std::equal_to()),
        binary("!=", Truth, std::not_equal_to()),
        binary("and", Truth, [](double x, double y) { return x != 0 && y != 0; }),
        binary("or", Truth, [](double x, double y) { return x != 0 || y != 0; }),
        unary("not", Truth, [](double x) { return x == 0; }),
        unary("unary -", SameUnit, std::negate()),
        folding("least", "The smallest argument, row by row", [](double x, double y) { return std::min(x, y); }),
        folding("greatest", "The largest argument, row by row", [](double x, double y) { return std::max(x, y); }),
        folding("hypot", "The length of a vector", [](double x, double y) { return std::hypot(x, y); }),
        {"clamp", "aaa", "clamp(x, low, high)", "x, kept between low and high", clampBetween},
        {"if", "aaa", "if(condition, a, b)", "a where the condition is true, and b elsewhere", choose},
        {"known", "a", "known(x)", "True where x is not missing", isKnown},
        {"otherwise", "aa", "otherwise(x, fallback)", "x, or the fallback where x is missing", orElse},
        unary(
            "abs", SameUnit, [](double x) { return std::abs(x); }, "The absolute value of x"),
        unary(
            "sign", Number, [](double x) { return x == 0 ? 0 : std::copysign(1.0, x); }, "The sign of x: −1, 0 or 1"),
        unary(
            "floor", SameUnit, [](double x) { return std::floor(x); }, "x, rounded down"),
        unary(
            "ceil", SameUnit, [](double x) { return std::ceil(x); }, "x, rounded up"),
        unary(
            "round", SameUnit, [](double x) { return std::round(x); }, "x, rounded to the nearest whole number"),
        unary(
            "sqrt", Number, [](double x) { return std::sqrt(x); }, "Square root"),
        unary(
            "exp", Number, [](double x) { return std::exp(x); }, "e to the power x"),
        unary(
            "log", Number, [](double x) { return std::log(x); }, "Natural logarithm"),
        unary(
            "sin", Number, [](double x) { return std::sin(x); }, "Sine of an angle in radians"),
        unary(
            "cos", Number, [](double x) { return std::cos(x); }, "Cosine of an angle in radians"),
        unary(
            "tan", Number, [](double x) { return std::tan(x); }, "Tangent of an angle in radians"),
        binary(
            "atan2", Number, [](double y, double x) { return std::atan2(y, x); }, "atan2(y, x)",
            "The angle of a vector, in radians"),
    };
}

} // namespace shakedown
