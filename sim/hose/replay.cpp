#include "sim/hose/replay.h"

#include "sim/hose/look/forecourt_drawing.h"
#include "sim/hose/look/station.h"
#include "sim/hose/telemetry.h"

#include <algorithm>

namespace shakedown::hose {

SolverReading readingOf(const Model& model, const ParticlePush& push, const Forecourt& forecourt) {
    return model.parameters.rope.diagnostics ? particles::measure(model.rope, push, forecourt.rope) : SolverReading();
}

std::pair<Forecourt, ParticlePush> Replay::stateAt(const Run& run, std::size_t frame) const {
    auto forecourt = run.keyframeBefore<Forecourt>(frame).second;
    while (true) {
        const Controls controls = controlsIn(run.tables.front(), forecourt.frame);
        const ParticlePush push = prepareScripted(*m_models, controls, forecourt);
        if (forecourt.frame == frame)
            return {std::move(forecourt), push};
        advance(m_models->at(forecourt.frame), controls, push, forecourt);
    }
}

Drawing Replay::drawingAt(const Run& run, double time, bool scenery) const {
    const auto [forecourt, push] = stateAt(run, run.drawableFrameAt(time));
    const Model& model = m_models->at(forecourt.frame);
    Drawing drawing = drawForecourt(model, forecourt, readingOf(model, push, forecourt));
    if (scenery)
        std::ranges::copy(stationShapes(), std::back_inserter(drawing.shapes));
    return drawing;
}

} // namespace shakedown::hose
