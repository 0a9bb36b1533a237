#include "core/formula/functions.h"

#include <numeric>

// The functions that turn many rows into one number. They skip gaps, and are missing if no row is left.
namespace shakedown {
namespace {

Operand single(double number, std::string unit = "") {
    return {.number = finiteOrMissing(number), .unit = std::move(unit)};
}

/// Visits the first argument's known values, in the rows where argument `selector`, if given, is true.
template <class Visit>
std::size_t forSelected(const Operands& a, std::size_t selector, Visit visit) {
    std::size_t count = 0;
    std::size_t row = 0;
    for (std::size_t chunk = 0; chunk < a[0].column.chunkCount(); ++chunk) {
        for (const double value : a[0].column.chunk(chunk)) {
            if (!std::isnan(value) && (selector >= a.size() || isTrue(a[selector][row]))) {
                visit(value);
                ++count;
            }
            ++row;
        }
    }
    return count;
}

Extent<double> extentOf(const Operands& a) {
    Extent<double> extent;
    forSelected(a, 1, [&](double value) { extent.add(value); });
    return extent.empty() ? Extent<double>{missing, missing} : extent;
}

template <class Term>
double meanOf(const Operands& a, Term term) {
    double sum = 0;
    const std::size_t count = forSelected(a, 1, [&](double value) { sum += term(value); });
    return count == 0 ? missing : sum / static_cast<double>(count);
}

double sumOf(const Operands& a) {
    double sum = 0;
    return forSelected(a, 1, [&](double value) { sum += value; }) == 0 ? missing : sum;
}

double deviationOf(const Operands& a) {
    const double mean = meanOf(a, std::identity());
    return std::sqrt(meanOf(a, [&](double value) { return (value - mean) * (value - mean); }));
}

double percentileOf(const Operands& a, double percent, std::size_t selector) {
    if (percent < 0 || percent > 100)
        throw std::domain_error("a percentile must be from 0 to 100");
    Numbers values;
    if (forSelected(a, selector, [&](double value) { values.push_back(value); }) == 0 || std::isnan(percent))
        return missing;
    const double rank = percent / 100 * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(rank);
    std::nth_element(values.begin(), below, values.end());
    const double above = below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
    return std::lerp(*below, above, rank - std::floor(rank));
}

double endValueOf(const Operands& a, bool first) {
    double found = missing;
    forSelected(a, 1, [&](double value) { found = first && !std::isnan(found) ? found : value; });
    return found;
}

/// Mean interval between upward crossings of the mean. A crossing counts only after a clear dip, so noise adds none.
double periodOf(const Operands& a) {
    const Operand& x = a[0];
    const double mean = meanOf(a, std::identity());
    const double margin = deviationOf(a) / 2;
    double cycles = 0;
    double total = 0;
    double previous = missing;
    double crossing = missing;
    bool dipped = false;
    for (std::size_t row = 0; row < x.axis->size(); ++row) {
        if (std::isnan(x[row]) || (a.size() > 1 && !isTrue(a[1][row]))) {
            previous = missing;
            dipped = false;
        } else if (x[row] < mean - margin) {
            dipped = true;
        } else if (dipped && x[row] >= mean) {
            if (x[row - 1] < mean)
                crossing =
                    x.axis->at(row - 1) + x.axis->lengthOf(row - 1) * (mean - x[row - 1]) / (x[row] - x[row - 1]);
            if (x[row] <= mean + margin)
                continue;
            if (!std::isnan(previous)) {
                total += crossing - previous;
                ++cycles;
            }
            previous = crossing;
            dipped = false;
        }
    }
    return cycles == 0 ? missing : total / cycles;
}

template <class Compute>
Function ofValues(const char* name, const char* meaning, Compute compute) {
    return {name, "s|a", std::string(name) + "(x[, where])", meaning,
            [=](const Operands& a) { return single(compute(a), a[0].unit); }};
}

template <class Compute>
Function ofSpans(const char* name, const char* meaning, bool isLength, Compute compute) {
    return {name, "s", std::string(name) + "(condition)", meaning, [=](const Operands& a) {
                const Operand& condition = a[0];
                if (condition.column.extent(0, condition.column.size()).empty())
                    return single(missing);
                const auto spans = spansWhere(*condition.axis, [&](std::size_t row) { return isTrue(condition[row]); });
                return single(compute(spans), isLength ? condition.axis->unit : "");
            }};
}

using Spans = std::vector<Span>;

} // namespace

std::vector<Function> aggregateFunctions() {
    std::vector<Function> functions{
        ofValues("min", "The smallest value of x", [](const Operands& a) { return extentOf(a).low; }),
        ofValues("max", "The largest value of x", [](const Operands& a) { return extentOf(a).high; }),
        ofValues("peak_to_peak", "The largest value of x minus the smallest",
                 [](const Operands& a) {
                     const Extent<double> extent = extentOf(a);
                     return extent.high - extent.low;
                 }),
        ofValues("mean", "The mean of x over the rows", [](const Operands& a) { return meanOf(a, std::identity()); }),
        ofValues("rms", "The root mean square of x",
                 [](const Operands& a) { return std::sqrt(meanOf(a, [](double x) { return x * x; })); }),
        ofValues("std", "The population standard deviation of x", deviationOf),
        ofValues("sum", "The sum of x over the rows", sumOf),
        ofValues("median", "The median of x", [](const Operands& a) { return percentileOf(a, 50, 1); }),
        {"percentile", "sn|a", "percentile(x, percent[, where])",
         "The value that x is below in the given percentage of rows, interpolated",
         [](const Operands& a) { return single(percentileOf(a, a[1].number, 2), a[0].unit); }},
        ofValues("first", "The first value of x that is not missing",
                 [](const Operands& a) { return endValueOf(a, true); }),
        ofValues("last", "The last value of x that is not missing",
                 [](const Operands& a) { return endValueOf(a, false); }),
        {"at", "sn", "at(x, position)", "The value of x at a time, or at a distance along a profile",
         [](const Operands& a) {
             return single(sampleAt(*a[0].axis, a[0].column, a[1].number, a[0].truth || !a[0].states.empty()),
                           a[0].unit);
         }},
        {"period", "s|a", "period(x[, where])",
         "The mean length of one cycle of x, measured between upward crossings of its mean",
         [](const Operands& a) { return single(periodOf(a), a[0].axis->unit); }},
        {"share", "s|a", "share(condition[, where])",
         "The fraction of rows in which the condition is true, from 0 to 1",
         [](const Operands& a) { return single(meanOf(a, [](double x) { return x != 0 ? 1.0 : 0.0; })); }},
        ofSpans("first_time", "The time or distance at which the condition is first true; missing if never true", true,
                [](const Spans& spans) { return spans.empty() ? missing : spans.front().from; }),
        ofSpans(
            "longest", "The longest time or distance for which the condition stays true", true,
            [](const Spans& spans) { return spans.empty() ? 0 : std::ranges::max(spans, {}, &Span::length).length(); }),
        ofSpans("total", "The total time or distance for which the condition is true", true,
                [](const Spans& spans) {
                    return std::transform_reduce(spans.begin(), spans.end(), 0.0, std::plus(),
                                                 std::mem_fn(&Span::length));
                }),
        ofSpans("spans", "The number of separate spans in which the condition is true", false,
                [](const Spans& spans) { return static_cast<double>(spans.size()); }),
    };
    for (Function& function : functions)
        function.skipsWarmUp = function.name != "at";
    return functions;
}

} // namespace shakedown
