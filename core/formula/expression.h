#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace shakedown {

/// A range of bytes in a formula's text.
struct TextSpan {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// An error in a formula, with the span of text that caused it.
class FormulaError : public std::runtime_error {
public:
    FormulaError(TextSpan span, const std::string& message) : std::runtime_error(message), m_span(span) {}
    [[nodiscard]] TextSpan span() const { return m_span; }

private:
    TextSpan m_span;
};

/// A parsed formula. An operator is a call whose name is the operator's symbol.
struct Expression {
    enum class Kind { Number, Text, Name, Call };

    Kind kind = Kind::Number;
    double number = 0;
    std::string text; ///< The text, the name, or the function's name.
    TextSpan span;
    std::vector<Expression> arguments;
};

/// `name` as a formula must write it: in backticks, unless it is a plain word.
std::string nameInFormula(const std::string& name);

/// Throws `FormulaError`.
Expression parseFormula(std::string_view formula);

} // namespace shakedown
