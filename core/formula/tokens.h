#pragma once

#include "core/formula/expression.h"

namespace shakedown {

struct Token {
    /// A `Sign` is an operator or punctuation. `&&`, `||` and `!` become the signs `and`, `or` and `not`.
    enum class Kind { Number, Text, Name, QuotedName, Sign, End };

    Kind kind = Kind::End;
    std::string text;
    TextSpan span;
};

/// The last token is always `End`. Throws `FormulaError`.
std::vector<Token> tokensOf(std::string_view formula);

} // namespace shakedown
