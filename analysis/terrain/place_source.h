#pragma once

#include "analysis/terrain/ground_map.h"
#include "core/run/source.h"

namespace shakedown::terrain {

/// The tunables that choose what is shown: a place by its number from 1, and a section as two horizontal points.
constexpr auto shownPlaceKey = "view.place";
constexpr auto sectionKey = "view.section";

/// A source that bakes scanned places.
class PlaceSource : public Source {
public:
    /// The capture and the floors of the place that is shown. Both throw on bad input.
    [[nodiscard]] virtual std::shared_ptr<const Capture> capture(const RunRequest& request) const = 0;
    [[nodiscard]] virtual Floors floors(const RunRequest& request) const = 0;
};

} // namespace shakedown::terrain
