#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/mesh/gltf_pose.h"
#include "core/mesh/gltf_textures.h"
#include "core/mesh/mesh_reader.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <numeric>

namespace shakedown {
namespace {

class GltfReader {
public:
    using Json = GltfFile::Json;

    GltfReader(std::string_view bytes, RawMesh& mesh) : m_file(bytes, mesh), m_mesh(mesh) {}

    void read() {
        if (const Json::json_pointer own("/extras/shakedown"); m_file.list("asset").contains(own)) {
            m_mesh.up = upAxisNamed(m_file.list("asset")[own].value("up", "y"));
            m_mesh.scale = std::clamp(m_file.list("asset")[own].value("metres", 1.0), 1e-6, 1e6);
        }
        addEveryNode();
        m_isCounting = false;
        addEveryNode();
    }

private:
    /// A primitive's triangles, read once however many nodes show it.
    struct Geometry {
        Numbers positions;
        std::vector<std::array<std::uint32_t, 3>> triangles;
        GltfTextures::Mapping mapping;
    };

    void addEveryNode() {
        m_visits = 0;
        for (const Json& root : m_file.rootNodes())
            addNode(root, glm::dmat4(1));
        for (std::size_t mesh = 0; m_file.list("nodes").empty() && mesh < m_file.list("meshes").size(); ++mesh)
            addMesh(mesh, Json::object(), glm::dmat4(1));
    }

