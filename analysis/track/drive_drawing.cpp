#include "analysis/track/drive_drawing.h"

#include "analysis/containment/track_drawing.h"
#include "analysis/driving/car_channels.h"

namespace shakedown::track {

Strokes DriveDrawing::trailOf(const Run& run) const {
    constexpr std::size_t stride = 6;
    const Table& table = run.tables.front();
    const auto placeAt = [&](std::size_t frame) {
        return driving::CarChannels::read(run, frame, m_map->backdrop->space).first.pose.position;
    };
    Strokes trail{"trail", "Trail", {}, 0.03F, false};
    for (std::size_t frame = stride; frame <= run.drawableFrameAt(run.end()); frame += stride)
        trail.lines.push_back({trail.lines.empty() ? placeAt(0) : trail.lines.back().to, placeAt(frame),
                               rgb(table.find("allowed")->values[frame] > 0 ? 0xffe14d : 0xff3b30)});
    return trail;
}

Drawing DriveDrawing::drawingAt(const Run& run, double time, bool scenery) const {
    Drawing drawing = containment::viewOf(*m_map);
    if (scenery)
        drawing.shapes = *m_scenery();
    if (!run.hasFrames() || !m_car)
        return drawing;
    const auto [car, controls] = driving::CarChannels::read(run, run.drawableFrameAt(time), m_map->backdrop->space);
    m_car->addTo(drawing, car, controls.steer);
    if (m_launch) {
        drawing.subject.forward = glm::normalize(*m_launch * glm::vec3(1, 0, 1) - glm::vec3(0, 0.25F, 0));
        drawing.subject.size *= 1.3F;
        drawing.strokes.push_back(trailOf(run));
    }
    return drawing;
}

} // namespace shakedown::track
