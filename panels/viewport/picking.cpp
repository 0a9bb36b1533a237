#include "panels/viewport/picking.h"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>

#include <QLineF>

namespace shakedown {
namespace {

constexpr double pickReach = 4; // Pixels.

About aboutOr(const About& about, const std::string& layer) {
    return {about.title.empty() ? layer : about.title, about.channels, about.body};
}

/// The line's point nearest to `point` on the screen, if `point` is within the line's `radius` or a few pixels of it.
std::optional<glm::vec3> hitOnLine(const Camera& camera, QSizeF size, QPointF point, glm::vec3 from, glm::vec3 to,
                                   float radius) {
    const auto a = camera.project(from, size);
    const auto b = camera.project(to, size);
    if (!a || !b)
        return std::nullopt;
    const double squared = QPointF::dotProduct(*b - *a, *b - *a);
    const double share = squared > 0 ? std::clamp(QPointF::dotProduct(point - *a, *b - *a) / squared, 0.0, 1.0) : 0;
    const glm::vec3 hit = glm::mix(from, to, static_cast<float>(share));
    const double halfWidth = radius * camera.projection[1][1] * size.height() / 2 / glm::distance(hit, camera.eye);
    return QLineF(point, *a + (*b - *a) * share).length() <= std::max(halfWidth, pickReach) ? std::optional(hit)
                                                                                            : std::nullopt;
}

/// The nearest point at which a ray hits the shape, in the shape's own space.
std::optional<glm::vec3> hitOnShape(const Shape& shape, glm::vec3 eye, glm::vec3 sight) {
    if (shape.finish == Shape::Finish::Lines || shape.finish == Shape::Finish::Wire)
        return std::nullopt;
    const glm::dmat4 inward = glm::inverse(glm::dmat4(shape.pose));
    const glm::dvec3 origin = inward * glm::dvec4(eye, 1);
    const glm::dvec3 way = inward * glm::dvec4(sight, 0);
    const Mesh& mesh = *shape.mesh;
    const auto corner = [&](std::size_t index) { return glm::dvec3(mesh.vertices[mesh.indices[index]].position); };
    double nearest = unbounded;
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        glm::dvec2 within{};
        if (double distance = 0;
            glm::intersectRayTriangle(origin, way, corner(i), corner(i + 1), corner(i + 2), within, distance) &&
            distance > 0)
            nearest = std::min(nearest, distance);
    }
    return nearest < unbounded ? std::optional(glm::vec3(origin + way * nearest)) : std::nullopt;
}

} // namespace

std::optional<Pick> pickAt(const ViewFrame& frame, QPointF point, QSizeF size) {
    const Camera& camera = frame.camera;
    std::optional<Pick> best;
    double nearest = unbounded;
    const auto offer = [&](double distance, Pick pick) {
        if (distance < nearest * (frame.drawing.flat ? 1.0001 : 1)) { // In 2D, what is painted last is on top.
            nearest = distance;
            best = std::move(pick);
        }
    };
    for (const Shape& shape : frame.drawing.shapes)
        if (const auto hit = hitOnShape(shape, camera.eye, camera.sightThrough(point, size)))
            offer(glm::distance(glm::vec3(shape.pose * glm::vec4(*hit, 1)), camera.eye),
                  {shape.id, aboutOr(shape.about, shape.layer), *hit});
    const bool hasBody = best && !best->about.body.empty(); // Its contacts and its trail must not hide it.
    for (const Strokes& strokes : hasBody ? std::span<const Strokes>() : frame.drawing.strokes)
        for (const Strokes::Line& line : strokes.lines)
            if (const auto hit = hitOnLine(camera, size, point, line.from, line.to, strokes.radius))
                // Between two lines at about the same depth, prefer the one closer to the click on the screen.
                offer(glm::distance(*hit, camera.eye) - strokes.radius +
                          0.02 * QLineF(point, camera.project(*hit, size).value_or(point)).length(),
                      {strokes.id, aboutOr(strokes.about, strokes.layer), *hit});
    // Arrows are picked before anything else, except near their start, where they would hide their own object.
    for (const Arrow& arrow : frame.drawing.arrows)
        if (const auto from = camera.project(arrow.from, size); from && QLineF(point, *from).length() > 4 * pickReach)
            if (const auto hit = hitOnLine(camera, size, point, arrow.from, arrow.to, 0))
                offer(0, {arrow.channel, {arrow.channel, {arrow.channel}}, *hit});
    return best;
}

std::optional<glm::vec3> positionOf(const Pick& pick, const Drawing& drawing) {
    if (const auto shape = std::ranges::find(drawing.shapes, pick.id, &Shape::id); shape != drawing.shapes.end())
        return shape->pose * glm::vec4(pick.spot, 1);
    if (const auto arrow = std::ranges::find(drawing.arrows, pick.id, &Arrow::channel); arrow != drawing.arrows.end())
        return arrow->to;
    const auto strokes = std::ranges::find(drawing.strokes, pick.id, &Strokes::id);
    if (strokes == drawing.strokes.end() || strokes->lines.empty())
        return std::nullopt;
    const auto middleOf = [](const Strokes::Line& line) { return (line.from + line.to) / 2.0F; };
    return middleOf(std::ranges::min(
        strokes->lines, {}, [&](const Strokes::Line& line) { return glm::distance(middleOf(line), pick.spot); }));
}

Texts channelsAbout(const About& about, const Run& run) {
    const Texts all = channelNamesOf(run);
    Texts names;
    for (const std::string& wanted : about.channels)
        std::ranges::copy_if(all, std::back_inserter(names), [&](const std::string& name) {
            return wanted.ends_with('.') ? name.starts_with(wanted) : name == wanted;
        });
    return names;
}

} // namespace shakedown
