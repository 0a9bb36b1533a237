#pragma once

#include "analysis/terrain/ground_map.h"
#include "analysis/terrain/rules.h"
#include "core/base/lru_cache.h"
#include "core/capture/capture_builder.h"
#include "core/capture/site_settings.h"

namespace shakedown::places {

/// Which floor a car is on. `bindFloorRules` gives each field's unit and meaning.
struct FloorRules {
    enum class Use { Auto, Baked, Top, Backstop };
    enum class BackstopFrom { Lowest, Spawn };

    Use use = Use::Auto;
    double shift = 0;
    BackstopFrom backstopFrom = BackstopFrom::Lowest;
    double backstopBelow = 0;
};

FloorRules bindFloorRules(Binder& binder);

/// Adds the points of the generated town with that number to a capture.
using TownScanner = void (*)(int town, CaptureBuilder& capture);

/// The stages from a place's settings to its floors. Each is cached until its inputs change.
class Scans {
public:
    explicit Scans(TownScanner scanTown) : m_scanTown(scanTown) {}

    std::shared_ptr<const Capture> captureOf(const SiteSettings& place);
    /// The place's `bake` and `reference`, with no floor chosen yet. None if a stop was requested.
    std::optional<terrain::Floors> bakesOf(const SiteSettings& place, const terrain::BakeRules& rules,
                                           const std::stop_token& stop);
    /// Whether the place's bake is cached, so that `bakesOf` will be quick.
    [[nodiscard]] bool hasBaked(const SiteSettings& place, const terrain::BakeRules& rules) const;
    /// Completes the result of `bakesOf` with the floor in use and the backstop.
    terrain::Floors floorsOf(const SiteSettings& place, const terrain::Floors& bakes, const FloorRules& rules,
                             glm::vec2 spawn);

private:
    using CaptureKey = std::tuple<std::string, std::string, int, CapturePlacing>;
    static constexpr std::size_t keptPlaces = 12;

    static CaptureKey keyOf(const SiteSettings& place) {
        return {place.capture, place.captureStamp, place.town, place.placing};
    }

    TownScanner m_scanTown;
    LruCache<CaptureKey, Capture> m_captures{keptPlaces};
    LruCache<std::pair<CaptureKey, terrain::BakeRules>, terrain::Bake> m_bakes{2 * keptPlaces};
    LruCache<std::tuple<CaptureKey, std::string, std::string>, terrain::Floor> m_floors{keptPlaces};
};

} // namespace shakedown::places
