#include "core/formula/expression.h"

#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/formula/tokens.h"

#include <map>

namespace shakedown {
namespace {

/// How tightly an operator binds.
enum Binding { None, Or, And, Not, Comparison, Sum, Product, Negation, Power };

Binding bindingOf(const Token& token) {
    static const std::map<std::string, Binding> bindings{
        {"or", Or},         {"and", And},       {"<", Comparison},  {"<=", Comparison}, {">", Comparison},
        {">=", Comparison}, {"==", Comparison}, {"!=", Comparison}, {"+", Sum},         {"-", Sum},
        {"*", Product},     {"/", Product},     {"%", Product},     {"^", Power}};
    const auto found = bindings.find(token.text);
    return token.kind == Token::Kind::Sign && found != bindings.end() ? found->second : None;
}

class FormulaParser {
public:
    explicit FormulaParser(std::string_view formula) : m_tokens(tokensOf(formula)) {}

    Expression whole() {
        Expression result = tighterThan(None, 0);
        if (peek().kind != Token::Kind::End)
            refuseNext();
        return result;
    }

private:
    [[nodiscard]] const Token& peek() const { return m_tokens[m_next]; }
    [[nodiscard]] std::size_t lastEnd() const { return m_tokens[m_next - 1].span.end; }

    bool accept(std::string_view sign) {
        const bool found = peek().kind == Token::Kind::Sign && peek().text == sign;
        m_next += found ? 1 : 0;
        return found;
    }

    [[noreturn]] void refuseNext() const {
        if (peek().kind == Token::Kind::Sign && peek().text == ",")
            throw FormulaError(peek().span,
                               "a comma only separates a function's arguments; write decimals with a point");
        if (peek().kind == Token::Kind::Sign && peek().text == ")")
            throw FormulaError(peek().span, "this closing bracket has no opening bracket");
        throw FormulaError(peek().span, "an operator is missing before " + inQuotes(peek().text) +
                                            "; a name with spaces goes in `backticks`");
    }

    void closeBracket(TextSpan open) {
        if (peek().kind == Token::Kind::End)
            throw FormulaError(open, "this bracket is never closed");
        if (!accept(")"))
            refuseNext();
    }

    Expression tighterThan(int floor, int depth) {
        Expression left = operand(depth);
        for (Binding before = None, binding = None; (binding = bindingOf(peek())) > floor; before = binding) {
            const Token sign = m_tokens[m_next++];
            if (binding == Comparison && before == Comparison)
                throw FormulaError(sign.span, "comparisons do not chain; write `a < b and b < c`");
            Expression call{Expression::Kind::Call, 0, sign.text, left.span};
            call.arguments.push_back(std::move(left));
            call.arguments.push_back(tighterThan(binding == Power ? Negation : binding, ++depth));
            call.span.end = lastEnd();
            left = std::move(call);
        }
        return left;
    }

    Expression operand(int depth) {
        const Token token = peek();
        if (depth > limits::formulaDepth)
            throw FormulaError(token.span,
                               "nested more than " + std::to_string(limits::formulaDepth) + " deep; split the formula");
        if (accept("-") || accept("not")) {
            // As in JavaScript, `!a == b` negates only `a`; as in Python, `not a == b` negates the comparison.
            const bool isWord = token.span.end - token.span.begin == 3 && token.text == "not";
            Expression argument = tighterThan(isWord ? Not : Negation, depth + 1);
            return {Expression::Kind::Call,
                    0,
                    token.text == "-" ? "unary -" : "not",
                    {token.span.begin, lastEnd()},
                    {std::move(argument)}};
        }
        if (accept("+"))
            return tighterThan(Negation, depth + 1);
        if (accept("(")) {
            Expression inner = tighterThan(None, depth + 1);
            closeBracket(token.span);
            inner.span = {token.span.begin, lastEnd()};
            return inner;
        }
        if (token.kind == Token::Kind::End || token.kind == Token::Kind::Sign)
            throw FormulaError(token.span, token.kind == Token::Kind::End
                                               ? "the formula ends where a value is needed"
                                               : "a value is needed before " + inQuotes(token.text));
        ++m_next;
        if (token.kind == Token::Kind::Number)
            return number(token);
        if (token.kind == Token::Kind::Name && accept("("))
            return call(token, depth);
        return {token.kind == Token::Kind::Text ? Expression::Kind::Text : Expression::Kind::Name, 0, token.text,
                token.span};
    }

    static Expression number(const Token& token) {
        const auto value = parseNumber(token.text);
        if (!value)
            throw FormulaError(token.span, inQuotes(token.text) +
                                               " is not a number; leave out units, and put a name that "
                                               "starts with a digit in `backticks`");
        return {Expression::Kind::Number, *value, "", token.span};
    }

    Expression call(const Token& name, int depth) {
        const TextSpan open = m_tokens[m_next - 1].span;
        Expression result{Expression::Kind::Call, 0, name.text, name.span};
        if (!accept(")")) {
            do
                result.arguments.push_back(tighterThan(None, depth + 1));
            while (accept(","));
            closeBracket(open);
        }
        result.span.end = lastEnd();
        return result;
    }

    std::vector<Token> m_tokens;
    std::size_t m_next = 0;
};

} // namespace

std::string nameInFormula(const std::string& name) {
    try {
        if (const std::vector<Token> tokens = tokensOf(name);
            tokens.front().kind == Token::Kind::Name && tokens.front().text == name)
            return name;
    } catch (const FormulaError&) { // The name has a character that formulas do not allow.
    }
    return "`" + joined(split(name, '`'), "``") + "`";
}

Expression parseFormula(std::string_view formula) {
    if (formula.size() > limits::formulaBytes)
        throw FormulaError({0, 0}, "the formula is over " + std::to_string(limits::formulaBytes) + " bytes; split it");
    return FormulaParser(formula).whole();
}

} // namespace shakedown
