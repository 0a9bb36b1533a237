#include "analysis/profile/creases.h"

#include <algorithm>
#include <cmath>

namespace shakedown {
namespace {

constexpr std::size_t neighbours = 8; // On each side.
constexpr double neighbourhood = 50;  // m on each side.
constexpr double standsOut = 6;       // Times the neighbours' median jump.
constexpr double oneCrease = 5;       // m: sampling can split a jump between two points this close.

double jumpInto(std::span<const GradeStep> steps, std::size_t i) {
    return steps[i].grade - steps[i - 1].grade;
}

double usualJumpNear(std::span<const GradeStep> steps, std::size_t i) {
    std::vector<double> jumps;
    for (std::size_t j = std::max(i, neighbours + 1) - neighbours; j < std::min(i + neighbours + 1, steps.size()); ++j)
        if (j != i && std::abs(steps[j].from - steps[i].from) <= neighbourhood)
            jumps.push_back(std::abs(jumpInto(steps, j)));
    if (jumps.size() < 3) // So few points mean a sketched road, not a noisy survey.
        return 0;
    const auto median = jumps.begin() + static_cast<std::ptrdiff_t>(jumps.size() / 2);
    std::nth_element(jumps.begin(), median, jumps.end());
    return *median;
}

} // namespace

std::vector<Crease> findCreases(std::span<const GradeStep> steps, double least) {
    std::vector<Crease> creases;
    for (std::size_t i = 1; i < steps.size(); ++i) {
        const double jump = jumpInto(steps, i);
        if (!(std::abs(jump) >= least / 2) || std::abs(jump) < standsOut * usualJumpNear(steps, i))
            continue;
        Crease* last = creases.empty() ? nullptr : &creases.back();
        if (last && last->jump * jump > 0 && steps[i].from - last->at <= oneCrease)
            *last = {std::abs(jump) > std::abs(last->jump) ? steps[i].from : last->at, last->jump + jump};
        else
            creases.push_back({steps[i].from, jump});
    }
    std::erase_if(creases, [&](const Crease& crease) { return std::abs(crease.jump) < least; });
    return creases;
}

} // namespace shakedown
