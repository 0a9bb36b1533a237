#pragma once

#include "core/formula/expression.h"

namespace shakedown {

struct Token {
    /// `and`, `or` and `not` are signs, as are `&&`, `||` and `!`, which take those spellings.
    enum class Kind { Number, Text, Name, QuotedName, Sign, End };

    Kind kind = Kind::End;
    std::string text;
    TextSpan span;
};

/// The last token is always `End`. Throws `FormulaError`.
std::vector<Token> tokensOf(std::string_view formula);

} // namespace shakedown
