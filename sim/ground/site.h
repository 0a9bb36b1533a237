#pragma once

#include "analysis/driving/lap.h"
#include "analysis/terrain/ground_map.h"
#include "core/base/lru_cache.h"
#include "core/capture/site_settings.h"
#include "sim/ground/parameters.h"

namespace shakedown::ground {

/// A place, baked and ready for a car.
struct Site {
    std::string name;
    terrain::Floors floors;
    std::string floorStamp; ///< Identifies the floor that the game supplied, for use in cache keys.
    glm::vec2 spawn{};
    glm::vec2 heading{1, 0};
    std::optional<driving::Pose> start; ///< None if the spawn is off the scan.
    std::optional<driving::Lap> route;

    [[nodiscard]] const Capture& capture() const { return *floors.bake->capture; }
};

/// Loads and bakes places, and caches each stage until its inputs change.
class Sites {
public:
    std::shared_ptr<const Capture> captureOf(const SiteSettings& place);
    /// Loads and bakes a place. Returns none if `stop` was requested.
    std::optional<Site> siteOf(const SiteSettings& place, const Parameters& parameters, const std::stop_token& stop);
    /// Whether the place's bake is cached, so that `siteOf` will be quick.
    [[nodiscard]] bool hasBaked(const SiteSettings& place, const Parameters& parameters) const;

private:
    using CaptureKey = std::tuple<std::string, std::string, int, CapturePlacing>;
    static constexpr std::size_t keptPlaces = 12;

    static CaptureKey keyOf(const SiteSettings& place) {
        return {place.capture, place.captureStamp, place.town, place.placing};
    }
    terrain::Floors floorsOf(const SiteSettings& place, const std::shared_ptr<const terrain::Bake>& bake,
                             const FloorParameters& parameters, glm::vec2 spawn);

    LruCache<CaptureKey, Capture> m_captures{keptPlaces};
    LruCache<std::pair<CaptureKey, terrain::BakeRules>, terrain::Bake> m_bakes{2 * keptPlaces};
    LruCache<std::tuple<CaptureKey, std::string, std::string>, terrain::Floor> m_floors{keptPlaces};
};

} // namespace shakedown::ground
