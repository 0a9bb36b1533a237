#include "runner/study/sweep_plan.h"

#include "core/base/hash.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace shakedown::study {
namespace {

constexpr std::size_t usualLevels = 11;

/// The root of x^(d+1) = x + 1, with no libm, so that every machine takes the same points.
double harmoniousNumber(std::size_t dimensions) {
    double x = 1 + 1 / static_cast<double>(dimensions);
    for (int step = 0; step < 12; ++step) {
        double power = 1;
        for (std::size_t i = 0; i < dimensions; ++i)
            power *= x;
        x -= (power * x - x - 1) / (static_cast<double>(dimensions + 1) * power - 1);
    }
    return x;
}

} // namespace

Numbers quasiRandomPoint(std::size_t index, std::size_t dimensions) {
    Numbers point(dimensions);
    const double root = dimensions == 0 ? 1 : harmoniousNumber(dimensions);
    double stride = 1;
    for (double& share : point) {
        share = 0.5 + (stride /= root) * static_cast<double>(index);
        share -= std::floor(share);
    }
    return point;
}

SweepPlan::SweepPlan(const Setup& setup, const SweepSettings& settings) : m_isSample(settings.sample > 0) {
    if (settings.vary.size() > limits::sweepKeys)
        throw InputError(settings.location, "a sweep varies at most " + counted(limits::sweepKeys, "key"));
    m_factors = factorsOf(setup, settings.vary);
    takeSeeds(setup, settings);
    m_keys = keysOf(m_factors);
    if (m_isSample && m_factors.empty())
        throw InputError(settings.location, "a sample needs something to vary");

    auto runs = static_cast<double>(m_seeds.size()) * static_cast<double>(std::max<std::size_t>(settings.sample, 1));
    Texts sizes = m_isSample ? Texts{counted(settings.sample, "point")} : Texts();
    for (Factor& factor : m_factors) {
        if (m_isSample)
            continue;
        factor.levels = factor.levelsOr(usualLevels);
        runs *= static_cast<double>(factor.levels.size());
        sizes.push_back(std::to_string(factor.levels.size()));
    }
    if (runs > limits::sweepRuns)
        throw InputError(settings.location,
                         "this sweep has " + (runs < 1e15 ? fixedText(runs, 0) : roundedText(runs)) + " runs (" +
                             joined(sizes, " × ") + " × " + counted(m_seeds.size(), "seed") + "), and the limit is " +
                             std::to_string(limits::sweepRuns) + "; take fewer values or seeds, or a sample");
    m_points = static_cast<std::size_t>(runs) / m_seeds.size();
}

void SweepPlan::takeSeeds(const Setup& setup, const SweepSettings& settings) {
    const auto listed =
        setup.tuning.find(seedKey) ? m_factors.end() : std::ranges::find(m_factors, seedKey, &Factor::key);
    if (listed == m_factors.end()) {
        for (std::size_t i = 0; i < settings.seeds; ++i)
            m_seeds.push_back(setup.scene.seed + i);
        return;
    }
    if (settings.seeds > 1)
        throw InputError(listed->location, "the seeds are both listed and counted; keep one of the two");
    const double every = listed->range ? std::abs(listed->range->width()) + 1 : 0;
    if (listed->levels.empty() && every > limits::sweepRuns)
        throw InputError(listed->location, "these are " + exactText(every) + " seeds, and a sweep has at most " +
                                               counted(limits::sweepRuns, "run"));
    for (const Value& seed : listed->levelsOr(static_cast<std::size_t>(every)))
        m_seeds.push_back(static_cast<std::uint64_t>(std::get<double>(seed)));
    m_factors.erase(listed);
}

Case SweepPlan::caseAt(std::size_t position) const {
    Case chosen{m_keys, std::vector<Value>(m_factors.size()), m_seeds[position % m_seeds.size()]};
    std::size_t point = position / m_seeds.size();
    const Numbers shares = m_isSample ? quasiRandomPoint(point, m_factors.size()) : Numbers();
    for (std::size_t i = m_factors.size(); i-- > 0;) {
        const Factor& factor = m_factors[i];
        const std::size_t count = factor.levels.size();
        if (!m_isSample)
            chosen.values[i] = factor.levels[std::exchange(point, point / count) % count];
        else if (count == 0)
            chosen.values[i] = factor.at(shares[i], std::min(1e-4, 0.1 / static_cast<double>(m_points)));
        else
            chosen.values[i] = factor.levels[static_cast<std::size_t>(shares[i] * static_cast<double>(count)) % count];
    }
    return chosen;
}

std::string SweepPlan::digest() const {
    Hash hash;
    hash.addWord(m_isSample ? m_points : 0);
    for (const std::uint64_t seed : m_seeds)
        hash.addWord(seed);
    for (const Factor& factor : m_factors) {
        hash.add(factor.key + (factor.isLog ? " log " : " ") +
                 (factor.levels.empty() ? valueText(Numbers{factor.range->low, factor.range->high}) : ""));
        for (const Value& level : factor.levels)
            hash.add(valueText(level));
    }
    return hash.text();
}

} // namespace shakedown::study
