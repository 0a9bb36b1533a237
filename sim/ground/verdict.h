#pragma once

#include "core/run/simulation.h"
#include "sim/ground/site.h"

namespace shakedown::ground {

/// The results for one place: a row of the `place` table. A value that could not be measured is `missing`.
struct Verdict {
    std::string name;
    std::optional<Finding> fault; ///< Set if the car does not rest on the captured road.
    double wheelGap = missing;    ///< Gap of the worst wheel at rest, in metres; negative under the capture.
    std::string restsOn = "nothing";
    double restedAt = 0; ///< Time at which the car came to rest, in seconds.
    double landingSpeed = missing;
    double driven = missing;    ///< Distance driven, in metres.
    double onCapture = missing; ///< Fraction of the drive with every wheel within the gap limit.
    double overHalfG = missing;
    double roughness = missing; ///< Root mean square of vertical acceleration in the worst second, in g.
    double step = missing;      ///< Largest jump in floor height between cells along the route, in metres.
    double overBackstop = missing;
    bool timedOut = false;
    bool lacksFloor = false; ///< True if there is no floor under the spawn.
};

/// Spawns a car at the site, lets the scripted driver drive, and measures the result. Takes at most `steps` steps.
Verdict verdictOn(const Site& site, const Parameters& parameters, int rate, std::size_t steps);

/// Reports the `place` table, the metrics over all places, and a finding for each place that has a fault.
void reportPlaces(const std::vector<Verdict>& verdicts, Sink& sink);

} // namespace shakedown::ground
