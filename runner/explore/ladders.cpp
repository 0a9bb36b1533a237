#include "runner/explore/ladders.h"

#include "core/base/text.h"
#include "core/log/headings.h"
#include "runner/sources/browser/page_simulation.h"

namespace shakedown::explore {
namespace {

constexpr double rungRatio = 1.1;
constexpr double largestRatio = 32;
constexpr int mostDeclared = 120;
constexpr int mostInline = 24;

double twoDigitsOf(double value) {
    return value == 0 ? 0 : snapped(value, withoutNoise(std::pow(10.0, std::floor(std::log10(std::abs(value))) - 1)));
}

bool hasRange(const Tunable& about) {
    return !about.inferred && about.slider.width() > 0 && std::isfinite(about.slider.width());
}

/// Source code has no type for a whole number, so only its name tells.
bool isCount(const Tunable& about) {
    static const Texts words{"count",  "num",   "number",   "n",    "iterations",
                             "passes", "steps", "substeps", "rows", "columns"};
    const Texts named = wordsOfName(about.key);
    return about.type == Tunable::Type::Integer || std::ranges::find_first_of(named, words) != named.end();
}

/// `way` is 1 for up, and −1 for down. A constant with no stated range keeps its sign.
Numbers valuesFrom(double value, const Tunable& about, int way) {
    Numbers values;
    if (hasRange(about)) {
        const double step = niceCeiling(about.slider.width() / 150);
        const auto count = static_cast<int>(about.slider.width() / step);
        for (int i = 0; i <= count; ++i)
            values.push_back(snapped(way > 0 ? about.slider.low + i * step : about.slider.high - i * step, step));
    } else if (value == 0) {
        for (int i = 0; way > 0 && i < 36; ++i) // From 0.01 to 100, as nothing tells its unit.
            values.push_back(twoDigitsOf(0.01 * std::pow(1.3, i)));
    } else {
        for (int i = 1; std::pow(rungRatio, i) < largestRatio; ++i)
            values.push_back(twoDigitsOf(value * std::pow(rungRatio, value > 0 ? i * way : -i * way)));
    }
    for (double& each : values)
        each = isCount(about) ? std::round(each) : each;
    std::erase_if(values, [&](double each) { return (each - value) * way <= 0 || !about.limits.contains(each); });
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

bool isNamedIn(const std::string& text, const std::string& key) {
    return std::ranges::any_of(split(text, ' '), [&](std::string word) {
        word.erase(std::min(word.find_last_not_of(".,;:`'") + 1, word.size()));
        return word == key || word == "`" + key;
    });
}

} // namespace

std::vector<std::size_t> Ladder::samples() const {
    std::vector<std::size_t> samples;
    for (const double share : {0.12, 0.4, 0.72, 1.0})
        if (const auto rung = static_cast<std::size_t>(share * static_cast<double>(rungs.size() - 1));
            samples.empty() || rung > samples.back())
            samples.push_back(rung);
    return samples;
}

std::vector<Ladder> laddersFor(const Setup& setup, const Finding& finding) {
    const auto isLinked = [&](const Setting* it) { return std::ranges::count(finding.constants, it->about.key) > 0; };
    const auto isAdvised = [&](const Setting* it) { return isNamedIn(finding.remedy, it->about.key); };
    std::vector<const Setting*> settings;
    for (const Setting& setting : setup.tuning.settings())
        if (const std::string& key = setting.about.key;
            (std::holds_alternative<double>(setting.value) || std::holds_alternative<bool>(setting.value)) &&
            key != game::displayRateKey && setup.source->reads(key) &&
            std::ranges::count(setup.unusedTunables, key) == 0)
            settings.push_back(&setting);
    std::ranges::stable_sort(settings, std::greater(), [&](const Setting* it) {
        return std::tuple(isAdvised(it), isLinked(it), !it->isInline, it->relevance);
    });
    std::vector<Ladder> ladders;
    std::array<int, 2> room{mostDeclared, mostInline};
    for (const Setting* setting : settings) {
        Ladder ladder{setting->about.key, {}, isAdvised(setting), setting->isInline && !isLinked(setting)};
        if (room.at(ladder.isInline ? 1 : 0)-- <= 0)
            continue;
        for (const int way : {1, -1}) {
            ladder.rungs.clear();
            if (const bool* isOn = std::get_if<bool>(&setting->value); isOn && way > 0)
                ladder.rungs.emplace_back(!*isOn);
            else if (!isOn)
                std::ranges::copy(valuesFrom(std::get<double>(setting->value), setting->about, way),
                                  std::back_inserter(ladder.rungs));
            if (!ladder.rungs.empty())
                ladders.push_back(ladder);
        }
    }
    return ladders;
}

double sizeOfChange(const Setting& setting, const Value& value) {
    const double* from = std::get_if<double>(&setting.value);
    if (!from)
        return 0.5;
    const double to = std::get<double>(value);
    if (hasRange(setting.about))
        return std::min(3 * std::abs(to - *from) / setting.about.slider.width(), 3.0);
    return *from * to > 0 ? std::abs(std::log(to / *from)) : 1;
}

} // namespace shakedown::explore
