#include "runner/protocol/shapes.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "runner/protocol/message.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace shakedown::game {
namespace {

std::uint32_t colourIn(const Message& shape) {
    return static_cast<std::uint32_t>(std::clamp(numberIn(shape, "colour", 0xc9ced6), 0.0, 16'777'215.0));
}

glm::mat4 poseIn(const Message& shape) {
    const Numbers turn = numbersIn(shape, "turn");
    if (!turn.empty() && turn.size() != 4)
        throw BadMessage("'turn' must be a quaternion: x, y, z and w");
    const glm::quat given = turn.empty() ? glm::quat(1, 0, 0, 0) : glm::quat(turn[3], turn[0], turn[1], turn[2]);
    const glm::quat rotation = std::isnormal(glm::length(given)) ? glm::normalize(given) : glm::quat(1, 0, 0, 0);
    return glm::scale(glm::translate(glm::mat4(1), glm::vec3(pointIn(shape, "at", glm::dvec3()))) * glm::mat4(rotation),
                      glm::vec3(pointIn(shape, "size", glm::dvec3(1))));
}

/// A shape that is one unit across. A cylinder's axis is y.
Mesh unitMeshOf(const std::string& kind, Colour colour) {
    Mesh mesh;
    if (kind == "box")
        mesh.addBox(glm::vec3(-0.5F), glm::vec3(0.5F), colour);
    else if (kind == "ball")
        mesh.addBall({}, glm::vec3(0.5F), 14, colour);
    else if (kind == "cylinder" || kind == "cone")
        mesh.addTube({0, -0.5F, 0}, 0.5F, {0, 0.5F, 0}, kind == "cone" ? 0.0F : 0.5F, 14, colour);
    else
        throw BadMessage("there is no shape " + inQuotes(kind) + " in this message");
    return mesh;
}

Strokes strokesIn(const Message& shape) {
    Strokes strokes{.radius = static_cast<float>(std::clamp(numberIn(shape, "radius", 0), 0.0, 1e6))};
    strokes.solid = strokes.radius > 0;
    const std::vector<glm::dvec3> points = pointsIn(shape, "points");
    for (std::size_t i = 1; i < points.size(); ++i)
        strokes.lines.push_back({points[i - 1], points[i], rgb(colourIn(shape))});
    return strokes;
}

Mesh sceneryMeshIn(const Message& shape) {
    const std::string kind = nameIn(shape, "shape");
    const Colour colour = rgb(colourIn(shape));
    Mesh mesh;
    if (kind == "line") {
        const Strokes strokes = strokesIn(shape);
        const float radius = strokes.solid ? strokes.radius : 0.03F;
        for (const Strokes::Line& line : strokes.lines)
            if (line.from != line.to)
                mesh.addTube(line.from, radius, line.to, radius, 4, colour);
        return mesh;
    }
    if (kind != "mesh")
        return unitMeshOf(kind, colour);
    for (const glm::dvec3& point : pointsIn(shape, "points"))
        mesh.vertices.push_back({point, colour});
    for (const double index : numbersIn(shape, "indices")) {
        if (!(index >= 0 && index < static_cast<double>(mesh.vertices.size())))
            throw BadMessage("an index of a mesh is outside its list of points");
        mesh.indices.push_back(static_cast<std::uint32_t>(index));
    }
    for (std::uint32_t i = 0; !fieldOf(shape, "indices") && i < mesh.vertices.size(); ++i)
        mesh.indices.push_back(i);
    mesh.indices.resize(mesh.indices.size() / 3 * 3);
    return mesh;
}

} // namespace

std::shared_ptr<const Mesh> ShapeMaker::meshOf(const std::string& kind, std::uint32_t colour) {
    constexpr std::size_t mostMeshes = 4096;
    const std::scoped_lock lock(m_mutex);
    if (m_meshes.size() > mostMeshes)
        m_meshes.clear();
    if (const auto known = m_meshes.find({kind, colour}); known != m_meshes.end())
        return known->second;
    const auto mesh = std::make_shared<const Mesh>(unitMeshOf(kind, rgb(colour)));
    return m_meshes[{kind, colour}] = mesh;
}

Drawing ShapeMaker::movingIn(const Message& message) {
    Drawing drawing{.subject = {.size = 0}};
    for (std::size_t number = 0; const Message& shape : listIn(message, "shapes", limits::gameShapes)) {
        const std::string kind = nameIn(shape, "shape");
        const std::string id = "game " + std::to_string(number++);
        const std::string layer = textIn(shape, "layer", "Game");
        const std::string name = textIn(shape, "name", "");
        const About about{name, name.empty() ? Texts() : Texts{name, name + "."}};
        if (kind == "follow") {
            const glm::dvec3 forward = pointIn(shape, "forward", glm::dvec3(1, 0, 0));
            drawing.subject = {pointIn(shape, "at"),
                               std::hypot(forward.x, forward.z) > 1e-6 ? glm::normalize(forward) : glm::dvec3(1, 0, 0),
                               static_cast<float>(std::clamp(numberIn(shape, "length", 2), 1e-3, 1e6))};
        } else if (kind == "label") {
            drawing.labels.push_back({layer, textIn(shape, "text"), pointIn(shape, "at")});
        } else if (kind == "arrow") {
            drawing.arrows.push_back({layer, nameIn(shape, "channel"), pointIn(shape, "at"), pointIn(shape, "to")});
        } else if (kind == "line") {
            Strokes& strokes = drawing.strokes.emplace_back(strokesIn(shape));
            strokes.id = id;
            strokes.layer = layer;
            strokes.about = about;
        } else {
            drawing.shapes.push_back({.id = id,
                                      .layer = layer,
                                      .mesh = meshOf(kind, colourIn(shape)),
                                      .pose = poseIn(shape),
                                      .hasGhost = drawing.shapes.empty(),
                                      .about = about});
        }
    }
    return drawing;
}

std::vector<Shape> ShapeMaker::sceneryIn(const Message& message) {
    std::map<std::string, Mesh> layers;
    std::size_t triangles = 0;
    for (const Message& shape : listIn(message, "shapes", limits::gameShapes)) {
        const Mesh part = sceneryMeshIn(shape);
        triangles += part.indices.size() / 3;
        if (triangles > limits::gameTriangles)
            throw BadMessage("scenery has at most " + counted(limits::gameTriangles, "triangle"));
        const glm::mat4 pose = poseIn(shape);
        Mesh& whole = layers[textIn(shape, "layer", "Scenery")];
        const auto first = static_cast<std::uint32_t>(whole.vertices.size());
        for (const Mesh::Vertex& vertex : part.vertices)
            whole.vertices.push_back({pose * glm::vec4(vertex.position, 1), vertex.colour});
        for (const std::uint32_t index : part.indices)
            whole.indices.push_back(first + index);
    }
    std::vector<Shape> shapes;
    for (auto& [layer, mesh] : layers)
        if (!mesh.indices.empty())
            shapes.push_back({"scenery " + layer, layer, std::make_shared<const Mesh>(std::move(mesh)), glm::mat4(1),
                              Shape::Finish::Ground});
    return shapes;
}

} // namespace shakedown::game
