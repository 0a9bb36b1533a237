#pragma once

#include "analysis/containment/reach.h"

namespace shakedown::containment {

/// A link by which the car leaves the inside.
struct Crossing {
    SampleId from = 0;
    int heading = 0;
};

/// A connected area of ground.
struct Patch {
    std::vector<SampleId> samples;
    double area = 0; ///< m²
    SampleId middle = 0;
    glm::vec3 at{}; ///< The patch's centre if that lies on the patch, or else the position of `middle`.
};

/// The reached ground, divided into regions. Each region is also marked in the samples' flags.
struct Regions {
    SampleId home = 0; ///< The start, or a substitute if the start is past a leak or on a small platform.
    std::vector<SampleId> inside;
    std::vector<Crossing> crossings;
    std::vector<Patch> traps; ///< The largest first, as are the annexes.
    std::vector<Patch> annexes;
    std::vector<SampleId> allowed;
};

Regions regionsOf(Reach& reach, SampleId start, const std::stop_token& stop);

/// Ground beside, over or under the allowed region that no car reaches, and that is not just the world beyond.
std::vector<Patch> annexesOf(Ground& ground, const std::vector<SampleId>& allowed);

/// Returns `patch` with `middle` and `at` set, from the sample nearest its centre.
Patch withMiddle(Patch patch, const Ground& ground);

} // namespace shakedown::containment
