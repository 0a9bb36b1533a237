#include "sim/slide/slide.h"

#include "core/base/text.h"
#include "sim/slide/game.h"
#include "sim/slide/replay.h"
#include "sim/slide/telemetry.h"

#include <array>

namespace shakedown::slide {
namespace {

Parameters parametersIn(const Tuning& tuning) {
    Binder binder(tuning);
    return bindParameters(binder);
}

Finding foldFinding(const Parameters& parameters, int cells, double time) {
    const bool live = parameters.lattice.liveNormal;
    return {.kind = "folded",
            .severity = Severity::Failure,
            .message = "The lattice folds at " + fixedText(time, 2) + " s, with " + counted(cells, "cell") +
                       " turned over, so the run stops there",
            .why =
                live ? "Pressure follows the slide's moving surface and grows with its area, so a bulge pushes itself "
                       "further out until it turns over."
                     : "The slide's nodes have crossed one another, so they no longer form a surface.",
            .remedy = live ? "Switch off lattice.live_normal, so that pressure acts along the rest normal."
                           : "Raise lattice.plane_tether or solver.substeps, or lower lattice.pressure.",
            .time = time,
            .check = "runs_to_its_end",
            .channels = {"lattice.folded_cells", "energy"}};
}

class SlideSimulation final : public play::SteppedSimulation {
public:
    [[nodiscard]] std::vector<Tunable> tunables() const override {
        Binder binder;
        bindParameters(binder);
        return binder.tunables();
    }

    [[nodiscard]] std::vector<InputInfo> inputs() const override {
        return {{.name = "shove",
                 .raisingKeys = {"Space", "Right", "D"},
                 .least = 0,
                 .meaning = "Shoves the next rider each time this input goes from 0 to 1"}};
    }

    [[nodiscard]] std::string driveGuide() const override {
        return "Riders fly highest if you shove as the slide's red lip nears its top, from 60° on the dial.";
    }

    [[nodiscard]] std::vector<Tunable> variables() const override {
        return {{.key = "lip.displacement",
                 .limits = {-2, 2},
                 .unit = "m",
                 .meaning = "Displacement of the slide's lip; setting it also stops the lip's motion"}};
    }

    [[nodiscard]] bool isFixedAtStart(const std::string& key) const override {
        const Texts fixed{"riders.cast",     "solver.substeps",      "shove.first",        "lattice.first_swing",
                          "world.door_drop", "world.run_out_radius", "world.run_out_rise", "world.limousine"};
        return std::ranges::count(fixed, key) > 0;
    }

    [[nodiscard]] std::unique_ptr<play::Game> makeGame(const RunRequest& request) const override {
        return makeShoveGame(Model(parametersIn(request.tuning), request.rate).cast.size());
    }

    [[nodiscard]] Steps steps(const RunRequest& request, Sink& sink, const std::stop_token& stop) const override {
        const auto models = std::make_shared<const Models>(request.tuning, request.script, [&](const Tuning& tuning) {
            return Model(parametersIn(tuning), request.rate);
        });
        if (sink.wantsDrawings())
            sink.setAnimator(std::make_shared<Replay>(models));
        Apron apron = startApron(models->at(0), request.seed);
        std::vector<ChannelInfo> channels = apronChannels(models->at(0), apron);
        Numbers values(channels.size());
        sink.declareChannels(std::move(channels), request.rate,
                             {"lip.displacement", "lip.phase", "latest.speed", "latest.turns", "heap.combo"});
        RideTable rides(sink, !models->at(0).cast.empty());
        StageClock clock(stageNames(), 17);
        std::array<double, 1> input{};
        for (std::size_t frame = 0; !stop.stop_requested(); ++frame) {
            const Driving driving = request.inputs ? request.inputs->read(frame, input) : Driving::Source;
            const double key = driving == Driving::Source ? missing : input[0];
            clock.startStep();
            const Model& model = models->at(frame);
            forceScripted(*models, apron);
            if (sink.wantsKeyframe(frame, request.rate))
                sink.addKeyframe({frame, hashOf(apron), std::make_shared<const Apron>(apron)});
            sampleApron(model, apron, key, values);
            rides.addRested(apron);
            if (!sink.addFrame(values) || driving == Driving::EndOfRun)
                break;
            if (apron.foldedCells > 0)
                sink.addFinding(
                    foldFinding(model.parameters, apron.foldedCells, static_cast<double>(frame) / request.rate));
            if (apron.foldedCells > 0 || frame == request.steps)
                break;
            clock.lap(ChannelsStage);
            co_yield {};
            advance(model, key, apron, clock);
        }
        rides.addTheRest(apron);
        sink.setCost({clock.stages(), workChannels()});
    }
};

} // namespace

std::shared_ptr<const Simulation> makeSimulation() {
    return std::make_shared<SlideSimulation>();
}

std::string_view defaultSceneBody() {
    return R"(seconds: 30
rate: 60
moving: [lip.displacement]
metrics:
  lip_period: period(lip.velocity, time >= last(time) - 10)
  lip_travel: peak_to_peak(lip.displacement, time >= last(time) - 10)
checks:
  keeps_breathing: {formula: lip_travel > 0.2, why: The slide's lip has almost stopped moving.}
  breathes_slowly: {formula: "lip_travel <= 0.2 or otherwise(lip_period, 1) > 0.8", why: The slide is shivering.}
  rides_can_be_seen: {formula: "otherwise(ride.duration, 1) >= 1", why: A ride is over before anyone sees it.}
  nobody_passes_through: {formula: last(passed_through) == 0, why: A rider passed through the slide or the tarmac.}
plots:
  - [lip.displacement]
  - [latest.speed]
views: {xy: [lip.displacement, lip.velocity], spectrum: lip.displacement, table: ride}
)";
}

} // namespace shakedown::slide
