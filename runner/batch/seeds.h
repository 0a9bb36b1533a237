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

/// Several seeds as one outcome: each metric is its mean, a check passes only on every seed, and the findings are
/// those of the first seed that fails, or else of the first.
struct SeedSummary {
    Outcome outcome;
    std::size_t seeds = 1;
    std::vector<MetricSpread> spreads; ///< Empty for one seed.
};

/// `seeds 4, 17, 52`, with at most twenty listed.
std::string seedsText(std::span<const std::uint64_t> seeds);

/// Runs `count` seeds upward from the setup's own.
SeedSummary runSeeds(const Setup& setup, std::size_t count, int jobs, const Progress& progress = {});

} // namespace shakedown
