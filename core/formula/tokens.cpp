#include "core/formula/tokens.h"

#include "core/base/text.h"

#include <array>

namespace shakedown {
namespace {

struct Sign {
    std::string_view spelt, meant;
};
// Longer spellings come first. JavaScript's and typeset spellings map to the plain operators.
constexpr std::array<Sign, 26> signs{
    {{"===", "=="}, {"!==", "!="}, {"==", "=="}, {"!=", "!="}, {"<=", "<="}, {">=", ">="}, {"&&", "and"},
     {"||", "or"},  {"**", "^"},   {"≤", "<="},  {"≥", ">="},  {"≠", "!="},  {"−", "-"},   {"×", "*"},
     {"!", "not"},  {"<", "<"},    {">", ">"},   {"+", "+"},   {"-", "-"},   {"*", "*"},   {"/", "/"},
     {"%", "%"},    {"^", "^"},    {"(", "("},   {")", ")"},   {",", ","}}};

const Sign* signAt(std::string_view rest) {
    for (const Sign& sign : signs)
        if (rest.starts_with(sign.spelt))
            return &sign;
    return nullptr;
}

/// Length in bytes of the space that starts `rest`, or 0. Text pasted from a web page often has no-break spaces.
std::size_t spaceAt(std::string_view rest) {
    constexpr std::string_view noBreakSpace = "\u00A0";
    if (rest.starts_with(noBreakSpace))
        return noBreakSpace.size();
    return isSpace(rest.front()) ? 1 : 0;
}

bool inWord(char c) {
    return isLetter(c) || isDigit(c) || c == '_' || c == '.' || !isAscii(c);
}

/// A quote inside the text is written twice.
Token quotedToken(std::string_view formula, std::size_t begin) {
    const char quote = formula[begin];
    Token token{quote == '`' ? Token::Kind::QuotedName : Token::Kind::Text};
    for (std::size_t at = begin + 1; at < formula.size(); ++at) {
        if (formula[at] == quote && (++at == formula.size() || formula[at] != quote)) {
            token.span = {begin, at};
            return token;
        }
        token.text += formula[at];
    }
    throw FormulaError({begin, formula.size()}, std::string("this ") + quote + " is never closed");
}

Token wordToken(std::string_view formula, std::size_t begin) {
    const bool numeric = isDigit(formula[begin]) || formula[begin] == '.';
    std::size_t end = begin;
    for (; end < formula.size(); ++end) {
        const char c = formula[end];
        const bool signsExponent =
            numeric && (c == '-' || c == '+') && (formula[end - 1] == 'e' || formula[end - 1] == 'E');
        if (!signsExponent && (!inWord(c) || signAt(formula.substr(end)) || spaceAt(formula.substr(end)) > 0))
            break;
    }
    Token token{numeric ? Token::Kind::Number : Token::Kind::Name,
                std::string(formula.substr(begin, end - begin)),
                {begin, end}};
    if (token.text == "and" || token.text == "or" || token.text == "not")
        token.kind = Token::Kind::Sign;
    return token;
}

Token tokenAt(std::string_view formula, std::size_t at) {
    const char c = formula[at];
    if (const Sign* sign = signAt(formula.substr(at)))
        return {Token::Kind::Sign, std::string(sign->meant), {at, at + sign->spelt.size()}};
    if (c == '`' || c == '"' || c == '\'')
        return quotedToken(formula, at);
    if (inWord(c))
        return wordToken(formula, at);
    if (c == '=')
        throw FormulaError({at, at + 1}, "'=' does not compare; write ==");
    throw FormulaError({at, at + 1}, inQuotes(formula.substr(at, 1)) +
                                         " has no meaning here; a name with such a character goes in `backticks`");
}

} // namespace

std::vector<Token> tokensOf(std::string_view formula) {
    std::vector<Token> tokens;
    for (std::size_t at = 0; at < formula.size();) {
        const std::size_t space = spaceAt(formula.substr(at));
        at = space > 0 ? at + space : tokens.emplace_back(tokenAt(formula, at)).span.end;
    }
    tokens.push_back({Token::Kind::End, "", {formula.size(), formula.size()}});
    return tokens;
}

} // namespace shakedown
