#include "sim/hose/hose.h"

#include "analysis/constraints/solver_report.h"
#include "sim/hose/game.h"
#include "sim/hose/replay.h"
#include "sim/hose/telemetry.h"

namespace shakedown::hose {
namespace {

Parameters parametersIn(const Tuning& tuning) {
    Binder binder(tuning);
    return bindParameters(binder);
}

class HoseSimulation final : public play::SteppedSimulation {
public:
    [[nodiscard]] std::vector<Tunable> tunables() const override {
        Binder binder;
        bindParameters(binder);
        return binder.tunables();
    }

    [[nodiscard]] std::vector<InputInfo> inputs() const override {
        using enum InputInfo::Pointer;
        return {{.name = "grip", .pointer = Button, .least = 0, .meaning = "1 grabs the nozzle, and 0 lets it go"},
                {.name = "x",
                 .pointer = X,
                 .least = -100,
                 .most = 100,
                 .meaning = "Target position of the hand, in metres from the pump towards the car"},
                {.name = "y",
                 .pointer = Y,
                 .least = -100,
                 .most = 100,
                 .meaning = "Target height of the hand, in metres above the ground"},
                {.name = "tilt",
                 .raisingKeys = {"Up", "W"},
                 .loweringKeys = {"Down", "S"},
                 .meaning = "1 tilts a held nozzle up, and −1 tilts it down"}};
    }
    [[nodiscard]] std::string driveGuide() const override {
        return "Hold the mouse down in the view to take the nozzle. Let go at the car's fuel filler to put it in, or "
               "anywhere else to set it loose.";
    }

    [[nodiscard]] std::vector<Tunable> variables() const override { return forecourtVariables(); }
    [[nodiscard]] bool isFixedAtStart(const std::string& key) const override { return key == "rope.nodes"; }

    void validate(const RunRequest& request) const override {
        const PumpParameters pump = parametersIn(request.tuning).pump;
        if (pump.ceilingPrice <= pump.floorPrice)
            throw InputError(request.tuning.laterOf("pump.floor_price", "pump.ceiling_price"),
                             "'pump.ceiling_price' must be above 'pump.floor_price'");
    }

    [[nodiscard]] std::unique_ptr<play::Game> makeGame(const RunRequest& request) const override {
        return makeFillUpGame(request.seed);
    }

    [[nodiscard]] Steps steps(const RunRequest& request, Sink& sink, const std::stop_token& stop) const override {
        const auto models = std::make_shared<const Models>(request.tuning, request.script, [&](const Tuning& tuning) {
            return Model(parametersIn(tuning), request.rate, request.seed);
        });
        if (sink.wantsDrawings())
            sink.setAnimator(std::make_shared<Replay>(models));
        Forecourt forecourt = startForecourt(models->at(0));
        SolverReport solver(models->at(0).rope.passes,
                            {"the nozzle", "switch on fix.direction.",
                             models->at(0).parameters.fix.mass ? "lower fix.inverse_mass." : "switch on fix.mass.",
                             "raise the scene's rate, or solver.passes."});
        LedgerWatch ledger;

        std::vector<ChannelInfo> channels = solver.channels();
        const std::size_t measured = channels.size();
        const std::vector<ChannelInfo> own = forecourtChannels(models->at(0), forecourt);
        channels.insert(channels.begin(), own.begin(), own.end());
        Numbers values(channels.size());
        sink.declareChannels(std::move(channels), request.rate, {"tip.height", "state", "drops.live", "bill"});

        std::array<double, 4> input{};
        enum Stage : std::uint8_t { Moving, Measuring, Sampling };
        StageClock clock({"rope, nozzle and drops", "diagnostics", "channels"}, 7);
        for (std::size_t frame = 0; !stop.stop_requested(); ++frame) {
            const Driving driving = request.inputs ? request.inputs->read(frame, input) : Driving::Source;
            const Controls controls =
                driving == Driving::Source ? Controls() : Controls{input[0], input[1], input[2], input[3]};
            clock.startStep();
            const Model& model = models->at(frame);
            if (sink.wantsKeyframe(frame, request.rate))
                sink.addKeyframe({frame, hashOf(forecourt), std::make_shared<const Forecourt>(forecourt)});
            const ParticlePush push = prepareScripted(*models, controls, forecourt);
            clock.lap(Moving);
            solver.add(readingOf(model, push, forecourt), static_cast<double>(frame) / request.rate,
                       std::span(values).last(measured));
            clock.lap(Measuring);
            sampleForecourt(model, forecourt, controls, values);
            ledger.add(model, forecourt, sink);
            if (!sink.addFrame(values) || driving == Driving::EndOfRun || frame == request.steps)
                break;
            clock.lap(Sampling);
            co_yield {};
            advance(model, controls, push, forecourt);
            clock.lap(Moving);
        }
        sink.setCost({clock.stages(), {"drops.live", "drops.born"}});
        solver.finish(sink);
        ledger.finish(sink);
    }
};

} // namespace

std::shared_ptr<const Simulation> makeSimulation() {
    return std::make_shared<HoseSimulation>();
}

std::string_view defaultSceneBody() {
    return R"(seconds: 9
warm_up: 1
probe:
  - {at: 0, force: {state: wild}}
metrics:
  mean_tip_height: mean(tip.height, state == "wild")
  share_above_1m: share(tip.height > 1, state == "wild")
checks:
  push_swings_the_hose: if(max(state == "wild"), push_across_share >= 0.1, true)
  nozzle_outweighs_its_hose: if(max(state == "wild"), sustained_mass <= 6, true)
plots:
  - [tip.height, grip.height]
  - [push.along, push.across]
)";
}

} // namespace shakedown::hose
