#pragma once

#include "analysis/containment/sealed_file.h"
#include "analysis/driving/allowed_region.h"
#include "analysis/driving/car.h"
#include "analysis/driving/course.h"
#include "analysis/launches/rules.h"
#include "core/run/source.h"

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

using CarMaker =
    std::function<std::shared_ptr<const driving::CarModel>(const RunRequest&, const containment::Collision& track)>;

/// A source that audits a track, and has a car to throw at it.
class TrackSource : public Source {
public:
    /// A copy of this source that uses another car, and so lacks the built-in car's tunables.
    [[nodiscard]] virtual std::shared_ptr<const TrackSource> withCar(CarMaker maker) const = 0;
    /// Runs only the static audit.
    virtual void audit(const RunRequest& request, Sink& sink, const std::stop_token& stop) const = 0;
    /// Builds the proving ground. Throws if the audit refuses the track. None if it was stopped.
    [[nodiscard]] virtual std::optional<ProvingGround> provingGround(const RunRequest& request, bool asDrawn,
                                                                     const std::stop_token& stop) const = 0;
};

} // namespace shakedown::launches
