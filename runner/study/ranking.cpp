#include "runner/study/ranking.h"

#include "core/base/limits.h"
#include "core/base/text.h"

namespace shakedown::study {
namespace {

constexpr std::size_t rankLevels = 5;

/// The values to try. They include the present value, as a slider's even steps may all be far from it.
std::vector<Value> levelsToRank(const Factor& factor) {
    std::vector<Value> levels = factor.levelsOr(rankLevels);
    if (factor.levels.empty() && factor.range->contains(std::get<double>(factor.present)) &&
        std::ranges::count(levels, factor.present) == 0)
        levels.insert(std::ranges::upper_bound(levels, factor.present), factor.present);
    return levels;
}

Effect effectOf(const Factor& factor, const std::vector<std::vector<Row>>& levels, const std::string& metric) {
    Effect effect{factor.key, factor.about.unit, levels.front().front().values[0], levels.back().front().values[0]};
    Numbers means;
    for (const std::vector<Row>& seeds : levels) {
        const Spread spread = spreadOf(seeds, metric);
        effect.gaps += spread.count < seeds.size() ? 1 : 0;
        if (spread.count == 0)
            continue;
        if (means.empty() || spread.mean < effect.least) {
            effect.least = spread.mean;
            effect.leastAt = seeds.front().values[0];
        }
        if (means.empty() || spread.mean > effect.most) {
            effect.most = spread.mean;
            effect.mostAt = seeds.front().values[0];
        }
        means.push_back(spread.mean);
    }
    effect.direction =
        (std::ranges::is_sorted(means) ? 1 : 0) - (std::ranges::is_sorted(means, std::greater()) ? 1 : 0);
    return effect;
}

} // namespace

double Ranking::floor() const {
    double scale = std::isnan(present.mean) ? 0 : std::abs(present.mean);
    for (const Effect& effect : effects)
        scale = std::fmax(scale, effect.size());
    return threshold * scale;
}

bool Ranking::isIdle(const Effect& effect) const {
    return effect.gaps == 0 && (effect.size() < floor() || effect.size() == 0);
}

std::vector<Finding> Ranking::findings() const {
    std::vector<Finding> all;
    for (const Effect& effect : effects)
        if (isIdle(effect))
            all.push_back(
                {"no_effect", Severity::Warning,
                 effect.key + ", from " + shownText(effect.from, effect.unit) + " to " +
                     shownText(effect.to, effect.unit) +
                     (effect.size() == 0 ? ", does not move " + metric
                                         : ", moves " + metric + " by only " + quantityText(effect.size(), unit)),
                 "An effect under " + quantityText(floor(), unit) + " counts as none. Tuning such a constant for " +
                     metric + " wastes time.",
                 "If the constant should matter, something cancels it or it is never read; see the run's findings."});
    return all;
}

Ranking rankTunables(const Setup& setup, const RankRequest& request, const Options& options,
                     const std::function<void(const Ranking&)>& onProgress) {
    const std::vector<Factor> factors = factorsOf(setup, request.vary);
    std::size_t runs = 0;
    for (const Factor& factor : factors) {
        if (factor.key == seedKey && !setup.tuning.find(seedKey))
            throw InputError(factor.location, "the seed is not a tunable; give a number of seeds to see their spread");
        runs += levelsToRank(factor).size() * request.seeds;
    }
    if (runs > limits::sweepRuns)
        throw InputError(request.location, "this ranking takes " + counted(runs, "run") + ", and the limit is " +
                                               std::to_string(limits::sweepRuns) + "; take fewer tunables or seeds");

    CaseRunner runner(setup, options);
    Ranking ranking{.metric = request.metric, .threshold = request.threshold, .planned = factors.size()};
    for (const std::vector<Row>& seeds : runner.run({{.seed = setup.scene.seed}}, request.seeds)) {
        requireMetric(seeds, request.metric, request.location);
        ranking.present = spreadOf(seeds, request.metric);
        ranking.unit = seeds.front().metricNames->unitOf(request.metric);
    }
    for (const Factor& factor : factors) {
        std::vector<Case> cases;
        for (const auto keys = keysOf({factor}); const Value& level : levelsToRank(factor))
            cases.push_back({keys, {level}, setup.scene.seed});
        const std::vector<std::vector<Row>> levels = runner.run(cases, request.seeds);
        if (levels.empty())
            break;
        ranking.effects.push_back(effectOf(factor, levels, request.metric));
        std::ranges::stable_sort(ranking.effects, std::greater(),
                                 [](const Effect& effect) { return std::fmax(effect.size(), -1.0); });
        onProgress(ranking);
    }
    return ranking;
}

} // namespace shakedown::study
