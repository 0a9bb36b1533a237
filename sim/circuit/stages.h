#pragma once

#include "analysis/containment/containment.h"
#include "analysis/driving/driver.h"
#include "analysis/launches/proving_ground.h"
#include "core/base/lru_cache.h"
#include "sim/car/car.h"

namespace shakedown::circuit {

struct Parameters {
    containment::Rules rules;
    car::Parameters car;
    driving::DriverRules driver;
    launches::LaunchRules launch;
};

/// If `hasOwnCar` is false, the car's parameters are not bound and keep their defaults.
Parameters bindParameters(Binder& binder, bool hasOwnCar = true);

/// An audited track, with the lap drawn on the report's maps.
struct Survey {
    Run report;
    containment::AuditedMeshes meshes;
    std::shared_ptr<const driving::Course> course; ///< Null if the report has a refusal.
};

/// Caches the slow stages before a drive, each until its inputs change. A stage that is stopped returns null.
class Stages {
public:
    std::shared_ptr<const Survey> survey(const TrackInput& track, const Parameters& parameters,
                                         const std::stop_token& stop);
    /// The survey must have no refusal.
    launches::ProvingGround provingGround(const Survey& survey, const Parameters& parameters, const RunRequest& request,
                                          bool asDrawn, const launches::CarMaker& otherCar);
    /// Whether the collision terrain is cached, so that `provingGround` will be quick.
    [[nodiscard]] bool hasTerrainFor(const Survey& survey, bool asDrawn) const;
    std::shared_ptr<const std::vector<Shape>> scenery(const Map& map);

private:
    using TerrainKey = std::pair<std::shared_ptr<const TriangleMesh>, std::vector<bool>>;
    static TerrainKey terrainKeyOf(const Survey& survey, bool asDrawn);

    LruCache<std::pair<TrackInput, containment::Rules>, Survey> m_audits;
    LruCache<std::tuple<std::shared_ptr<const Survey>, std::vector<glm::dvec3>, bool>, Survey> m_surveys;
    LruCache<TerrainKey, car::Terrain> m_terrains;
    LruCache<std::pair<std::shared_ptr<const TriangleMesh>, std::vector<Role>>, std::vector<Shape>> m_sceneries;
};

} // namespace shakedown::circuit
