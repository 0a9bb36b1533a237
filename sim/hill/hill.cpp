#include "sim/hill/hill.h"

#include "sim/hill/game.h"
#include "sim/hill/look/scenery.h"
#include "sim/hill/replay.h"
#include "sim/hill/telemetry.h"

#include <cmath>

namespace shakedown::hill {
namespace {

Parameters parametersOf(const Tuning& tuning) {
    Binder binder(tuning);
    return bindParameters(binder);
}

class HillSimulation final : public play::SteppedSimulation {
public:
    [[nodiscard]] std::vector<Tunable> tunables() const override {
        Binder binder;
        bindParameters(binder);
        return binder.tunables();
    }

    [[nodiscard]] std::vector<InputInfo> inputs() const override {
        return {{.name = "steer",
                 .raisingKeys = {"Right", "D"},
                 .loweringKeys = {"Left", "A"},
                 .meaning = "Steering: −1 is full left, and 1 is full right"},
                {.name = "brake",
                 .raisingKeys = {"Down", "S", "Space"},
                 .least = 0,
                 .meaning = "Brake: 0 is off, and 1 is full"}};
    }

    [[nodiscard]] std::vector<Tunable> variables() const override { return raceVariables(); }
    [[nodiscard]] bool isFixedAtStart(const std::string& key) const override {
        return key.starts_with("road.") || key.starts_with("start.");
    }

    void validate(const RunRequest& request) const override {
        const Parameters p = parametersOf(request.tuning);
        const Numbers& knots = p.road.baseDistances;
        if (knots.empty() || knots.size() != p.road.baseGrades.size())
            throw InputError(request.tuning.laterOf("road.base_distances", "road.base_grades"),
                             "'road.base_distances' and 'road.base_grades' must be equally long, and not empty");
        if (std::ranges::adjacent_find(knots, std::greater_equal()) != knots.end())
            throw InputError(request.tuning.at("road.base_distances").location,
                             "each of 'road.base_distances' must be greater than the one before it");
        const double length = request.road ? request.road->length() : p.road.length;
        if (p.start.distance >= length)
            throw InputError(request.tuning.laterOf("road.length", "start.distance"),
                             "'start.distance' must be less than the road's " + roundedText(length, 6) + " m");
    }

    [[nodiscard]] Texts unusedTunables(const RunRequest& request) const override {
        if (!request.road)
            return {"road.smoothing", "road.reverse"};
        Texts unused{"road.grade_ceiling",  "road.crest_height", "road.crest_width",
                     "road.crest_offset",   "road.taper_crests", "road.length",
                     "road.base_distances", "road.base_grades",  "road.hairpin_radius"};
        if (request.road->width > 0)
            unused.emplace_back("road.width");
        return unused;
    }

    [[nodiscard]] std::unique_ptr<play::Game> makeGame(const RunRequest& /*request*/) const override {
        return makeRaceGame();
    }

    [[nodiscard]] Steps steps(const RunRequest& request, Sink& sink, const std::stop_token& stop) const override {
        const Parameters parameters = parametersOf(request.tuning);
        const Road road =
            request.road ? importRoad(*request.road, parameters.road) : generateRoad(parameters.road, request.seed);
        const auto models = std::make_shared<const Models>(request.tuning, request.script, [&](const Tuning& tuning) {
            return Model(parametersOf(tuning), road, request.rate);
        });
        reportProfile(models->at(0), !request.road, sink);
        sink.addMetric({"road_length", road.length, "m"});
        if (sink.wantsDrawings())
            sink.setAnimator(std::make_shared<Replay>(models, m_scenery));
        return race(models, request, sink, stop);
    }

private:
    /// Turns the user's input into controls. The scripted driver supplies any control whose input is missing.
    static Controls controlsFrom(const std::array<double, 2>& input, const Model& model, const Race& race) {
        const bool partial = std::isnan(input[0]) || std::isnan(input[1]);
        const Controls own = partial ? decide(model, race, std::nullopt).player.conditions.controls : Controls();
        return {std::isnan(input[0]) ? own.steer : std::clamp(input[0], -1.0, 1.0),
                std::isnan(input[1]) ? own.brake : std::clamp(input[1], 0.0, 1.0)};
    }

    static Steps race(std::shared_ptr<const Models> kept, const RunRequest& request, Sink& sink,
                      const std::stop_token& stop) {
        const Models& models = *kept;
        const std::vector<ChannelInfo> channels = raceChannels();
        Numbers values(channels.size());
        sink.declareChannels(channels, request.rate, {"speed", "crates", "gauge", "rival.lead"});
        sink.addRecords(emptyEvents());
        Race race = startRace(models.at(0), request.seed);
        std::array<double, 2> input{};
        enum Stage : std::uint8_t { Deciding, Sampling, Moving };
        StageClock clock({"drivers and forces", "channels", "motion, crates and events"}, 13);
        for (std::size_t frame = 0; !stop.stop_requested(); ++frame) {
            const Driving driving = request.inputs ? request.inputs->read(frame, input) : Driving::Source;
            clock.startStep();
            const Model& model = models.at(frame);
            applyScript(models, frame, race);
            const Pushes pushes =
                decide(model, race,
                       driving == Driving::Source ? std::nullopt : std::optional(controlsFrom(input, model, race)));
            clock.lap(Deciding);
            if (sink.wantsKeyframe(frame, request.rate))
                sink.addKeyframe({frame, hashOf(race), std::make_shared<const Race>(race)});
            sampleRace(model.parameters.cart, race, pushes, values);
            if (!sink.addFrame(values) || driving == Driving::EndOfRun || frame == request.steps ||
                race.player.phase == Cart::Phase::Finished)
                break;
            clock.lap(Sampling);
            co_yield {};
            const Race before = race;
            advance(model, pushes, race);
            reportEvents(before, race, static_cast<double>(frame + 1) / request.rate, sink);
            clock.lap(Moving);
        }
        sink.setCost({clock.stages()});
    }

    std::shared_ptr<SceneryCache> m_scenery = std::make_shared<SceneryCache>();
};

} // namespace

std::shared_ptr<const Simulation> makeSimulation() {
    return std::make_shared<HillSimulation>();
}

std::string_view defaultSceneBody() {
    return R"(seconds: 300
metrics:
  top_speed: max(speed)
  reached: max(distance)
  air_time: total(airborne)
  crashes: max(crash_count)
checks:
  no_stall_bands:
    formula: stall_bands == 0
    why: A cart that stops in a stall band never starts again.
    remedy: Each stall band is listed below, with how to fix it.
plots:
  - [speed, rival.speed]
  - [accel.gravity, accel.thrust, accel.drag, accel.brake]
)";
}

} // namespace shakedown::hill
