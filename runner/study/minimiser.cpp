#include "runner/study/minimiser.h"

#include <nlopt.h>

namespace shakedown::study {
namespace {

struct Descent {
    const std::function<std::optional<double>(const Numbers&)>& cost;
    std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> optimiser;
    std::exception_ptr thrown;
};

/// NLopt is C, so nothing may be thrown through it.
double costForNlopt(unsigned size, const double* point, double* /*gradient*/, void* data) {
    auto& descent = *static_cast<Descent*>(data);
    try {
        const Numbers shares(point, point + size);
        if (std::ranges::all_of(shares, [](double share) { return std::isfinite(share); }))
            if (const auto cost = descent.cost(shares))
                return *cost;
    } catch (...) {
        descent.thrown = std::current_exception();
    }
    nlopt_force_stop(descent.optimiser.get());
    return 0;
}

} // namespace

void minimise(Method method, Numbers start, double firstStep, std::size_t mostCalls,
              const std::function<std::optional<double>(const Numbers&)>& cost) {
    Descent descent{
        cost,
        {nlopt_create(method == Method::Smooth ? NLOPT_LN_BOBYQA : NLOPT_LN_SBPLX, static_cast<unsigned>(start.size())),
         nlopt_destroy}};
    nlopt_opt optimiser = descent.optimiser.get();
    nlopt_set_lower_bounds1(optimiser, 0);
    nlopt_set_upper_bounds1(optimiser, 1);
    nlopt_set_initial_step1(optimiser, firstStep);
    nlopt_set_xtol_abs1(optimiser, 2e-5);
    nlopt_set_maxeval(optimiser, static_cast<int>(std::max<std::size_t>(mostCalls, 1)));
    nlopt_set_min_objective(optimiser, costForNlopt, &descent);
    double least = 0;
    nlopt_optimize(optimiser, start.data(), &least);
    if (descent.thrown)
        std::rethrow_exception(descent.thrown);
}

} // namespace shakedown::study