    std::vector<glm::dmat4> instancesOf(const Json& node) {
        const Json attributes =
            node.value(Json::json_pointer("/extensions/EXT_mesh_gpu_instancing/attributes"), Json::object());
        const auto given = [&](const char* name, std::size_t width) {
            return attributes.contains(name) ? m_file.accessor(attributes[name], width) : Numbers();
        };
        const std::array parts{given("TRANSLATION", 3), given("ROTATION", 4), given("SCALE", 3)};
        const std::array<Numbers, 3> neutral{{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
        std::vector<glm::dmat4> poses(
            std::max({std::size_t{1}, parts[0].size() / 3, parts[1].size() / 4, parts[2].size() / 3}));
        for (std::size_t i = 0; i < poses.size(); ++i) {
            const auto part = [&](std::size_t which) {
                const std::size_t offset = i * neutral.at(which).size();
                return offset < parts.at(which).size() ? &parts.at(which)[offset] : neutral.at(which).data();
            };
            poses[i] = poseOf(part(0), part(1), part(2));
        }
        return poses;
    }

    void addNode(const Json& index, const glm::dmat4& parent) {
        constexpr std::size_t deepest = 500;
        constexpr std::size_t mostVisits = 2'000'000;
        const Json& node = m_file.item("nodes", index);
        if (m_path.size() >= deepest || ++m_visits > mostVisits)
            m_file.refuse("node " + index.dump() + " is inside itself, or the nodes are too many or nested too deeply");
        m_path.push_back(node.value("name", ""));
        const glm::dmat4 pose = parent * localPoseOf(node);
        if (node.contains("mesh"))
            for (const glm::dmat4& instance : instancesOf(node))
                addMesh(node["mesh"], node, pose * instance);
        for (const Json& child : node.value("children", Json::array()))
            addNode(child, pose);
        m_path.pop_back();
    }

    void addMesh(const Json& index, const Json& node, const glm::dmat4& nodePose) {
        const Json& mesh = m_file.item("meshes", index);
        for (const Json& primitive : mesh.at("primitives")) {
            const auto [entry, isNew] = m_geometries.try_emplace(&primitive);
            const Geometry& geometry = isNew ? entry->second = geometryOf(primitive) : entry->second;
            if (m_isCounting) {
                m_mesh.requireRoomFor(m_counted +=
                                      std::max(geometry.triangles.size(), (geometry.positions.size() + 8) / 9));
                continue;
            }
            Numbers positions = geometry.positions;
            if (!positions.empty())
                applyMorphTargets(m_file, primitive, node.value("weights", mesh.value("weights", Numbers())),
                                  positions);
            const bool isSkinned = node.contains("skin") && !positions.empty() &&
                                   applySkin(m_file, primitive, m_file.item("skins", node["skin"]), positions);
            const glm::dmat4 pose = isSkinned ? glm::dmat4(1) : nodePose; // A skin takes the place of its node's pose.
            const bool mirrored = glm::determinant(pose) < 0;
            const auto first = static_cast<std::uint32_t>(m_mesh.points.size());
            for (std::size_t i = 0; i < positions.size(); i += 3)
                m_mesh.points.emplace_back(pose * glm::dvec4(glm::make_vec3(&positions[i]), 1));
            const std::uint32_t part = geometry.triangles.empty() ? 0 : m_mesh.partFor(partOf(mesh, primitive));
            const auto& [texture, uvs] = geometry.mapping;
            if (texture >= 0)
                m_mesh.texturing.faces.resize(m_mesh.triangles.size());
            for (auto [a, b, c] : geometry.triangles) {
                if (mirrored)
                    std::swap(b, c);
                m_mesh.triangles.push_back({{first + a, first + b, first + c}, part});
                if (texture >= 0)
                    m_mesh.texturing.faces.push_back({texture, {uvs[a], uvs[b], uvs[c]}});
            }
        }
    }

    [[nodiscard]] MeshPart partOf(const Json& mesh, const Json& primitive) const {
        MeshPart part{m_path, mesh.value("name", "")};
        std::erase(part.nodes, "");
        const Json number = primitive.value("material", Json());
        if (!number.is_number_unsigned() || number >= m_file.list("materials").size())
            return part;
        const Json& material = m_file.item("materials", number);
        part.material = material.value("name", "");
        // White is what a textured material has, and says nothing of how it looks.
        const Numbers linear = material.value(Json::json_pointer("/pbrMetallicRoughness/baseColorFactor"), Numbers());
        if (linear.size() >= 3 && linear[0] + linear[1] + linear[2] < 3)
            part.colour = glm::pow(glm::clamp(glm::make_vec3(linear.data()), 0.0, 1.0), glm::dvec3(1 / 2.2));
        return part;
    }

    /// A primitive's positions and indices.
    std::pair<Numbers, Numbers> numbersOf(const Json& primitive) {
        Numbers indices;
        Numbers positions = m_file.attribute(primitive, "POSITION", 3, &indices);
        if (primitive.contains(Json::json_pointer("/extensions/KHR_draco_mesh_compression")))
            return {std::move(positions), std::move(indices)};
        if (primitive.contains("indices"))
            return {std::move(positions), m_file.accessor(primitive["indices"], 1)};
        indices.resize(positions.size() / 3);
        std::iota(indices.begin(), indices.end(), 0);
        return {std::move(positions), std::move(indices)};
    }

    Geometry geometryOf(const Json& primitive) {
        enum Mode { Points = 0, Triangles = 4, Strip, Fan };
        int mode = static_cast<int>(std::clamp(primitive.value("mode", double{Triangles}), -1.0, 99.0));
        if (mode == Points && primitive.at("attributes").contains("POSITION"))
            return {m_file.attribute(primitive, "POSITION", 3)};
        if (mode < Triangles || mode > Fan || !primitive.at("attributes").contains("POSITION"))
            return {};
        mode = primitive.contains(Json::json_pointer("/extensions/KHR_draco_mesh_compression")) ? Triangles : mode;
        auto [positions, indices] = numbersOf(primitive);
        const std::size_t vertices = positions.size() / 3;
        for (const double index : indices)
            if (!(index >= 0 && index < static_cast<double>(vertices)))
                m_file.refuse("the index " + exactText(index) + " is out of range: its primitive" +
                              (m_path.empty() || m_path.back().empty() ? "" : " in " + inQuotes(m_path.back())) +
                              " has " + std::to_string(vertices) + " vertices");
        Geometry geometry{std::move(positions)};
        for (std::size_t i = 2; i < indices.size(); i += mode == Triangles ? 3 : 1) {
            const auto a = static_cast<std::uint32_t>(indices[mode == Fan ? 0 : i - 2]);
            const auto b = static_cast<std::uint32_t>(indices[i - 1]);
            const bool flips = mode == Strip && i % 2 == 1;
            geometry.triangles.push_back({flips ? b : a, flips ? a : b, static_cast<std::uint32_t>(indices[i])});
        }
        geometry.mapping = m_textures.mappingOf(primitive, vertices);
        return geometry;
    }

    GltfFile m_file;
    RawMesh& m_mesh;
    GltfTextures m_textures{m_file, m_mesh};
    Texts m_path;
    std::size_t m_visits = 0;
    bool m_isCounting = true; ///< A first pass only counts: a small file can instance more than memory holds.
    std::size_t m_counted = 0;
    std::map<const Json*, Geometry> m_geometries;
};

} // namespace

void readGltf(std::string_view bytes, RawMesh& mesh) {
    try {
        GltfReader(bytes, mesh).read();
        mesh.gltf = std::make_shared<const std::string>(bytes);
    } catch (const GltfFile::Json::exception& error) {
        const std::string cause = error.what();
        throw InputError({mesh.file},
                         "its JSON is not valid glTF: " + onOneLine(cause.substr(cause.find("] ") + 2, 160)));
    }
}

} // namespace shakedown
