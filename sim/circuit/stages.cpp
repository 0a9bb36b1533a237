#include "sim/circuit/stages.h"

#include "analysis/containment/track_drawing.h"
#include "core/run/recorder.h"

namespace shakedown::circuit {

namespace {

void addLapTo(Run& report, const driving::Lap& lap) {
    for (std::shared_ptr<const Map>& map : report.maps) {
        Map withLap = *map;
        withLap.lines.insert(withLap.lines.begin(), linesOf(lap));
        map = std::make_shared<const Map>(std::move(withLap));
    }
}

} // namespace

Parameters bindParameters(Binder& binder, bool hasOwnCar) {
    Binder unused;
    Binder& forCar = hasOwnCar ? binder : unused;
    Parameters parameters{containment::bindRules(binder), car::bindParameters(forCar), driving::bindDriver(binder),
                          launches::bindLaunchRules(binder)};
    parameters.car.shortcuts = car::bindShortcuts(forCar);
    return parameters;
}

std::shared_ptr<const Survey> Stages::survey(const TrackInput& track, const Parameters& parameters,
                                             const std::stop_token& stop) {
    TrackInput lapless = track;
    lapless.lap.clear();
    auto audit = m_audits.get({lapless, parameters.rules}, [&] {
        Recorder recorder(false);
        const containment::AuditedMeshes meshes = containment::auditInto(track, parameters.rules, recorder, stop);
        return stop.stop_requested() ? nullptr
                                     : std::make_shared<const Survey>(Survey{recorder.snapshot(true), meshes});
    });
    if (!audit || audit->report.refusal)
        return audit;
    return m_surveys.get({audit, track.lap, parameters.driver.reverse}, [&] {
        Survey survey = *audit;
        survey.report.refusal = attempt([&] {
            survey.course = std::make_shared<const driving::Course>(survey.meshes.drawn->audit.ground,
                                                                    *survey.report.maps.front()->start, track,
                                                                    parameters.driver.reverse);
        });
        const bool hasLap = survey.course && survey.course->lap;
        if (hasLap)
            addLapTo(survey.report, *survey.course->lap);
        survey.report.metrics.push_back(
            {"lap_length", hasLap ? snapped(survey.course->lap->length(), 1) : missing, "m"});
        return std::make_shared<const Survey>(std::move(survey));
    });
}

Stages::TerrainKey Stages::terrainKeyOf(const Survey& survey, bool asDrawn) {
    const containment::Collision& collision = (asDrawn ? survey.meshes.drawn : survey.meshes.last)->collision;
    TerrainKey key{collision.sharedMesh(), {}};
    for (const Role role : collision.roles())
        key.second.push_back(role != Role::Ignored);
    return key;
}

bool Stages::hasTerrainFor(const Survey& survey, bool asDrawn) const {
    return m_terrains.find(terrainKeyOf(survey, asDrawn)) != nullptr;
}

launches::ProvingGround Stages::provingGround(const Survey& survey, const Parameters& parameters,
                                              const RunRequest& request, bool asDrawn,
                                              const launches::CarMaker& otherCar) {
    const TerrainKey key = terrainKeyOf(survey, asDrawn);
    const auto terrain = [&] { return m_terrains.get(key, [&] { return car::terrainOf(*key.first, key.second); }); };
    const auto& track = asDrawn ? survey.meshes.drawn : survey.meshes.last;
    const auto& map = asDrawn ? survey.report.maps.front() : survey.report.maps.back();
    return {track,
            map,
            std::make_shared<const driving::AllowedRegion>(map),
            survey.course,
            otherCar ? otherCar(request, track->collision) : car::modelOf(parameters.car, terrain(), request.rate),
            parameters.launch,
            parameters.rules.net,
            request.rate,
            request.seed,
            track != survey.meshes.drawn};
}

std::shared_ptr<const std::vector<Shape>> Stages::scenery(const Map& map) {
    return m_sceneries.get({map.backdrop, map.partRoles},
                           [&] { return std::make_shared<const std::vector<Shape>>(containment::trackShapesOf(map)); });
}

} // namespace shakedown::circuit
