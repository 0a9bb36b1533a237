#include "runner/study/factor.h"

#include "core/base/limits.h"
#include "core/base/spelling.h"
#include "core/base/text.h"

namespace shakedown::study {
namespace {

/// Splits `text` at the commas that are outside brackets.
Texts itemsIn(const std::string& text) {
    Texts items(1);
    int depth = 0;
    for (const char c : text) {
        depth += (c == '[' ? 1 : 0) - (c == ']' ? 1 : 0);
        if (c == ',' && depth == 0)
            items.emplace_back();
        else
            items.back() += c;
    }
    return items;
}

void describeOwn(const Setup& setup, Factor& factor) {
    if (factor.key == seedKey) {
        factor.about = {.key = seedKey, .type = Tunable::Type::Integer, .limits = {0, 0x1p53}, .slider = {0, 10}};
        factor.present = static_cast<double>(setup.scene.seed);
        return;
    }
    factor.about = {.key = presetKey, .type = Tunable::Type::Choice, .choices = {noPreset}};
    for (const Preset& preset : setup.scene.presets)
        if (preset.name != noPreset)
            factor.about.choices.push_back(preset.name);
    factor.present = setup.preset.empty() ? noPreset : setup.preset;
}

void describe(const Setup& setup, Factor& factor) {
    const std::string key = setup.declared.keys.contains(factor.key) ? setup.declared.keys.at(factor.key) : factor.key;
    if (const Setting* setting = setup.tuning.find(key)) {
        factor.about = setting->about;
        factor.present = setting->value;
        return;
    }
    if (key == presetKey || key == seedKey)
        return describeOwn(setup, factor);

    const Setting& list = setup.tuning.at(setup.tuning.parseAssignment(key + "=0", factor.location).key);
    const auto* items = std::get_if<Numbers>(&list.value);
    const auto index = parseNumber(key.substr(key.rfind('.') + 1));
    if (!items || !index)
        throw InputError(factor.location,
                         inQuotes(key) + " cannot be varied; give the whole list, as in [a, b],[c, d]");
    const double present = items->at(static_cast<std::size_t>(*index));
    const double reach = present == 0 ? 1 : std::abs(present);
    factor.present = present;
    factor.about = {
        .key = key,
        .limits = list.about.limits,
        .slider = {std::max(present - reach, list.about.limits.low), std::min(present + reach, list.about.limits.high)},
        .unit = list.about.unit};
}

Value allowed(const Factor& factor, std::string_view text) {
    Value value = typedValue(factor.about, trimmed(text));
    if (const auto* name = std::get_if<std::string>(&value);
        name && !factor.about.choices.empty() && std::ranges::count(factor.about.choices, *name) == 0)
        refuseUnknownName(factor.location, factor.key, *name, factor.about.choices, std::identity());
    if (const auto objection = objectionTo(factor.about, value))
        throw InputError(factor.location, *objection);
    if (const auto* number = std::get_if<double>(&value); number && !std::isfinite(*number))
        throw InputError(factor.location, "the values of " + inQuotes(factor.key) + " must be finite");
    return value;
}

void readRange(const std::string& text, Factor& factor) {
    Texts words = split(text, ':');
    factor.isLog = std::erase_if(words, [](const std::string& word) { return trimmed(word) == "log"; }) > 0;
    const double count = words.size() == 3 ? parseNumber(trimmed(words[2])).value_or(0) : 2;
    if (words.size() < 2 || words.size() > 3 || count < 1 || count != std::floor(count))
        throw InputError(factor.location, inQuotes(text) + " is not a valid range for " + inQuotes(factor.key) +
                                              "; write FROM:TO or FROM:TO:COUNT, and add :log for even ratios");
    factor.range = {std::get<double>(allowed(factor, words[0])), std::get<double>(allowed(factor, words[1]))};
    if (!std::isfinite(factor.range->width()))
        throw InputError(factor.location, "the range of " + inQuotes(factor.key) + " is too wide");
    if (factor.isLog && !(factor.range->low * factor.range->high > 0))
        throw InputError(factor.location,
                         "a log range cannot reach or cross 0; change the ends of " + inQuotes(factor.key));
    if (count > limits::sweepRuns)
        throw InputError(factor.location, inQuotes(factor.key) + " alone makes " + exactText(count) +
                                              " runs, and a sweep has at most " + std::to_string(limits::sweepRuns));
    if (words.size() == 3)
        factor.levels = factor.levelsOr(static_cast<std::size_t>(count));
}

void takeWhole(Factor& factor) {
    if (factor.isNumber())
        factor.range = factor.about.slider;
    else if (factor.about.type == Tunable::Type::Switch)
        factor.levels = {false, true};
    else if (factor.about.type == Tunable::Type::Choice)
        factor.levels.assign(factor.about.choices.begin(), factor.about.choices.end());
    else
        throw InputError(factor.location, inQuotes(factor.key) + " has no slider; list its values, as in KEY=A,B,C");
}

Factor factorOf(const Setup& setup, const Variation& variation) {
    Factor factor{.key = variation.key, .location = variation.location};
    describe(setup, factor);
    if (variation.text.empty() && variation.listed.empty())
        takeWhole(factor);
    else if (factor.isNumber() && variation.text.find(':') != std::string::npos)
        readRange(variation.text, factor);
    else
        for (const std::string& item : variation.listed.empty() ? itemsIn(variation.text) : variation.listed)
            factor.levels.push_back(allowed(factor, item));
    return factor;
}

} // namespace

double Factor::at(double share, double fineness) const {
    const auto [from, to] = *range;
    if (share <= 0 || share >= 1 || from == to)
        return share <= 0 ? from : to;
    const double exact = isLog ? from * std::pow(to / from, share) : from + (to - from) * share;
    const double reach = isLog ? std::abs(exact) * std::min(std::abs(std::log(to / from)), 1.0) : std::abs(to - from);
    const double grain = withoutNoise(std::pow(10, std::floor(std::log10(reach * fineness))));
    const double value = about.type == Tunable::Type::Integer ? std::round(exact) : snapped(exact, grain);
    return std::clamp(value, std::min(from, to), std::max(from, to)) + 0.0;
}

double Factor::shareOf(double value) const {
    const auto [from, to] = *range;
    value = std::clamp(value, std::min(from, to), std::max(from, to));
    return isLog ? std::log(value / from) / std::log(to / from) : (value - from) / (to - from);
}

std::vector<Value> Factor::levelsOr(std::size_t count) const {
    std::vector<Value> all = levels;
    for (std::size_t i = 0; levels.empty() && i < count; ++i) {
        const double gaps = std::max(static_cast<double>(count) - 1, 1.0);
        const Value value = at(static_cast<double>(i) / gaps, std::min(isLog ? 1e-5 : 1e-9, 0.01 / gaps));
        if (all.empty() || all.back() != value) // An integer range may have fewer values than `count`.
            all.push_back(value);
    }
    return all;
}

void requireStudiable(const Setup& setup) {
    if (setup.traits().isLive)
        throw InputError({setup.opening.file},
                         setup.overrides.link.listens
                             ? "a linked game runs once, in real time; stop listening to run it many times"
                             : "a page runs once, in real time; name its module under `game:` to run it "
                               "many times");
    if (!setup.simulation())
        throw InputError({setup.opening.file},
                         "there is nothing here to simulate again; name a scene with `simulation:` or `game:`");
}

std::vector<Factor> factorsOf(const Setup& setup, const std::vector<Variation>& vary) {
    requireStudiable(setup);
    std::vector<Factor> factors;
    for (const Variation& variation : vary) {
        Factor factor = factorOf(setup, variation);
        if (std::ranges::any_of(factors, [&](const Factor& other) {
                const std::string ours = factor.about.key + ".";
                const std::string theirs = other.about.key + "."; // One key may be an item of the other's list.
                return ours.starts_with(theirs) || theirs.starts_with(ours);
            }))
            throw InputError(variation.location, inQuotes(variation.key) + " is varied twice; remove one");
        factors.push_back(std::move(factor));
    }
    return factors;
}

std::vector<Factor> rangesOf(const Setup& setup, const std::vector<Variation>& vary, const std::string& purpose) {
    std::vector<Factor> factors = factorsOf(setup, vary);
    for (Factor& factor : factors) {
        if (!factor.range || factor.range->width() == 0 || (factor.key == seedKey && !setup.tuning.find(seedKey)))
            throw InputError(factor.location, purpose +
                                                  " needs a tunable that is a number, and a range for it, as in "
                                                  "KEY=FROM:TO; " +
                                                  inQuotes(factor.key) + " has none");
        if (factor.range->width() < 0)
            std::swap(factor.range->low, factor.range->high);
    }
    return factors;
}

std::vector<Variation> everyTunableOf(const Setup& setup, bool choicesToo) {
    using enum Tunable::Type;
    std::vector<Variation> vary;
    for (const Setting& setting : setup.tuning.settings()) {
        const Tunable& about = setting.about;
        const bool slides = (about.type == Number || about.type == Integer) && about.slider.width() > 0 &&
                            std::isfinite(about.slider.width());
        if ((slides || (choicesToo && (about.type == Switch || about.type == Choice))) &&
            std::ranges::count(setup.unusedTunables, about.key) == 0)
            vary.push_back({.key = about.key, .location = {setup.opening.file}});
    }
    return vary;
}

std::string shownText(const Value& value, const std::string& unit) {
    return std::holds_alternative<double>(value) ? quantityText(std::get<double>(value), unit) : valueText(value);
}

} // namespace shakedown::study
