#include "analysis/track/stages.h"

#include "analysis/containment/track_drawing.h"
#include "core/run/recorder.h"

namespace shakedown::track {

namespace {

void addLapTo(Run& report, const driving::Lap& lap) {
    for (std::shared_ptr<const Map>& map : report.maps) {
        Map withLap = *map;
        withLap.lines.insert(withLap.lines.begin(), linesOf(lap));
        map = std::make_shared<const Map>(std::move(withLap));
    }
}

} // namespace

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

std::shared_ptr<const std::vector<Shape>> Stages::scenery(const Map& map) {
    return m_sceneries.get({map.backdrop, map.partRoles},
                           [&] { return std::make_shared<const std::vector<Shape>>(containment::trackShapesOf(map)); });
}

} // namespace shakedown::track
