#pragma once

#include "analysis/containment/reach.h"

namespace shakedown::containment {

/// For each sample, whether it is on the road's side of the fewest links that part the reached road from every exit.
/// Of equal cuts, it is the one nearest the road.
std::vector<bool> roadSideOfCut(const Reach& reach, const std::stop_token& stop);

} // namespace shakedown::containment
