#include "sim/circuit/circuit.h"

#include "analysis/containment/containment.h"
#include "analysis/driving/car_channels.h"
#include "analysis/launches/plan.h"
#include "core/base/limits.h"
#include "core/mesh/glb_writer.h"
#include "core/mesh/mesh_reader.h"
#include "sim/circuit/drive.h"
#include "sim/circuit/look/drive_drawing.h"
#include "sim/circuit/model.h"
#include "sim/circuit/stages.h"

namespace shakedown::circuit {
namespace {

/// The built-in circuit is encoded as GLB and read back, so that it is treated exactly like a user's mesh.
TrackInput trackOf(const RunRequest& request) {
    TrackInput track = request.track;
    if (track.mesh)
        return track;
    static const auto mesh =
        placeMesh(readMesh(glbOf(*placeMesh(modelOf(Layout()), UpAxis::Y, 1)), "the generated circuit"), UpAxis::Y, 1);
    static const glm::dvec3 grid = Layout().startingGrid();
    track.mesh = mesh;
    track.start = track.start.value_or(grid);
    return track;
}

void requireLaunchable(const Tuning& tuning, const launches::LaunchRules& rules) {
    const std::size_t count = launches::launchCountOf(rules) + rules.drops;
    if (count == 0 || count > limits::launches)
        throw InputError(tuning.laterOf("launch.places", "launch.bearing_step"),
                         "these settings make " + std::to_string(count) + " launches, and there must be from 1 to " +
                             std::to_string(limits::launches) +
                             "; change launch.places, launch.speeds or launch.bearing_step");
    if (std::cmp_greater(rules.replay, count))
        throw InputError(tuning.at(launches::replayKey).place, "there is no launch " + std::to_string(rules.replay) +
                                                                   "; they go from 1 to " + std::to_string(count));
}

class CircuitSource final : public launches::TrackSource {
public:
    [[nodiscard]] std::shared_ptr<const TrackSource> withCar(launches::CarMaker maker) const override {
        auto source = std::make_shared<CircuitSource>(*this);
        source->m_otherCar = std::move(maker);
        return source;
    }

    [[nodiscard]] std::vector<Tunable> tunables() const override {
        Binder binder;
        bindParameters(binder, !m_otherCar);
        return binder.tunables();
    }
    [[nodiscard]] std::vector<InputInfo> inputs() const override { return driving::carInputs(); }
    [[nodiscard]] std::vector<Tunable> variables() const override { return driveVariables(); }
    [[nodiscard]] bool isFixedAtStart(const std::string& /*key*/) const override { return true; }

    void validate(const RunRequest& request) const override {
        const Parameters parameters = parametersIn(request.tuning);
        if (parameters.rules.reach.clearTo <= parameters.rules.reach.clearFrom)
            throw InputError(request.tuning.laterOf("reach.clear_from", "reach.clear_to"),
                             "'reach.clear_to' must be above 'reach.clear_from'");
        requireLaunchable(request.tuning, parameters.launch);
        rolesOf(trackOf(request).mesh->parts, request.track.roles);
    }

    void audit(const RunRequest& request, Sink& sink, const std::stop_token& stop) const override {
        if (const auto survey = m_stages->survey(trackOf(request), parametersIn(request.tuning), stop))
            copyToSink(survey->report, sink);
    }

    [[nodiscard]] std::optional<launches::ProvingGround> provingGround(const RunRequest& request, bool asDrawn,
                                                                       const std::stop_token& stop) const override {
        const Parameters parameters = parametersIn(request.tuning);
        const auto survey = m_stages->survey(trackOf(request), parameters, stop);
        if (survey && survey->report.refusal)
            throw InputError(*survey->report.refusal);
        return survey ? std::optional(m_stages->provingGround(*survey, parameters, request, asDrawn, m_otherCar))
                      : std::nullopt;
    }

    void run(const RunRequest& request, Sink& sink, const std::stop_token& stop) const override {
        const Parameters parameters = parametersIn(request.tuning);
        const auto survey = m_stages->survey(trackOf(request), parameters, stop);
        if (!survey)
            return;
        copyToSink(survey->report, sink);
        const bool asDrawn = parameters.launch.replay > 0 && parameters.launch.replayAsDrawn;
        const auto& map = asDrawn ? survey->report.maps.front() : survey->report.maps.back();
        const auto draw = [&](const driving::CarSpec& car, std::optional<glm::vec3> launch) {
            if (sink.wantsDrawings())
                sink.setAnimator(std::make_shared<DriveDrawing>(
                    map, [stages = m_stages, map] { return stages->scenery(*map); }, car, launch));
        };
        draw(car::specOf(parameters.car), std::nullopt);
        if (survey->report.refusal)
            return;
        if (!m_otherCar && !m_stages->hasTerrainFor(*survey, asDrawn))
            sink.showSoFar();
        const auto thrown = attempt([&] { // A game's car may throw.
            const launches::ProvingGround ground =
                m_stages->provingGround(*survey, parameters, request, asDrawn, m_otherCar);
            draw(ground.car->spec(), std::nullopt);
            if (parameters.launch.replay > 0)
                draw(ground.car->spec(), replayLaunch(ground, sink));
            else
                drive(ground, parameters.driver, request, sink, stop);
        });
        if (thrown)
            sink.refuse(*thrown);
    }

private:
    [[nodiscard]] Parameters parametersIn(const Tuning& tuning) const {
        Binder binder(tuning);
        return bindParameters(binder, !m_otherCar);
    }

    launches::CarMaker m_otherCar;
    std::shared_ptr<Stages> m_stages = std::make_shared<Stages>();
};

} // namespace

std::shared_ptr<const Source> makeSource() {
    return std::make_shared<CircuitSource>();
}

std::string_view defaultSceneBody() {
    return R"(seconds: 120
plots:
  - [speed]
  - [height]
  - [pitch, roll]
checks:
  no_leaks: {formula: leaks == 0, why: A car can leave the track., remedy: "Close each leak, or seal the track."}
  no_traps: {formula: traps == 0, why: A car can get stuck., remedy: "Give each trap a way out, or seal the track."}
  net_never_fires: {formula: net_firings == 0, why: The safety net had to put the car back.}
)";
}

} // namespace shakedown::circuit
