#pragma once

#include "core/base/parallel.h"
#include "runner/evaluate/outcome.h"

namespace shakedown {

struct MetricSpread {
    std::string name;
    double deviation = missing;
    double least = missing;
    double greatest = missing;
};

/// Several seeds as one outcome. Each metric is the mean, and a check must pass on every seed. The findings come from
/// the first seed that fails, or else from the first seed.
struct SeedSummary {
    Outcome outcome;
    std::size_t seeds = 1;
    std::vector<MetricSpread> spreads; ///< Empty for one seed.
};

/// Text such as `seeds 4, 17, 52`. Lists at most twenty.
std::string seedsText(std::span<const std::uint64_t> seeds);

/// Runs `count` consecutive seeds, starting at the setup's seed.
SeedSummary runSeeds(const Setup& setup, std::size_t count, int jobs, const Progress& progress = {});

} // namespace shakedown
