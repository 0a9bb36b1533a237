#include "core/formula/evaluate.h"

#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/formula/functions.h"

#include <utility>

namespace shakedown {
namespace {

const Function& functionFor(const Expression& call) {
    Texts names;
    for (const Function& function : formulaFunctions()) {
        if (function.name == call.text)
            return function;
        if (!function.usage.empty())
            names.push_back(function.name);
    }
    const std::string meant = call.text == "avg" || call.text == "average" ? "mean" : call.text;
    throw FormulaError({call.span.begin, call.span.begin + call.text.size()},
                       "there is no function " + inQuotes(call.text) + didYouMean(meant, names));
}

/// Turns the text in `state == "racing"` into that state's number.
void resolveTexts(const Expression& call, Operands& sides) {
    if (sides[0].text && sides[1].text) {
        for (std::size_t side = 0; side < 2; ++side)
            if (const Texts& choices = sides[side].states;
                !choices.empty() && std::ranges::count(choices, *sides[1 - side].text) == 0)
                throw FormulaError(call.arguments[1 - side].span, "the choices are " + joined(choices, ", "));
        sides = {{.number = 0}, {.number = sides[0].text == sides[1].text ? 0.0 : 1.0}};
    }
    for (std::size_t side = 0; side < 2; ++side) {
        const Texts& states = sides[1 - side].states;
        if (!sides[side].text || states.empty())
            continue;
        const auto state = std::ranges::find(states, *sides[side].text);
        const auto isButForCase = [&](const std::string& name) { return lowered(name) == lowered(*sides[side].text); };
        if (state == states.end() && (!sides[1 - side].openStates || std::ranges::any_of(states, isButForCase)))
            throw FormulaError(call.arguments[side].span, "there is no state " + inQuotes(*sides[side].text) +
                                                              "; the states are " + joined(states, ", "));
        sides[side] = {.number = static_cast<double>(state - states.begin())};
    }
}

/// Replaces states that are named by numbers with those numbers, rather than their indices. A log's gear may be `R`,
/// `N`, `1` or `2`, as in `gear == 2` or `max(gear)`. A word such as `R` equals no number, and is otherwise missing.
void resolveNumberedStates(const Function& function, Operands& arguments) {
    const bool isEquality = function.name == "==" || function.name == "!=";
    const bool passesStatesOn = std::ranges::count(Texts{"filled", "known", "if", "otherwise"}, function.name) > 0;
    if (passesStatesOn || (isEquality && (arguments[0].text || arguments[1].text)))
        return;
    for (Operand& argument : arguments) {
        const auto isNumber = [](const std::string& state) { return parseNumber(state).has_value(); };
        if (!argument.axis || std::ranges::none_of(argument.states, isNumber))
            continue;
        Numbers numbers;
        for (const std::string& state : std::exchange(argument.states, {}))
            numbers.push_back(parseNumber(state).value_or(isEquality ? std::numeric_limits<double>::max() : missing));
        argument.column = columnOf(argument.axis->size(), [&](std::size_t row) {
            const bool isState = argument[row] >= 0 && argument[row] < static_cast<double>(numbers.size());
            return isState ? numbers[static_cast<std::size_t>(argument[row])] : missing;
        });
    }
}

void requireNumeric(const Operand& operand, TextSpan span) {
    if (operand.text)
        throw FormulaError(span,
                           "text can only be compared with a state or a choice; a channel's name goes in `backticks`");
}

void requireSignature(const Function& function, const Expression& call, const Operands& arguments) {
    std::string kinds = function.signature;
    const std::size_t least = std::min(kinds.find('|'), kinds.size());
    std::erase(kinds, '|');
    if (arguments.size() < least || (arguments.size() > kinds.size() && !kinds.ends_with('*')))
        throw FormulaError(call.span, "wrong number of arguments; write " + function.usage);
    const bool extreme = function.name == "min" || function.name == "max";
    const std::string perRow = extreme ? "; to compare two values, use least(a, b) or greatest(a, b)" : "";
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const TextSpan span = call.arguments[i].span;
        const char kind = kinds[std::min(i, kinds.size() - 1)];
        requireNumeric(arguments[i], span);
        if (kind == 's' && !arguments[i].axis)
            throw FormulaError(span, function.usage + " needs a channel or a profile here, not one number" + perRow);
        if (kind == 'n' && arguments[i].axis)
            throw FormulaError(span, function.usage + " needs one number here, not a channel");
        // Without this, `max(speed, 0)` would silently select no rows, and `max(a, b)` the rows where b is not 0.
        if (extreme && i == 1 && !arguments[i].truth && (!arguments[i].axis || !arguments[i].unit.empty()))
            throw FormulaError(span, "the second argument is a condition that selects rows" + perRow);
    }
}

/// Resamples every series argument onto one axis: the first time axis, if there is one.
void align(const Expression& call, Operands& arguments, Scope& scope) {
    const Axis* target = nullptr;
    for (const Operand& argument : arguments)
        if (argument.axis && (!target || (argument.axis != target && scope.riderOf(*target))))
            target = argument.axis;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (!arguments[i].axis || arguments[i].axis == target)
            continue;
        const auto rider = scope.riderOf(*arguments[i].axis);
        if (arguments[i].axis->unit != target->unit && (!rider || rider->axis != target))
            throw FormulaError(call.arguments[i].span,
                               "this value is on a different axis (time or distance) from the rest of the formula");
        arguments[i] = resampled(std::move(arguments[i]), *target, scope);
    }
}

} // namespace

Operand evaluatePart(const Expression& expression, Scope& scope) {
    if (expression.kind == Expression::Kind::Number)
        return {.number = expression.number};
    if (expression.kind == Expression::Kind::Text)
        return {.text = expression.text};
    if (expression.kind == Expression::Kind::Name)
        return scope.lookUp(expression.text, expression.span);

    const Function& function = functionFor(expression);
    Operands arguments;
    for (const Expression& argument : expression.arguments)
        arguments.push_back(evaluatePart(argument, scope));
    resolveNumberedStates(function, arguments);
    if (function.name == "==" || function.name == "!=")
        resolveTexts(expression, arguments);
    requireSignature(function, expression, arguments);
    align(expression, arguments, scope);
    if (const std::size_t skipped = function.skipsWarmUp ? scope.warmUpRows(*arguments[0].axis) : 0; skipped > 0)
        arguments[0].column = columnOf(arguments[0].axis->size(),
                                       [&](std::size_t row) { return row < skipped ? missing : arguments[0][row]; });
    try {
        return function.apply(arguments);
    } catch (const std::domain_error& error) {
        throw FormulaError(expression.span, error.what());
    }
}

Operand resampled(Operand operand, const Axis& axis, Scope& scope) {
    if (operand.axis == &axis)
        return operand;
    const Axis* from = std::exchange(operand.axis, &axis);
    if (!from) {
        operand.column = columnOf(axis.size(), [&](std::size_t) { return operand.number; });
        return operand;
    }
    const auto rider = from->unit == axis.unit ? std::nullopt : scope.riderOf(*from);
    const bool holds = operand.truth || !operand.states.empty();
    operand.column = columnOf(axis.size(), [&](std::size_t row) {
        // A rider that is past either end of the profile takes the value at that end.
        const double position = rider ? std::clamp((*rider)[row], from->at(0), from->last()) : axis.at(row);
        return sampleAt(*from, operand.column, position, holds);
    });
    return operand;
}

Operand evaluateFormula(const Expression& expression, Scope& scope) {
    Operand result = evaluatePart(expression, scope);
    requireNumeric(result, expression.span);
    return result;
}

} // namespace shakedown
