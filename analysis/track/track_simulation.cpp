#include "analysis/track/track_simulation.h"
#include "analysis/driving/car_channels.h"
#include "analysis/launches/plan.h"
#include "analysis/track/drive.h"
#include "analysis/track/drive_drawing.h"
#include "core/base/limits.h"

namespace shakedown::track {

namespace {

Parameters bindTrackParameters(Binder& binder) {
    return {containment::bindRules(binder), driving::bindDriver(binder), launches::bindLaunchRules(binder)};
}

Parameters parametersIn(const Tuning& tuning) {
    Binder binder(tuning);
    return bindTrackParameters(binder);
}

void requireLaunchable(const Tuning& tuning, const launches::LaunchRules& rules) {
    const std::size_t count = launches::launchCountOf(rules) + rules.drops;
    if (count == 0 || count > limits::launches)
        throw InputError(tuning.laterOf("launch.places", "launch.bearing_step"),
                         "these settings make " + std::to_string(count) + " launches, and there must be from 1 to " +
                             std::to_string(limits::launches) +
                             "; change launch.places, launch.speeds or launch.bearing_step");
    if (std::cmp_greater(rules.replay, count))
        throw InputError(tuning.at(launches::replayKey).location, "there is no launch " + std::to_string(rules.replay) +
                                                                      "; they go from 1 to " + std::to_string(count));
}

} // namespace

std::vector<Tunable> auditTunables() {
    Binder binder;
    bindTrackParameters(binder);
    return binder.tunables();
}

std::vector<Tunable> TrackSimulation::tunables() const {
    Binder binder;
    containment::bindRules(binder);
    bindCar(binder);
    driving::bindDriver(binder);
    launches::bindLaunchRules(binder);
    return binder.tunables();
}

std::vector<InputInfo> TrackSimulation::inputs() const {
    return driving::carInputs();
}

std::vector<Tunable> TrackSimulation::variables() const {
    return driveVariables();
}

void TrackSimulation::validate(const RunRequest& request) const {
    const Parameters parameters = parametersIn(request.tuning);
    if (parameters.rules.reach.clearTo <= parameters.rules.reach.clearFrom)
        throw InputError(request.tuning.laterOf("reach.clear_from", "reach.clear_to"),
                         "'reach.clear_to' must be above 'reach.clear_from'");
    requireLaunchable(request.tuning, parameters.launch);
    rolesOf(trackOf(request).mesh->parts, request.track.roles);
}

void TrackSimulation::audit(const RunRequest& request, Sink& sink, const std::stop_token& stop) const {
    if (const auto survey = m_stages->survey(trackOf(request), parametersIn(request.tuning), stop))
        copyToSink(survey->report, sink);
}

launches::ProvingGround TrackSimulation::groundOf(const Survey& survey, const RunRequest& request, bool asDrawn) const {
    const Parameters parameters = parametersIn(request.tuning);
    const auto& track = asDrawn ? survey.meshes.drawn : survey.meshes.last;
    const auto& map = asDrawn ? survey.report.maps.front() : survey.report.maps.back();
    return {track,
            map,
            std::make_shared<const driving::AllowedRegion>(map),
            survey.course,
            carOn(track->collision, request),
            parameters.launch,
            parameters.rules.net,
            request.rate,
            request.seed,
            track != survey.meshes.drawn};
}

std::optional<launches::ProvingGround> TrackSimulation::provingGround(const RunRequest& request, bool asDrawn,
                                                                      const std::stop_token& stop) const {
    const auto survey = m_stages->survey(trackOf(request), parametersIn(request.tuning), stop);
    if (survey && survey->report.refusal)
        throw InputError(*survey->report.refusal);
    return survey ? std::optional(groundOf(*survey, request, asDrawn)) : std::nullopt;
}

void TrackSimulation::run(const RunRequest& request, Sink& sink, const std::stop_token& stop) const {
    const Parameters parameters = parametersIn(request.tuning);
    const auto survey = m_stages->survey(trackOf(request), parameters, stop);
    if (!survey)
        return;
    copyToSink(survey->report, sink);
    const bool asDrawn = parameters.launch.replay > 0 && parameters.launch.replayAsDrawn;
    const auto& map = asDrawn ? survey->report.maps.front() : survey->report.maps.back();
    const auto draw = [&](const std::optional<driving::CarSpec>& car, std::optional<glm::vec3> launch) {
        if (sink.wantsDrawings())
            sink.setAnimator(std::make_shared<DriveDrawing>(
                map, [stages = m_stages, map] { return stages->scenery(*map); }, car, launch));
    };
    draw(std::nullopt, std::nullopt);
    if (survey->report.refusal)
        return;
    if (isCarSlowOn((asDrawn ? survey->meshes.drawn : survey->meshes.last)->collision))
        sink.showSoFar();
    const auto thrown = attempt([&] { // A game's car may throw.
        const launches::ProvingGround ground = groundOf(*survey, request, asDrawn);
        draw(ground.car->spec(), std::nullopt);
        if (parameters.launch.replay > 0)
            draw(ground.car->spec(), replayLaunch(ground, sink));
        else
            drive(ground, parameters.driver, request, sink, stop);
    });
    if (thrown)
        sink.refuse(*thrown);
}

} // namespace shakedown::track
