#pragma once

#include "core/run/source.h"
#include "sim/ground/site.h"

namespace shakedown::ground {

/// One place's row. A figure that could not be measured is missing.
struct Verdict {
    std::string name;
    std::optional<Finding> fault; ///< If it is not on its road.
    double wheelGap = missing;    ///< m, of the worst wheel at rest; under the capture is negative.
    std::string restsOn = "nothing";
    double restedAt = 0; ///< s
    double landingSpeed = missing;
    double driven = missing;    ///< m
    double onCapture = missing; ///< These two are shares of the drive.
    double overHalfG = missing;
    double roughness = missing; ///< g, as the root mean square of the worst second.
    double step = missing;      ///< m; the most that the floor jumps between the cells under the route.
    double overBackstop = missing;
    bool timedOut = false;
    bool lacksFloor = false; ///< Under its spawn.
};

/// By the scripted driver, for at most `steps`.
Verdict verdictOn(const Site& site, const Parameters& parameters, int rate, std::size_t steps);

/// The table `place`, the metrics over all of them, and a finding for each that is off its road.
void reportPlaces(const std::vector<Verdict>& verdicts, Sink& sink);

} // namespace shakedown::ground
