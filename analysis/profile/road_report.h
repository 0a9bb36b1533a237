#pragma once

#include "analysis/profile/creases.h"
#include "analysis/profile/stall.h"
#include "core/run/simulation.h"

namespace shakedown {

/// What to ask of a road's profile.
struct RoadQuestions {
    StartRule onTarmac; ///< This rule or `onGrass` may be empty, and that surface is then not tested.
    StartRule onGrass;
    std::span<const GradeStep> steps; ///< The road before any smoothing, which would hide its creases.
    double leastCrease = 0;
    /// Returns advice on keeping the road steeper than `threshold`, which is a percentage.
    std::function<std::string(const std::string& threshold)> stallRemedy;
    std::string creaseRemedy;
};

/// Sends `profile`, which needs a `grade` channel, to `sink` with its stall bands and creases: as marks on it,
/// metrics, tables and findings.
void reportRoad(Profile profile, const RoadQuestions& questions, Sink& sink);

} // namespace shakedown
