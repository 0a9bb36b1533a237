#pragma once

#include "analysis/driving/car_drawing.h"
#include "core/run/run.h"
#include "sim/ground/site.h"

namespace shakedown::ground {

/// Caches the maps and scenery of recently shown places, which are too slow to rebuild on every edit.
class Looks {
public:
    std::shared_ptr<const Map> mapOf(const Site& site, const Parameters& parameters);
    std::vector<Shape> sceneryOf(const terrain::Floors& floors, const std::shared_ptr<const Map>& map);

private:
    LruCache<std::pair<std::shared_ptr<const terrain::Bake>, std::uint64_t>, Map> m_maps;
    LruCache<std::shared_ptr<const Capture>, std::vector<Shape>> m_points{1};
    LruCache<std::shared_ptr<const Map>, std::vector<Shape>> m_floors;
};

/// Draws the capture's points, the floor, and the car at the pose in the run's channels.
class SiteDrawing final : public Animator {
public:
    SiteDrawing(std::shared_ptr<Looks> looks, const Site& site, std::shared_ptr<const Map> map,
                const driving::CarSpec& car, double limit)
        : m_looks(std::move(looks)), m_floors(site.floors), m_map(std::move(map)), m_car(car), m_limit(limit) {}

    [[nodiscard]] Drawing drawingAt(const Run& run, double time, bool scenery) const override;

private:
    std::shared_ptr<Looks> m_looks;
    terrain::Floors m_floors;
    std::shared_ptr<const Map> m_map;
    driving::CarDrawing m_car;
    double m_limit;
};

} // namespace shakedown::ground
