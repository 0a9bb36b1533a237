#pragma once

#include "analysis/terrain/ground_map.h"
#include "core/run/source.h"

namespace shakedown::terrain {

/// The tunables that choose what is shown: a place by its number from 1, and a section as two points on the level.
constexpr auto shownPlaceKey = "view.place";
constexpr auto sectionKey = "view.section";

/// A source that bakes scanned places.
class PlaceSource : public Source {
public:
    /// Of the place that is shown. Each throws what it refuses.
    [[nodiscard]] virtual std::shared_ptr<const Capture> capture(const RunRequest& request) const = 0;
    [[nodiscard]] virtual Floors floors(const RunRequest& request) const = 0;
};

} // namespace shakedown::terrain
