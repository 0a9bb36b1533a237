#pragma once

#include "core/base/value.h"

#include <functional>

// NLopt, over the unit cube.
namespace shakedown::study {

enum class Method {
    Smooth, ///< BOBYQA, which models the cost as a quadratic. It takes the fewest tries.
    Rough   ///< Subplex, which only compares costs, so steps and cliffs do not mislead it.
};

/// Calls `cost` until it gives none, the steps have shrunk away, or it has been called `mostCalls` times. The caller
/// keeps the best that it has seen. What `cost` throws is thrown on.
void minimise(Method method, Numbers start, double firstStep, std::size_t mostCalls,
              const std::function<std::optional<double>(const Numbers&)>& cost);

} // namespace shakedown::study
