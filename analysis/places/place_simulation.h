#pragma once

#include "analysis/places/scans.h"
#include "analysis/places/view.h"

namespace shakedown::places {

/// A simulation that runs in scanned places.
class PlaceSimulation : public Simulation {
public:
    /// The capture and the floors of the place that is shown. Both throw on bad input.
    [[nodiscard]] virtual std::shared_ptr<const Capture> capture(const RunRequest& request) const = 0;
    [[nodiscard]] virtual terrain::Floors floors(const RunRequest& request) const = 0;
};

} // namespace shakedown::places
