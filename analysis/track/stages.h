#pragma once

#include "analysis/containment/containment.h"
#include "analysis/driving/driver.h"
#include "analysis/launches/proving_ground.h"
#include "core/base/lru_cache.h"

namespace shakedown::track {

struct Parameters {
    containment::Rules rules;
    driving::DriverRules driver;
    launches::LaunchRules launch;
};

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
    std::shared_ptr<const std::vector<Shape>> scenery(const Map& map);

private:
    LruCache<std::pair<TrackInput, containment::Rules>, Survey> m_audits;
    LruCache<std::tuple<std::shared_ptr<const Survey>, std::vector<glm::dvec3>, bool>, Survey> m_surveys;

    LruCache<std::pair<std::shared_ptr<const TriangleMesh>, std::vector<Role>>, std::vector<Shape>> m_sceneries;
};

} // namespace shakedown::track
