#include "core/mesh/glb_writer.h"

#include "core/base/numbers.h"

#include <nlohmann/json.hpp>

namespace shakedown {
namespace {

constexpr double mostSteps = 65'534;

class GlbWriter {
public:
    using Json = nlohmann::json;

    explicit GlbWriter(const TriangleMesh& mesh) : m_mesh(mesh), m_triangles(mesh.parts.size()) {
        for (const Triangle& triangle : mesh.triangles)
            m_triangles[triangle.part].push_back(triangle.corners);
        const double coarsest = 0.02 / mesh.space.scale;
        m_step = glm::dvec3(coarsest / 40);
        for (std::size_t part = 0; part < m_triangles.size(); ++part) {
            const auto [low, high] = boundsOf(part);
            if (const glm::dvec3 step = (high - low) / (mostSteps - 2);
                glm::all(glm::lessThanEqual(step, glm::dvec3(coarsest))))
                m_step = glm::max(m_step, step);
        }
    }

    std::string write() {
        m_root = {
            {"asset",
             {{"version", "2.0"},
              {"generator", "Shakedown"},
              {"extras", {{"shakedown", {{"up", upAxisName(m_mesh.space.up)}, {"metres", m_mesh.space.scale}}}}}}},
            {"extensionsUsed", {"KHR_mesh_quantization"}},
            {"extensionsRequired", {"KHR_mesh_quantization"}},
            {"scene", 0},
            {"scenes", {{{"nodes", Json::array()}}}}};
        for (std::size_t part = 0; part < m_triangles.size(); ++part)
            if (!m_triangles[part].empty())
                addPart(part);
        m_root["buffers"] = {{{"byteLength", m_binary.size()}}};
        std::string json = m_root.dump(-1, ' ', false, Json::error_handler_t::replace);
        json.resize((json.size() + 3) / 4 * 4, ' ');
        const auto word = [](std::size_t value) { return bytesIn(std::vector{static_cast<std::uint32_t>(value)}); };
        return "glTF" + word(2) + word(28 + json.size() + m_binary.size()) + word(json.size()) + "JSON" + json +
               word(m_binary.size()) + std::string("BIN\0", 4) + m_binary;
    }

private:
    template <class Item>
    static std::string bytesIn(const std::vector<Item>& items) {
        return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
    }
    static Json listOf(const glm::dvec3& vector) { return {vector.x, vector.y, vector.z}; }

    [[nodiscard]] glm::dvec3 offsetOf(std::uint32_t point) const {
        return m_mesh.space.toFile(m_mesh.points[point]) - m_mesh.space.origin;
    }

    [[nodiscard]] std::pair<glm::dvec3, glm::dvec3> boundsOf(std::size_t part) const {
        std::pair bounds{glm::dvec3(unbounded), glm::dvec3(-unbounded)};
        for (const auto& corners : m_triangles[part])
            for (const std::uint32_t corner : corners)
                bounds = {glm::min(bounds.first, offsetOf(corner)), glm::max(bounds.second, offsetOf(corner))};
        return bounds;
    }

    std::size_t append(const char* list, Json item) {
        m_root[list].push_back(std::move(item));
        return m_root[list].size() - 1;
    }

    /// `stride` is 0 for indices.
    std::size_t addAccessor(const std::string& bytes, std::size_t stride, Json accessor) {
        Json view{{"buffer", 0},
                  {"byteOffset", m_binary.size()},
                  {"byteLength", bytes.size()},
                  {"target", stride > 0 ? 34962 : 34963}};
        if (stride > 0)
            view["byteStride"] = stride;
        m_binary += bytes;
        m_binary.resize((m_binary.size() + 3) / 4 * 4);
        accessor["bufferView"] = append("bufferViews", std::move(view));
        return append("accessors", std::move(accessor));
    }

    void addPart(std::size_t number) {
        const auto [low, high] = boundsOf(number);
        const glm::dvec3 first = glm::round(low / m_step);
        const glm::dvec3 last = glm::round(high / m_step) - first;
        const bool fits = glm::all(glm::lessThanEqual(last, glm::dvec3(mostSteps)));
        std::vector<glm::vec3> steps;
        std::vector<std::uint32_t> indices;
        std::map<std::array<float, 3>, std::uint32_t> numbers;
        for (const auto& corners : m_triangles[number]) {
            for (const std::uint32_t corner : corners) {
                const glm::vec3 step = glm::round(offsetOf(corner) / m_step) - first;
                const auto [entry, isNew] =
                    numbers.try_emplace({step.x, step.y, step.z}, static_cast<std::uint32_t>(steps.size()));
                if (isNew)
                    steps.push_back(step);
                indices.push_back(entry->second);
            }
        }
        std::vector<glm::u16vec4> shorts;
        for (std::size_t i = 0; fits && i < steps.size(); ++i)
            shorts.emplace_back(steps[i], 0);
        const bool few = steps.size() <= mostSteps;
        Json primitive{{"attributes",
                        {{"POSITION", addAccessor(fits ? bytesIn(shorts) : bytesIn(steps), fits ? 8 : 12,
                                                  {{"componentType", fits ? 5123 : 5126},
                                                   {"type", "VEC3"},
                                                   {"count", steps.size()},
                                                   {"min", {0, 0, 0}},
                                                   {"max", listOf(glm::vec3(last))}})}}}};
        primitive["indices"] =
            addAccessor(few ? bytesIn(std::vector<std::uint16_t>(indices.begin(), indices.end())) : bytesIn(indices), 0,
                        {{"componentType", few ? 5123 : 5125}, {"type", "SCALAR"}, {"count", indices.size()}});
        const MeshPart& part = m_mesh.parts[number];
        if (!part.material.empty() || part.colour)
            primitive["material"] = materialOf(part);
        const std::size_t mesh = append("meshes", {{"name", part.mesh}, {"primitives", {primitive}}});
        addNode(
            part.nodes,
            {{"mesh", mesh}, {"translation", listOf(m_mesh.space.origin + first * m_step)}, {"scale", listOf(m_step)}});
    }

    std::size_t materialOf(const MeshPart& part) {
        Json material{{"name", part.material}, {"pbrMetallicRoughness", {{"metallicFactor", 0}}}};
        if (const glm::dvec3 linear = glm::pow(glm::dvec3(part.colour.value_or(Colour())), glm::dvec3(2.2));
            part.colour)
            material["pbrMetallicRoughness"]["baseColorFactor"] = {linear.r, linear.g, linear.b, 1};
        const auto known = m_materials.find(material);
        return known != m_materials.end() ? known->second : m_materials[material] = append("materials", material);
    }

    /// Under the nodes that the rest of `path` names, which are made as they are needed.
    std::size_t addNode(Texts path, Json node) {
        node["name"] = path.empty() ? "" : path.back();
        path.resize(std::max<std::size_t>(path.size(), 1) - 1);
        if (!path.empty() && !m_groups.contains(path))
            m_groups[path] = addNode(path, Json::object());
        const std::size_t number = append("nodes", std::move(node));
        (path.empty() ? m_root["scenes"][0]["nodes"] : m_root["nodes"][m_groups[path]]["children"]).push_back(number);
        return number;
    }

    const TriangleMesh& m_mesh;
    std::vector<std::vector<std::array<std::uint32_t, 3>>> m_triangles; ///< By part.
    glm::dvec3 m_step{};
    Json m_root;
    std::string m_binary;
    std::map<Json, std::size_t> m_materials;
    std::map<Texts, std::size_t> m_groups;
};

} // namespace

std::string glbOf(const TriangleMesh& mesh) {
    return GlbWriter(mesh).write();
}

} // namespace shakedown
