#include "core/formula/functions.h"

// The functions whose value in a row depends on other rows. Only `filled` reads values from across a gap.
namespace shakedown {
namespace {

template <class ValueAt>
Operand alongside(const Operand& x, const std::string& unit, ValueAt valueAt) {
    const auto known = [&](std::size_t row) { return std::isnan(x[row]) ? missing : finiteOrMissing(valueAt(row)); };
    return {.axis = x.axis, .column = columnOf(x.axis->size(), known), .unit = unit};
}

bool knownAt(const Operand& x, std::size_t row) {
    return row < x.axis->size() && !std::isnan(x[row]); // Row −1 wraps round, and so is unknown too.
}

Operand derivativeOf(const Operands& a) {
    const Operand& x = a[0];
    const std::string per = "/" + x.axis->unit;
    return alongside(x, x.unit.empty() ? "" : x.unit + (x.unit.ends_with(per) ? "²" : per), [&](std::size_t row) {
        const std::size_t before = knownAt(x, row - 1) ? row - 1 : row;
        const std::size_t after = knownAt(x, row + 1) ? row + 1 : row;
        return (x[after] - x[before]) / x.axis->between(before, after);
    });
}

std::string integralUnit(const std::string& unit, const std::string& axisUnit) {
    const std::string per = "/" + axisUnit;
    if (unit.ends_with(per + "²"))
        return unit.substr(0, unit.rfind("²"));
    if (unit.ends_with(per))
        return unit.substr(0, unit.size() - per.size());
    return unit.empty() ? "" : unit + "·" + axisUnit;
}

Operand integralOf(const Operands& a) {
    const Operand& x = a[0];
    double sum = 0;
    return alongside(x, integralUnit(x.unit, x.axis->unit), [&](std::size_t row) {
        if (knownAt(x, row - 1))
            sum += (x.truth ? x[row - 1] : (x[row - 1] + x[row]) / 2) * x.axis->lengthOf(row - 1);
        return knownAt(x, row - 1) || knownAt(x, row + 1) ? sum : missing; // An isolated sample has no area.
    });
}

Operand smoothed(const Operands& a) {
    const Operand& x = a[0];
    if (!(a[1].number >= 0))
        throw std::domain_error("the width must be 0 or more");
    const double reach = a[1].number / 2 * x.axis->ticksPerUnit * (1 + 1e-12);
    const auto within = [&](std::size_t from, std::size_t to) {
        return static_cast<double>(x.axis->ticks[to] - x.axis->ticks[from]) <= reach;
    };
    std::size_t first = 0;
    std::size_t end = 0;
    long double sum = 0;
    return alongside(x, x.unit, [&](std::size_t row) {
        if (!knownAt(x, row - 1)) {
            first = end = row;
            sum = 0;
        }
        for (; knownAt(x, end) && within(row, end); ++end)
            sum += x[end];
        for (; !within(first, row); ++first)
            sum -= x[first];
        return static_cast<double>(sum / static_cast<long double>(end - first));
    });
}

Operand jumpOf(const Operands& a) {
    const Operand& x = a[0];
    return alongside(x, x.unit, [&](std::size_t row) { return knownAt(x, row - 1) ? x[row] - x[row - 1] : 0; });
}

Operand heldFor(const Operands& a) {
    const Operand& condition = a[0];
    std::size_t since = 0;
    return alongside(condition, condition.axis->unit, [&](std::size_t row) {
        if (row == 0 || !isTrue(condition[row]) || !isTrue(condition[row - 1]))
            since = row;
        return condition.axis->between(since, row);
    });
}

} // namespace

Operand filledIn(const Operands& a) {
    Operand result = a[0];
    double last = missing;
    result.column =
        columnOf(a[0].axis->size(), [&](std::size_t row) { return last = knownAt(a[0], row) ? a[0][row] : last; });
    return result;
}

std::vector<Function> signalFunctions() {
    return {
        {"filled", "s", "filled(x)", "x, with each gap filled by the last known value", filledIn},
        {"derivative", "s", "derivative(x)", "The rate of change of x, from the rows on either side", derivativeOf},
        {"integral", "s", "integral(x)", "The running integral of x, by the trapezoid rule", integralOf},
        {"smooth", "sn", "smooth(x, width)",
         "The moving average of x over a centred window; width is in seconds or metres", smoothed},
        {"jump", "s", "jump(x)", "The change in x since the previous row", jumpOf},
        {"held", "s", "held(condition)", "How long the condition has been true without a break; 0 where it is false",
         heldFor},
    };
}

} // namespace shakedown
