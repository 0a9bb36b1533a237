#include "analysis/profile/stall.h"

namespace shakedown {
namespace {

double thresholdOf(const StartRule& rule) {
    double starts = -1;
    double stalls = 1;
    if (!(rule(starts) > 0) || rule(stalls) > 0)
        return missing;
    for (int halving = 0; halving < 50; ++halving) {
        const double middle = (starts + stalls) / 2;
        (rule(middle) > 0 ? starts : stalls) = middle;
    }
    return stalls;
}

} // namespace

Stalls findStalls(const Axis& axis, const Column& grades, const StartRule& rule, Severity severity) {
    Stalls stalls;
    stalls.threshold = thresholdOf(rule);
    stalls.startAcceleration = columnOf(axis.size(), [&](std::size_t row) { return rule(grades[row]); });
    for (const Span& span : spansWhere(axis, [&](std::size_t row) { return !(stalls.startAcceleration[row] > 0); })) {
        stalls.bands.push_back({span.from, span.to, grades.extent(span.first, span.end).high, severity});
        stalls.length += span.length();
    }
    return stalls;
}

} // namespace shakedown
