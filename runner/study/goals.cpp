#include "runner/study/goals.h"

#include "core/base/spelling.h"

#include <numbers>

namespace shakedown::study {
namespace {

constexpr double usualTolerance = 0.01;

std::string deviationName(const Goal& goal) {
    return "deviation of " + goal.name;
}

std::string noiseName(const Goal& goal) {
    return "noise of " + goal.name;
}

std::string rowsName(const Goal& goal) {
    return "rows of " + goal.name;
}

/// The factor from the log's unit to the run's unit. Refuses units that cannot be converted.
double unitFactor(const Goal& goal, const std::string& from, const std::string& to) {
    constexpr double degree = std::numbers::pi / 180;
    static const std::vector<std::map<std::string, double>> kinds{
        {{"m", 1}, {"km", 1000}, {"cm", 0.01}, {"mm", 0.001}, {"ft", 0.3048}, {"in", 0.0254}, {"mi", 1609.344}},
        {{"m/s", 1}, {"km/h", 1 / 3.6}, {"kph", 1 / 3.6}, {"kmh", 1 / 3.6}, {"mph", 0.44704}, {"ft/s", 0.3048}},
        {{"m/s²", 1}, {"m/s2", 1}, {"m/s^2", 1}, {"m/s/s", 1}, {"g", 9.80665}},
        {{"rad", 1}, {"deg", degree}, {"°", degree}},
        {{"rad/s", 1}, {"deg/s", degree}, {"°/s", degree}, {"rpm", 6 * degree}},
        {{"s", 1}, {"ms", 0.001}},
        {{"m/m", 1}, {"%", 0.01}}};
    if (from.empty() || to.empty() || lowered(from) == lowered(to))
        return 1;
    for (const auto& sizes : kinds)
        if (sizes.contains(lowered(from)) && sizes.contains(lowered(to)))
            return sizes.at(lowered(from)) / sizes.at(lowered(to));
    throw InputError(goal.location,
                     inQuotes(goal.name) + " is in " + to + " here, and in " + from + " in the log; convert the log");
}

/// Takes `~0.01` or `~2%` off the end of `text`.
double takeTolerance(std::string& text, const SourceLocation& location, bool& isShare) {
    const std::size_t mark = text.rfind('~');
    if (mark == std::string::npos)
        return missing;
    const std::string written(trimmed(text.substr(mark + 1)));
    text = trimmed(text.substr(0, mark));
    isShare = written.ends_with('%');
    const auto amount = parseNumber(trimmed(written.substr(0, written.size() - (isShare ? 1 : 0))));
    if (!amount || *amount < 0)
        throw InputError(location,
                         inQuotes(written) + " is not a valid tolerance; write a number, as in 1.24~0.01 or 1.24~2%");
    return isShare ? *amount / 100 : *amount;
}

/// Estimates the standard deviation of white noise in a smooth signal. Uses the median of the second differences, which
/// jumps do not affect.
double noiseIn(const Numbers& values) {
    constexpr double medianOfNormal = 0.6745;
    Numbers bends;
    for (std::size_t i = 2; i < values.size(); ++i)
        bends.push_back(std::abs(values[i] - 2 * values[i - 1] + values[i - 2]));
    if (bends.empty())
        return 0;
    std::ranges::nth_element(bends, bends.begin() + std::ssize(bends) / 2);
    return bends[bends.size() / 2] / medianOfNormal / std::sqrt(6.0);
}

/// Measures the RMS distance at the log's rows. A run that ends early holds its last value, so ending early cannot
/// improve the match.
void measureMatch(const Goal& goal, const Outcome& outcome, const Reference& log, std::vector<Metric>& metrics) {
    const Series ours = findSeries(outcome.run, goal.name);
    const Series theirs = findSeries(log.run, goal.name);
    if (!ours || !theirs)
        refuseUnknownName(goal.location, ours ? "channel in " + log.name + " named" : "channel", goal.name,
                          channelNamesOf(ours ? log.run : outcome.run), std::identity());
    const Scene& scene = outcome.setup->scene;
    const Rows rows = theirs.axis->rowsBetween(ours.axis->first() + scene.warmUp, scene.seconds);
    const double factor = unitFactor(goal, theirs.channel->info.unit, ours.channel->info.unit);
    Numbers logged;
    Spread spread;
    double squares = 0;
    for (std::size_t row = rows.first; row < rows.end; ++row) {
        const double value = theirs.channel->values[row] * factor;
        const double own =
            sampleAt(*ours.axis, ours.channel->values, std::min(theirs.axis->at(row), ours.axis->last()));
        if (!std::isfinite(value - own))
            continue;
        spread.add(logged.emplace_back(value));
        squares += (value - own) * (value - own);
    }
    const std::string& unit = ours.channel->info.unit;
    metrics.insert(metrics.end(), {{goal.metric, std::sqrt(squares / static_cast<double>(logged.size())), unit},
                                   {deviationName(goal), spread.deviation(), unit},
                                   {noiseName(goal), noiseIn(logged), unit},
                                   {rowsName(goal), static_cast<double>(logged.size())}});
}

void requireOverlap(const Goal& goal, double rows) {
    constexpr std::size_t least = 10;
    if (const auto count = static_cast<std::size_t>(std::fmax(rows, 0)); count < least)
        throw InputError(goal.location, "the log has " + counted(count, "value") + " of " + inQuotes(goal.name) +
                                            " while the run lasts, and a match needs " + std::to_string(least) +
                                            "; look at its clock, or align it by its start");
}

} // namespace

std::vector<Goal> goalsOf(const FitSettings& settings) {
    std::vector<Goal> goals;
    for (const FitTarget& target : settings.targets) {
        std::string text = target.text;
        bool isShare = false;
        const double tolerance = takeTolerance(text, target.location, isShare);
        const auto value = parseNumber(trimmed(text));
        if (!value)
            throw InputError(target.location, "the target of " + inQuotes(target.metric) + " must be a number, not " +
                                                  inQuotes(text) + "; write METRIC=VALUE");
        goals.push_back({target.metric, target.metric, "", *value, tolerance * (isShare ? std::abs(*value) : 1),
                         missing, false, target.location});
    }
    for (std::string name : settings.match) {
        bool isShare = false;
        const double tolerance = takeTolerance(name, settings.location, isShare);
        if (isShare)
            throw InputError(settings.location, "the tolerance of a match is in its channel's unit, as in speed~0.5");
        goals.push_back({name, "rms." + name, "", 0, tolerance, missing, true, settings.location});
    }
    if (goals.empty())
        throw InputError(settings.location,
                         "a fit needs something to aim at: a target for a metric, or a channel to match");
    for (const Goal& goal : goals)
        if (std::ranges::count(goals, goal.metric, &Goal::metric) > 1)
            throw InputError(goal.location, inQuotes(goal.name) + " is given as a goal twice; remove one");
    return goals;
}

Setup withLogOf(Setup setup, const FitSettings& settings) {
    if (!settings.log.empty() && settings.match.empty())
        throw InputError(settings.location, "a log needs a channel to match; name one");
    if (!settings.log.empty())
        setup.scene.compare.runs.push_back({settings.log, settings.location});
    if (!settings.match.empty() && setup.scene.compare.runs.empty())
        throw InputError(settings.location, "a match needs a log; name one, or list it under `compare` in the scene");
    return setup;
}

void Matches::measure(const Outcome& outcome, std::vector<Metric>& metrics) const {
    for (const Goal& goal : goals)
        if (goal.isMatch)
            measureMatch(goal, outcome, usesLastRun ? outcome.references.back() : outcome.references.front(), metrics);
}

void calibrate(std::vector<Goal>& goals, const std::vector<Row>& first) {
    for (Goal& goal : goals) {
        requireMetric(first, goal.metric, goal.location);
        for (const Row& row : first)
            goal.unit = goal.unit.empty() ? row.metricNames->unitOf(goal.metric) : goal.unit;
        const Spread seen = spreadOf(first, goal.metric);
        if (goal.isMatch)
            requireOverlap(goal, spreadOf(first, rowsName(goal)).most);

        double size = goal.isMatch ? spreadOf(first, deviationName(goal)).mean : std::abs(goal.target);
        size = size > 0 ? size : std::abs(seen.mean);
        size = size > 0 ? size : 1;
        goal.noise = goal.isMatch ? spreadOf(first, noiseName(goal)).mean : 0;
        goal.scale = goal.tolerance > 0 && !goal.isMatch ? goal.tolerance / usualTolerance : size;
        if (std::isnan(goal.tolerance)) // However noisy the log, a flat line must not match it.
            goal.tolerance = goal.isMatch ? std::min(1.25 * goal.noise + 5 * usualTolerance * size, size / 2)
                                          : usualTolerance * size;
    }
}

} // namespace shakedown::study
