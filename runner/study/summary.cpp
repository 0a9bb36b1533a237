#include "runner/study/summary.h"

#include <set>

namespace shakedown::study {
namespace {

Factor seedFactorOf(const SweepPlan& plan) {
    Factor factor{.key = seedKey, .about = {.type = Tunable::Type::Integer}};
    for (std::size_t i = 0; i < plan.seedCount(); ++i)
        factor.levels.emplace_back(static_cast<double>(plan.caseAt(i).seed));
    return factor;
}

} // namespace

Scale::Scale(const SweepPlan& plan, std::size_t index, std::size_t mostSteps) : m_index(index) {
    const Factor factor = index < plan.factors().size() ? plan.factors()[index] : seedFactorOf(plan);
    key = factor.key;
    unit = factor.about.unit;
    isNamed = !factor.isNumber();
    isLog = factor.isLog && factor.range->low > 0;
    if (isNamed) {
        for (const Value& level : m_names = factor.levels) {
            positions.push_back(static_cast<double>(labels.size()));
            labels.push_back(valueText(level));
        }
        return;
    }

    std::set<double> distinct;
    for (const Value& level : factor.levelsOr(2))
        distinct.insert(positionOf(level));
    positions.assign(distinct.begin(), distinct.end());
    if (factor.levels.empty() || positions.size() > mostSteps) {
        // Few enough bins that each has enough rows for a meaningful spread.
        const auto bins = std::clamp<std::size_t>(std::lround(std::sqrt(plan.size() / plan.seedCount() / 2)), 4, 48);
        const Range whole{positions.front(), positions.back()};
        positions.resize(std::min(factor.levels.empty() ? bins : 48, mostSteps));
        for (std::size_t i = 0; i < size(); ++i)
            positions[i] = whole.low + whole.width() * (static_cast<double>(i) + 0.5) / static_cast<double>(size());
    }
    for (const double position : positions)
        labels.push_back(roundedText(isLog ? std::pow(10, position) : position, factor.levels.empty() ? 3 : 4));
}

double Scale::positionOf(const Value& value) const {
    if (isNamed) {
        const auto found = std::ranges::find(m_names, value);
        return found == m_names.end() ? missing : static_cast<double>(found - m_names.begin());
    }
    const double shown =
        std::holds_alternative<double>(value) ? std::get<double>(value) * shownUnit(unit).factor : missing;
    return isLog ? std::log10(shown) : shown;
}

double Scale::positionOf(const Row& row) const {
    if (key.empty())
        return 0;
    return positionOf(m_index < row.values.size() ? row.values[m_index] : Value(static_cast<double>(row.seed)));
}

std::size_t Scale::stepOf(const Row& row) const {
    const double position = positionOf(row);
    const auto after = std::lower_bound(positions.begin(), positions.end() - 1, position);
    return after - positions.begin() - (after != positions.begin() && position - after[-1] < *after - position ? 1 : 0);
}

std::string Scale::title() const {
    return key + (unit.empty() ? "" : ", " + shownUnit(unit).unit);
}

Summary summaryOf(const Sweep& sweep, const std::string& metric, Scale across, Scale up) {
    constexpr double mostDots = 3000;
    const ShownUnit shown = shownUnit(sweep.metricNames().unitOf(metric));
    Summary summary{metric, shown.unit, std::move(across), std::move(up)};
    summary.cells.resize(summary.across.size() * summary.up.size());
    const double kept = mostDots / static_cast<double>(sweep.planned);
    for (const auto& row : sweep.rows) {
        const double value = row->metric(metric) * shown.factor;
        const std::size_t series = summary.up.stepOf(*row);
        Summary::Cell& cell = summary.cells[series * summary.across.size() + summary.across.stepOf(*row)];
        cell.spread.add(value);
        ++cell.runs;
        cell.failed += row->passed() ? 0 : 1;
        const bool standsForCell = !cell.example || (cell.example->passed() && !row->passed());
        cell.example = standsForCell ? row : cell.example;
        if (std::fmod(static_cast<double>(row->number) * std::numbers::phi, 1) < kept ||
            (standsForCell && !row->passed()))
            summary.dots.push_back({summary.across.positionOf(*row), value, series, row});
    }
    return summary;
}

} // namespace shakedown::study
