#pragma once

#include "core/run/recorder.h"
#include "core/run/steps.h"

namespace shakedown::play {

/// The rules of one play of a playable build. These defaults show the run's read-outs for a minute.
class Game {
public:
    struct Readout {
        std::string label;
        std::string text;
    };
    struct Result {
        bool isWon = false;
        std::string title;
        std::string detail;
    };

    virtual ~Game() = default;

    /// What the player is to do, for the title screen.
    [[nodiscard]] virtual std::string goal() const { return "See what happens."; }
    [[nodiscard]] virtual double timeLimit() const { return 60; }
    /// May overrule the player's inputs for the step at `time`. A saved play holds the inputs as they are left here.
    virtual void interfere(double /*time*/, std::span<double> /*inputs*/) const {}
    /// Is called after each frame, and returns whether the game is over.
    virtual bool watch(const Recorder& /*frames*/) { return false; }
    [[nodiscard]] virtual std::vector<Readout> readouts(const Recorder& frames) const;
    [[nodiscard]] virtual Result result(const Recorder& /*frames*/) const { return {false, "Time is up", ""}; }
};

/// A simulation that can be stepped from outside. The build compiles each one to WebAssembly, for its playable build.
class SteppedSimulation : public Simulation {
public:
    /// The arguments must outlive the result.
    [[nodiscard]] virtual Steps steps(const RunRequest& request, Sink& sink, const std::stop_token& stop) const = 0;
    [[nodiscard]] virtual std::unique_ptr<Game> makeGame(const RunRequest& /*request*/) const {
        return std::make_unique<Game>();
    }

    void run(const RunRequest& request, Sink& sink, const std::stop_token& stop) const final {
        for (Steps remaining = steps(request, sink, stop); remaining.next();) {
        }
    }
};

} // namespace shakedown::play
