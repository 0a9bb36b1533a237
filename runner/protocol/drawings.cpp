#include "runner/protocol/drawings.h"

#include "runner/protocol/message.h"
#include "runner/protocol/particles.h"

namespace shakedown::game {
namespace {

struct Bounds {
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};

    void add(const glm::vec3& point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    [[nodiscard]] Subject subject() const {
        return low.x > high.x ? Subject()
                              : Subject{(low + high) / 2.0F, {0, 0, -1}, std::max(glm::distance(low, high), 1.0F)};
    }
};

Subject subjectAround(const Drawing& drawing) {
    Bounds bounds;
    for (const Shape& shape : drawing.shapes)
        for (const float corner : {-0.5F, 0.5F})
            bounds.add(shape.pose * glm::vec4(glm::vec3(corner), 1));
    for (const Strokes& strokes : drawing.strokes)
        for (const Strokes::Line& line : strokes.lines) {
            bounds.add(line.from);
            bounds.add(line.to);
        }
    return bounds.subject();
}

} // namespace

Drawings::Scenery Drawings::sceneryOf(double time, std::vector<Shape> shapes) {
    Bounds bounds;
    for (const Shape& shape : shapes)
        for (const Mesh::Vertex& vertex : shape.mesh->vertices)
            bounds.add(vertex.position);
    return {time, std::make_shared<const std::vector<Shape>>(std::move(shapes)), bounds.subject()};
}

void Drawings::setScenery(double time, std::vector<Shape> shapes) {
    constexpr std::size_t kept = 8; // Earlier times show the oldest scenery that is still kept.
    std::erase_if(m_sceneries, [&](const Scenery& old) { return old.time == time; });
    if (m_sceneries.size() == kept)
        m_sceneries.erase(m_sceneries.begin());
    m_sceneries.push_back(sceneryOf(time, std::move(shapes)));
}

void Drawings::setPath(const Path& path) {
    const double stride = std::max(path.spacing, path.length() / 4000);
    const auto rows = static_cast<std::size_t>(path.length() / stride) + 1;
    Mesh road;
    for (std::size_t row = 0; row < rows; ++row) {
        const Path::Frame frame = path.at(static_cast<double>(row) * stride);
        for (const double side : {-path.halfWidth, path.halfWidth})
            road.vertices.push_back({frame.position + frame.right * static_cast<float>(side), rgb(0x6b7280)});
    }
    road.joinGrid(rows, 2);
    m_road = sceneryOf(
        0, {{"road", "Road", std::make_shared<const Mesh>(std::move(road)), glm::mat4(1), Shape::Finish::Ground}});
}

Drawing Drawings::movingAt(double time) const {
    Drawing drawing{.subject = {.size = 0}};
    try {
        if (!moving.empty())
            drawing = m_maker->movingIn(parseMessage(moving.at(time)));
        if (!particles.empty())
            Particles(parseMessage(particles.at(time))).addTo(drawing);
    } catch (const BadMessage& bad) {
        drawing.caption = std::string("This frame cannot be drawn: ") + bad.what() + ".";
    }
    return drawing;
}

Drawing Drawings::drawingAt(const Run& /*run*/, double time, bool scenery) const {
    Drawing drawing = movingAt(time + 1e-9);
    const auto after = std::ranges::upper_bound(m_sceneries, time, {}, &Scenery::time);
    const Scenery& still = m_sceneries.empty() ? m_road : (after == m_sceneries.begin() ? *after : *std::prev(after));
    if (drawing.subject.size == 0) { // With nothing to follow, the camera shows the whole scene.
        const bool moves = !drawing.shapes.empty() || !drawing.strokes.empty();
        drawing.overview = m_sceneries.empty() && moves ? subjectAround(movingAt(0)) : still.whole;
        drawing.subject = moves ? subjectAround(drawing) : still.whole;
    }
    if (scenery && still.shapes)
        drawing.shapes.insert(drawing.shapes.end(), still.shapes->begin(), still.shapes->end());
    return drawing;
}

} // namespace shakedown::game
