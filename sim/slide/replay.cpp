#include "sim/slide/replay.h"

#include "sim/slide/look/airfield.h"
#include "sim/slide/look/apron_drawing.h"

#include <algorithm>
#include <iterator>

namespace shakedown::slide {

void forceScripted(const Models& models, Apron& apron) {
    models.script().forVariablesAt(apron.frame, [&](std::size_t, double displacement) {
        placeLip(models.at(apron.frame).lattice, displacement, apron.lattice);
    });
}

Replay::Replay(std::shared_ptr<const Models> models)
    : m_models(std::move(models)), m_scenery(airfieldShapes(m_models->at(0).site)) {}

Apron Replay::stateAt(const Run& run, std::size_t frame) const {
    Apron apron = run.keyframeBefore<Apron>(frame).second;
    const std::scoped_lock lock(m_mutex);
    if (m_last && m_last->frame > apron.frame && m_last->frame <= frame)
        apron = *m_last;
    const Column& keys = run.tables.front().find("input.shove")->values;
    StageClock untimed;
    while (apron.frame < frame) {
        advance(m_models->at(apron.frame), keys[apron.frame], apron, untimed);
        forceScripted(*m_models, apron);
    }
    m_last = apron;
    return apron;
}

Drawing Replay::drawingAt(const Run& run, double time, bool scenery) const {
    const Apron apron = stateAt(run, run.drawableFrameAt(time));
    Drawing drawing = drawApron(m_models->at(apron.frame), apron);
    if (scenery)
        std::ranges::copy(m_scenery, std::back_inserter(drawing.shapes));
    return drawing;
}

} // namespace shakedown::slide
