#pragma once

#include "core/base/value.h"

#include <functional>

// Minimises a function over the unit cube, with NLopt.
namespace shakedown::study {

enum class Method {
    Smooth, ///< BOBYQA, which models the cost as a quadratic. It takes the fewest tries.
    Rough   ///< Subplex, which only compares costs, so steps and cliffs do not mislead it.
};

/// Calls `cost` until it returns none, the steps become tiny, or it has been called `mostCalls` times. The caller must
/// keep the best point. An exception from `cost` is rethrown.
void minimise(Method method, Numbers start, double firstStep, std::size_t mostCalls,
              const std::function<std::optional<double>(const Numbers&)>& cost);

} // namespace shakedown::study
