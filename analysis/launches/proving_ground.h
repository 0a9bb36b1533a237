#pragma once

#include "analysis/containment/sealed_file.h"
#include "analysis/driving/allowed_region.h"
#include "analysis/driving/car.h"
#include "analysis/driving/course.h"
#include "analysis/launches/rules.h"
#include "core/run/map.h"

namespace shakedown::launches {

/// A track, its static audit and a car: all that a launch depends on.
struct ProvingGround {
    std::shared_ptr<const containment::AuditedMesh> track;
    std::shared_ptr<const Map> map;
    std::shared_ptr<const driving::AllowedRegion> region;
    /// The course of the unsealed mesh, so that sealing does not move any launch.
    std::shared_ptr<const driving::Course> course;
    std::shared_ptr<const driving::CarModel> car;
    LaunchRules rules;
    containment::NetRules net;
    int rate = 120;
    std::uint64_t seed = 0;
    bool isSealed = false;

    [[nodiscard]] const Space& space() const { return track->collision.mesh().space; }
};

} // namespace shakedown::launches
