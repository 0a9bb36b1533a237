#pragma once

#include "core/play/game.h"
#include "core/play/start.h"

namespace shakedown::play {

/// One play of a simulation, from its first frame to its result. A playable build runs this as WebAssembly.
class Session final : InputFeed {
public:
    /// Both arguments must outlive the session. It starts with its first frame made, and with every input at 0.
    Session(const SteppedSimulation& simulation, const Start& start);

    /// The inputs for the next frame, in the simulation's order. After `step`, they are the ones that were used.
    [[nodiscard]] std::span<double> inputs() { return m_inputs; }
    /// Makes one more frame. False once the game is over.
    bool step();

    [[nodiscard]] Drawing drawing(bool withScenery) const;
    /// JSON with the read-outs. Once the game is over, it also has the result and the run's hash.
    [[nodiscard]] std::string status() const;

private:
    Driving read(std::size_t frame, std::span<double> values) override;

    Numbers m_inputs;
    RunRequest m_request;
    std::unique_ptr<Game> m_game;
    Recorder m_recorder{true};
    std::stop_token m_neverStops;
    Steps m_steps;
    bool m_isOver = false;
};

} // namespace shakedown::play
