#include "sim/hill/replay.h"

#include "sim/hill/look/race_drawing.h"
#include "sim/hill/look/scenery.h"

namespace shakedown::hill {

std::pair<Race, Pushes> Replay::stateAt(const Run& run, std::size_t frame) const {
    const Keyframe& keyframe = *std::prev(std::ranges::upper_bound(run.keyframes, frame, {}, &Keyframe::frame));
    const Column& steer = run.tables.front().find("steer")->values;
    const Column& brake = run.tables.front().find("brake")->values;
    const Column& played = run.tables.front().find("played")->values;
    Race race = *static_cast<const Race*>(keyframe.state.get());
    for (std::size_t at = keyframe.frame;; ++at) {
        const Pushes pushes =
            decide(*m_model, race, played[at] != 0 ? std::optional(Controls{steer[at], brake[at]}) : std::nullopt);
        if (at == frame)
            return {race, pushes};
        advance(*m_model, pushes, race);
    }
}

Drawing Replay::drawingAt(const Run& run, double time, bool scenery) const {
    const Axis& clock = run.tables.front().axis;
    // A frame that is not finite has no place in the world, so the one before stands in for it.
    const std::size_t drawable = clock.size() - (run.stoppedAtNonFinite && clock.size() > 1 ? 2 : 1);
    const auto [race, pushes] = stateAt(run, std::min(clock.rowAt(time), drawable));
    Drawing drawing = drawRace(*m_model, race, pushes);
    if (scenery)
        std::ranges::copy(*m_scenery->sceneryFor(m_model->road), std::back_inserter(drawing.shapes));
    return drawing;
}

} // namespace shakedown::hill
