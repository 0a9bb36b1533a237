#include "core/play/session.h"

#include "core/base/text.h"

namespace shakedown::play {

Session::Session(const SteppedSimulation& simulation, const Start& start)
    : m_inputs(simulation.inputs().size()), m_request{.tuning = start.tuning,
                                                      .seed = start.seed,
                                                      .rate = start.rate,
                                                      .road = start.road,
                                                      .inputs = this},
      m_game(simulation.makeGame(m_request)), m_steps(simulation.steps(m_request, m_recorder, m_neverStops)) {
    m_request.steps = static_cast<std::size_t>(m_game->timeLimit() * start.rate);
    m_recorder.keepOnlyLatestKeyframe();
    step();
}

Driving Session::read(std::size_t frame, std::span<double> values) {
    m_game->interfere(static_cast<double>(frame) / m_request.rate, m_inputs);
    std::ranges::copy(m_inputs, values.begin());
    return Driving::Player;
}

bool Session::step() {
    if (m_isOver)
        return false;
    const bool goesOn = m_steps.next();
    m_isOver = m_game->watch(m_recorder) || !goesOn;
    return !m_isOver;
}

Drawing Session::drawing(bool withScenery) const {
    const Run run = m_recorder.snapshot(false);
    return run.animator ? run.animator->drawingAt(run, run.end(), withScenery) : Drawing();
}

std::string Session::status() const {
    Texts readouts;
    for (const auto& [label, text] : m_game->readouts(m_recorder))
        readouts.push_back("[" + jsonQuoted(label) + "," + jsonQuoted(text) + "]");
    std::string json = R"({"readouts":[)" + joined(readouts, ",") + "]";
    if (m_isOver) {
        const Run run = m_recorder.snapshot(true);
        Game::Result result = m_game->result(m_recorder);
        if (run.stoppedAtNonFinite)
            result = {false, "The physics broke down", "With these values, a number became infinite."};
        json += R"(,"result":{"isWon":)" + valueText(result.isWon) + R"(,"title":)" + jsonQuoted(result.title) +
                R"(,"detail":)" + jsonQuoted(result.detail) + R"(,"hash":)" + jsonQuoted(run.hash) + "}";
    }
    return json + "}";
}

} // namespace shakedown::play
