#include "core/recording/stored_drawings.h"

#include "core/recording/bytes.h"

#include <glm/gtc/type_precision.hpp>

#include <bit>
#include <limits>
#include <utility>

namespace shakedown {

static_assert(std::endian::native == std::endian::little && sizeof(Mesh::Vertex) == 24 && sizeof(Subject) == 28 &&
              sizeof(Shape::Finish) == 4);

void bytesOf(About& it, auto& bytes) {
    bytes(it.title);
    bytes(it.channels);
}
void bytesOf(Shape& it, auto& bytes) {
    bytes(it.id);
    bytes(it.layer);
    bytes(it.mesh);
    bytes(it.pose);
    bytes(it.finish);
    bytes(it.fadesBeyond);
    bytes(it.hasGhost);
    bytes(it.about);
}
void bytesOf(Strokes& it, auto& bytes) {
    bytes(it.id);
    bytes(it.layer);
    bytes(it.lines);
    bytes(it.radius);
    bytes(it.solid);
    bytes(it.about);
}
void bytesOf(Arrow& it, auto& bytes) {
    bytes(it.layer);
    bytes(it.channel);
    bytes(it.from);
    bytes(it.to);
    bytes(it.owner);
}
void bytesOf(Label& it, auto& bytes) {
    bytes(it.layer);
    bytes(it.text);
    bytes(it.at);
}
void bytesOf(TimedDrawing& it, auto& bytes) {
    bytes(it.time);
    bytes(it.drawing.subject);
    bytes(it.drawing.shapes);
    bytes(it.drawing.arrows);
    bytes(it.drawing.labels);
    bytes(it.drawing.overview);
    bytes(it.drawing.caption);
    bytes(it.drawing.strokes);
    bytes(it.drawing.optionalLayers);
}
void bytesOf(Mesh& it, auto& bytes) {
    bytes(it.vertices);
    bytes(it.indices);
}

namespace {

using Lines = std::vector<Strokes::Line>;

/// A line in 16 bytes: its ends in 65,535ths of the bounding box of its `Strokes`, and its colour in 255ths.
struct StoredLine {
    glm::u16vec3 from;
    glm::u16vec3 to;
    glm::u8vec4 colour;
};

void writeLines(const Lines& lines, auto& bytes) {
    glm::vec3 low(std::numeric_limits<float>::max());
    glm::vec3 high(std::numeric_limits<float>::lowest());
    for (const Strokes::Line& line : lines) {
        low = glm::min(low, glm::min(line.from, line.to));
        high = glm::max(high, glm::max(line.from, line.to));
    }
    const glm::vec3 grain = glm::max(high - low, 1e-6F) / 65'535.0F;
    std::vector<StoredLine> stored;
    for (const Strokes::Line& line : lines)
        stored.push_back({glm::round((line.from - low) / grain), glm::round((line.to - low) / grain),
                          glm::round(glm::vec4(line.colour, 1) * 255.0F)});
    bytes(low);
    bytes(grain);
    bytes(stored);
}

void readLines(Lines& lines, auto& bytes) {
    glm::vec3 low{};
    glm::vec3 grain{};
    std::vector<StoredLine> stored;
    bytes(low);
    bytes(grain);
    bytes(stored);
    for (const StoredLine& line : stored)
        lines.push_back(
            {low + glm::vec3(line.from) * grain, low + glm::vec3(line.to) * grain, glm::vec3(line.colour) / 255.0F});
}

using MeshPointer = std::shared_ptr<const Mesh>;

struct BytesOut : BytesWriter<BytesOut> {
    std::function<std::uint32_t(const MeshPointer&)> numberOf;

    template <class T>
    void operator()(const T& it) {
        if constexpr (std::same_as<T, MeshPointer>)
            (*this)(numberOf(it));
        else if constexpr (std::same_as<T, Lines>)
            writeLines(it, *this);
        else if constexpr (std::same_as<T, std::optional<Subject>>)
            (*this)(it ? std::vector{*it} : std::vector<Subject>());
        else
            BytesWriter::operator()(it);
    }
};

struct BytesIn : BytesReader<BytesIn> {
    std::function<MeshPointer(std::uint32_t)> meshNumbered;

    template <class T>
    void operator()(T& it) {
        if constexpr (std::same_as<T, MeshPointer>) {
            it = meshNumbered(next<std::uint32_t>());
        } else if constexpr (std::same_as<T, Shape::Finish>) {
            it = static_cast<T>(std::min(next<std::uint32_t>(), static_cast<std::uint32_t>(Shape::Finish::Points)));
        } else if constexpr (std::same_as<T, Lines>) {
            readLines(it, *this);
        } else if constexpr (std::same_as<T, std::optional<Subject>>) {
            for (const Subject& subject : next<std::vector<Subject>>())
                it = subject;
        } else {
            BytesReader::operator()(it);
            if constexpr (std::same_as<T, Shape>)
                if (!it.mesh)
                    throw Damage("a shape has no mesh");
        }
    }
};

} // namespace

std::uint32_t DrawingPacker::numberOf(const std::shared_ptr<const Mesh>& mesh) {
    const auto [entry, isNew] = m_numbers.try_emplace(mesh, static_cast<std::uint32_t>(m_numbers.size()));
    if (isNew) {
        BytesOut out;
        out(*mesh);
        m_newMeshes.emplace(entry->second, packed(out.bytes));
    }
    return entry->second;
}

std::string DrawingPacker::pack(const std::vector<TimedDrawing>& frames) {
    BytesOut out{{}, [this](const MeshPointer& mesh) { return numberOf(mesh); }};
    out(frames);
    return packed(out.bytes);
}

std::shared_ptr<const Mesh> StoredAnimator::meshNumbered(std::uint32_t number) const {
    if (const auto known = m_meshes.find(number); known != m_meshes.end())
        return known->second;
    const auto stored = m_parts.meshes.find(number);
    const std::string bytes = stored == m_parts.meshes.end() ? "" : unpacked(stored->second);
    Mesh mesh = BytesIn{{bytes}, {}}.next<Mesh>();
    if (!mesh.indices.empty() && std::ranges::max(mesh.indices) >= mesh.vertices.size())
        throw Damage("a mesh lacks a vertex");
    return m_meshes[number] = std::make_shared<const Mesh>(std::move(mesh));
}

std::vector<TimedDrawing> StoredAnimator::unpack(const std::string& block) const {
    try {
        const std::string bytes = unpacked(block);
        return BytesIn{{bytes}, [this](std::uint32_t number) { return meshNumbered(number); }}
            .next<std::vector<TimedDrawing>>();
    } catch (const Damage&) {
        return {};
    }
}

Drawing StoredAnimator::drawingAt(const Run& /*run*/, double time, bool scenery) const {
    const std::scoped_lock lock(m_mutex);
    const auto after = m_parts.frames.upper_bound(time);
    const std::string& block = (after == m_parts.frames.begin() ? after : std::prev(after))->second;
    if (std::exchange(m_openBlock, &block) != &block)
        m_openFrames = unpack(block);
    const auto later = std::ranges::upper_bound(m_openFrames, time, {}, &TimedDrawing::time);
    Drawing drawing = m_openFrames.empty() ? Drawing() : (later == m_openFrames.begin() ? later : later - 1)->drawing;
    if (scenery && !m_scenery)
        m_scenery = unpack(m_parts.scenery);
    if (scenery && !m_scenery->empty())
        std::ranges::copy(m_scenery->front().drawing.shapes, std::back_inserter(drawing.shapes));
    return drawing;
}

} // namespace shakedown
