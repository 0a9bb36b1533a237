#pragma once

#include "analysis/containment/reach.h"

namespace shakedown::containment {

/// Finds the minimum cut: the fewest links that separate the reached road from every exit. Returns, for each sample,
/// whether it is on the road's side. Of equal cuts, takes the one nearest the road.
std::vector<bool> roadSideOfCut(const Reach& reach, const std::stop_token& stop);

} // namespace shakedown::containment
