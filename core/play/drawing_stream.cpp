#include "core/play/drawing_stream.h"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

namespace shakedown::play {
namespace {

template <class T>
void appendPlain(std::string& bytes, const T& plain) {
    bytes.append(reinterpret_cast<const char*>(&plain), sizeof plain);
}

void appendColour(std::string& bytes, Colour colour) {
    appendPlain(bytes, glm::u8vec3(glm::clamp(colour, 0.0F, 1.0F) * 255.0F + 0.5F));
}

} // namespace

template <class T>
void DrawingStream::put(const T& plain) {
    appendPlain(m_bytes, plain);
}

/// A block's number, and if that is new, its length and its bytes. Padding keeps every number aligned.
void DrawingStream::putBlock(const std::string& bytes) {
    auto known = m_blocks.find(bytes);
    if (known == m_blocks.end())
        known = m_blocks.insert(m_earlierBlocks.extract(bytes)).position;
    if (known != m_blocks.end())
        return put(known->second);
    m_blocks.emplace(bytes, m_blockCount);
    put(m_blockCount++);
    put(static_cast<std::uint32_t>(bytes.size()));
    m_bytes += bytes;
    m_bytes.append(-bytes.size() % 4, 0);
}

void DrawingStream::putMesh(const Mesh& mesh, double share) {
    const auto count = static_cast<std::size_t>(std::ceil(static_cast<double>(mesh.vertices.size()) * share));
    std::string positions;
    std::string colours;
    for (const Mesh::Vertex& vertex : std::span(mesh.vertices).first(count)) {
        // A cloud's points are rounded to 4 mm, which makes them compress to two thirds of the size.
        appendPlain(positions, mesh.indices.empty() ? glm::round(vertex.position * 256.0F) / 256.0F : vertex.position);
        appendColour(colours, vertex.colour);
    }
    putBlock(positions);
    putBlock(colours);
    putBlock({reinterpret_cast<const char*>(mesh.indices.data()), mesh.indices.size() * sizeof(std::uint32_t)});
    const auto picture = m_pictures.find(mesh.texture.get());
    put(std::uint32_t{picture != m_pictures.end()});
    if (picture == m_pictures.end())
        return;
    putBlock(picture->second);
    putBlock({reinterpret_cast<const char*>(mesh.uvs.data()), mesh.uvs.size() * sizeof(glm::vec2)});
    put(mesh.texture->tint);
    put(std::uint32_t{mesh.texture->hasHoles});
}

void DrawingStream::putStrokes(const Strokes& strokes) {
    std::string ends;
    std::string colours;
    for (const Strokes::Line& line : strokes.lines) {
        appendPlain(ends, std::array{line.from, line.to});
        appendColour(colours, line.colour);
    }
    put(strokes.radius);
    put(std::uint32_t{strokes.isOnTop ? 2U : (strokes.solid ? 1U : 0U)});
    putBlock(ends);
    putBlock(colours);
}

std::string DrawingStream::encode(const Drawing& drawing, double pointShare) {
    m_earlierBlocks = std::exchange(m_blocks, {});
    const auto putEach = [&](const auto& items, auto putOne) {
        const auto isShown = [&](const auto& item) {
            return std::ranges::count(drawing.optionalLayers, item.layer) == 0;
        };
        put(static_cast<std::uint32_t>(std::ranges::count_if(items, isShown)));
        for (const auto& item : items)
            if (isShown(item))
                putOne(item);
    };
    putEach(drawing.shapes, [&](const Shape& shape) {
        putBlock(shape.id);
        put(static_cast<std::uint32_t>(shape.finish));
        put(shape.fadesBeyond);
        put(shape.pose);
        putMesh(*shape.mesh, shape.finish == Shape::Finish::Points ? pointShare : 1);
    });
    putEach(drawing.strokes, [&](const Strokes& strokes) { putStrokes(strokes); });
    std::vector<Arrow> arrows = drawing.arrows;
    std::erase_if(arrows, [&](const Arrow& arrow) { return arrow.owner != drawing.arrows.front().owner; });
    putEach(arrows, [&](const Arrow& arrow) {
        putBlock(arrow.channel);
        put(std::array{arrow.from, arrow.to});
    });
    putEach(drawing.labels, [&](const Label& label) {
        putBlock(label.text);
        put(label.at);
    });
    put(drawing.subject);
    put(drawing.overview.value_or(Subject{.size = 0}));
    put(drawing.flat ? drawing.flat->size : glm::vec2());
    putBlock(drawing.caption);
    return std::exchange(m_bytes, {});
}

Drawing sceneryIn(Drawing whole, const Drawing& moving) {
    std::set<std::string> ids;
    for (const Shape& shape : moving.shapes)
        ids.insert(shape.id);
    for (const Strokes& strokes : moving.strokes)
        ids.insert(strokes.id);
    const auto moves = [&](const auto& item) { return ids.contains(item.id); };
    std::erase_if(whole.shapes, moves);
    std::erase_if(whole.strokes, moves);
    whole.arrows.clear();
    whole.labels.clear();
    return whole;
}

} // namespace shakedown::play
