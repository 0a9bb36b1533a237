#include "panels/viewport/stroke_mesh.h"

#include <span>

namespace shakedown {
namespace {

void addRibbon(Mesh& mesh, const Strokes::Line& line, float radius, const glm::vec3& eye) {
    const glm::vec3 across = glm::cross(line.to - line.from, line.from - eye);
    if (!(glm::length(across) > 1e-9F))
        return;
    const glm::vec3 side = glm::normalize(across) * radius;
    const glm::vec3 cap = glm::normalize(line.to - line.from) * radius;
    mesh.addQuad(line.from - cap - side, line.from - cap + side, line.to + cap + side, line.to + cap - side,
                 line.colour);
}

void addRod(Mesh& mesh, const Strokes::Line& line, float radius) {
    if (const float length = glm::distance(line.from, line.to); length < radius / 20) {
        mesh.addBall(line.from, glm::vec3(radius), 12, line.colour);
    } else if (std::isfinite(length)) {
        const glm::vec3 overlap = (line.to - line.from) * (radius * 0.25F / length); // Closes the outside of a bend.
        mesh.addTube(line.from - overlap, radius, line.to + overlap, radius, 10, line.colour);
    }
}

} // namespace

std::vector<Shape> shapesOfStrokes(const std::vector<Strokes>& all, const Camera& camera, int pixelsHigh) {
    const float leastRadiusPerMetre = 1.2F / (camera.projection[1][1] * static_cast<float>(pixelsHigh));
    Mesh tubes;
    Mesh ribbons;
    for (const Strokes& strokes : all) {
        for (const Strokes::Line& line : strokes.isOnTop ? std::span<const Strokes::Line>() : strokes.lines) {
            if (strokes.solid)
                addRod(tubes, line, strokes.radius);
            else
                addRibbon(ribbons, line,
                          std::max(strokes.radius, leastRadiusPerMetre * glm::distance(line.from, camera.eye)),
                          camera.eye);
        }
    }
    return {{.id = "solid strokes", .mesh = std::make_shared<const Mesh>(std::move(tubes))},
            {.id = "flat strokes",
             .mesh = std::make_shared<const Mesh>(std::move(ribbons)),
             .finish = Shape::Finish::Paint}};
}

} // namespace shakedown
