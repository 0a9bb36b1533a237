#pragma once

#include "core/mesh/roles.h"

namespace shakedown::testing {

/// 70 m square, with open edges and a level middle at the origin. It has hills, terraces, boulders, pits and holes,
/// and many of them lie close to the car's limits of slope, step and width.
TrackInput roughTerrain(std::uint64_t seed);

/// What became of one seal.
struct SealTrial {
    Texts faults;        ///< A line for each start that found a leak or a trap.
    double roadKept = 1; ///< The sealed file's `road_area`, over that of the mesh as drawn.
    double areaKept = 1; ///< The same for `allowed_area`.
};

/// Seals `track`, and audits the sealed file from that many random starts inside the seal. For each, the mesh is
/// turned and shifted at random.
SealTrial trySeal(const TrackInput& track, int starts, std::uint64_t seed);

} // namespace shakedown::testing
