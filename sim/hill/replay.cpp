#include "sim/hill/replay.h"

#include "sim/hill/look/race_drawing.h"
#include "sim/hill/look/scenery.h"

namespace shakedown::hill {

std::pair<Race, Pushes> Replay::stateAt(const Run& run, std::size_t frame) const {

    const Column& steer = run.tables.front().find("steer")->values;
    const Column& brake = run.tables.front().find("brake")->values;
    const Column& driven = run.tables.front().find("played")->values;
    for (auto [at, race] = run.keyframeBefore<Race>(frame);; ++at) {
        applyScript(*m_models, at, race);
        const Pushes pushes = decide(m_models->at(at), race,
                                     driven[at] != 0 ? std::optional(Controls{steer[at], brake[at]}) : std::nullopt);
        if (at == frame)
            return {race, pushes};
        advance(m_models->at(at), pushes, race);
    }
}

Drawing Replay::drawingAt(const Run& run, double time, bool scenery) const {
    const std::size_t frame = run.drawableFrameAt(time);
    const auto [race, pushes] = stateAt(run, frame);
    Drawing drawing = drawRace(m_models->at(frame), race, pushes);
    if (scenery)
        std::ranges::copy(*m_scenery->sceneryFor(m_models->at(0).road), std::back_inserter(drawing.shapes));
    return drawing;
}

} // namespace shakedown::hill
