#include "core/mesh/glb_writer.h"

#include "core/base/numbers.h"
#include "core/mesh/gltf_packing.h"

#include <numeric>

namespace shakedown {
namespace {

class GlbWriter {
public:
    using Json = nlohmann::json;

    explicit GlbWriter(PackedGltf start = {{{"asset", {{"version", "2.0"}, {"generator", "Shakedown"}}}}})
        : m_root(std::move(start.root)), m_binary(std::move(start.binary)) {}

    /// Notes what the coordinates mean, which also marks the file as written by Shakedown.
    void describe(Json about) {
        Json& asset = m_root["asset"];
        if (asset.value("extras", Json::object()).is_object())
            asset["extras"]["shakedown"] = std::move(about);
        else
            asset["generator"] = "Shakedown";
    }

    void add(const TriangleMesh& mesh, bool isCollisionOnly) {
        std::vector<std::vector<std::uint32_t>> corners(mesh.parts.size());
        for (const Triangle& triangle : mesh.triangles)
            corners[triangle.part].insert(corners[triangle.part].end(), triangle.corners.begin(),
                                          triangle.corners.end());
        m_isCollisionOnly = isCollisionOnly;
        m_groups.clear();
        for (std::size_t part = 0; part < corners.size(); ++part)
            if (!corners[part].empty())
                addPart(mesh, mesh.parts[part], std::move(corners[part]));
    }

    /// Code that builds colliders expects every primitive to have indices.
    void indexEveryPrimitive() {
        for (std::size_t mesh = 0; mesh < m_root["meshes"].size(); ++mesh) {
            for (Json& primitive : m_root["meshes"][mesh]["primitives"]) {
                if (primitive.contains("indices") || primitive.value("mode", 4) != 4 ||
                    primitive.contains("extensions") || !primitive["attributes"].contains("POSITION"))
                    continue;
                std::vector<std::uint32_t> indices(
                    m_root["accessors"]
                        .at(primitive["attributes"]["POSITION"].get<std::size_t>())["count"]
                        .get<std::size_t>());
                std::iota(indices.begin(), indices.end(), 0);
                primitive["indices"] = addIndices(indices, indices.size());
            }
        }
    }

    std::string bytes() {
        m_root["buffers"][0]["byteLength"] = m_binary.size();
        std::string json = m_root.dump(-1, ' ', false, Json::error_handler_t::replace);
        json.resize((json.size() + 3) / 4 * 4, ' ');
        const auto word = [](std::size_t value) { return bytesIn(std::vector{static_cast<std::uint32_t>(value)}); };
        return "glTF" + word(2) + word(28 + json.size() + m_binary.size()) + word(json.size()) + "JSON" + json +
               word(m_binary.size()) + std::string("BIN\0", 4) + m_binary;
    }

    static Json listOf(const glm::dvec3& vector) { return {vector.x, vector.y, vector.z}; }

private:
    template <class Item>
    static std::string bytesIn(const std::vector<Item>& items) {
        return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
    }

    std::size_t append(const char* list, Json item) {
        m_root[list].push_back(std::move(item));
        return m_root[list].size() - 1;
    }

    std::size_t addAccessor(const std::string& bytes, Json accessor) {
        constexpr int ofVertices = 34962;
        constexpr int ofIndices = 34963;
        accessor["bufferView"] =
            append("bufferViews", {{"buffer", 0},
                                   {"byteOffset", appendAligned(m_binary, bytes)},
                                   {"byteLength", bytes.size()},
                                   {"target", accessor["type"] == "SCALAR" ? ofIndices : ofVertices}});
        return append("accessors", std::move(accessor));
    }

    std::size_t addIndices(const std::vector<std::uint32_t>& indices, std::size_t vertices) {
        const bool areFew = vertices < UINT16_MAX;
        return addAccessor(areFew ? bytesIn(std::vector<std::uint16_t>(indices.begin(), indices.end()))
                                  : bytesIn(indices),
                           {{"componentType", areFew ? 5123 : 5125}, {"type", "SCALAR"}, {"count", indices.size()}});
    }

    /// `corners` are indices into the mesh's points, three for each triangle.
    void addPart(const TriangleMesh& mesh, const MeshPart& part, std::vector<std::uint32_t> corners) {
        const Space aboutOrigin{{}, mesh.space.scale, mesh.space.up};
        std::vector<glm::vec3> positions;
        std::unordered_map<std::uint32_t, std::uint32_t> numbers;
        glm::vec3 low(unbounded);
        glm::vec3 high(-unbounded);
        for (std::uint32_t& corner : corners) {
            const auto [entry, isNew] = numbers.try_emplace(corner, static_cast<std::uint32_t>(positions.size()));
            if (isNew) {
                low = glm::min(low, positions.emplace_back(aboutOrigin.toFile(mesh.points[corner])));
                high = glm::max(high, positions.back());
            }
            corner = entry->second;
        }
        Json primitive{{"attributes",
                        {{"POSITION", addAccessor(bytesIn(positions), {{"componentType", 5126},
                                                                       {"type", "VEC3"},
                                                                       {"count", positions.size()},
                                                                       {"min", listOf(low)},
                                                                       {"max", listOf(high)}})}}}};
        primitive["indices"] = addIndices(corners, positions.size());
        if (!part.material.empty() || part.colour)
            primitive["material"] = materialOf(part);
        addNode(part.nodes, {{"mesh", append("meshes", {{"name", part.mesh}, {"primitives", {primitive}}})},
                             {"translation", listOf(mesh.space.origin)}});
    }

    std::size_t materialOf(const MeshPart& part) {
        Json material{{"name", part.material}, {"pbrMetallicRoughness", {{"metallicFactor", 0}}}};
        if (const glm::dvec3 linear = glm::pow(glm::dvec3(part.colour.value_or(Colour())), glm::dvec3(2.2));
            part.colour)
            material["pbrMetallicRoughness"]["baseColorFactor"] = {linear.r, linear.g, linear.b,
                                                                   m_isCollisionOnly ? 0 : 1};
        if (m_isCollisionOnly) // A fully masked material writes neither colour nor depth.
            material["alphaMode"] = "MASK";
        const auto known = m_materials.find(material);
        return known != m_materials.end() ? known->second : m_materials[material] = append("materials", material);
    }

    /// Adds `node`, named by the last item of `path`. Earlier items name its ancestors, which are created as needed.
    std::size_t addNode(Texts path, Json node) {
        node["name"] = path.empty() ? "" : path.back();
        if (m_isCollisionOnly)
            node["extras"] = {{"collision_only", true}};
        path.resize(std::max<std::size_t>(path.size(), 1) - 1);
        if (!path.empty() && !m_groups.contains(path))
            m_groups[path] = addNode(path, Json::object());
        const std::size_t number = append("nodes", std::move(node));
        m_root["scene"] = m_root.value("scene", std::size_t{0});
        (path.empty() ? m_root["scenes"][m_root["scene"].get<std::size_t>()]["nodes"]
                      : m_root["nodes"][m_groups[path]]["children"])
            .push_back(number);
        return number;
    }

    Json m_root;
    std::string m_binary;
    bool m_isCollisionOnly = false;
    std::map<Json, std::size_t> m_materials;
    std::map<Texts, std::size_t> m_groups;
};

GlbWriter::Json descriptionOf(const Space& space) {
    return {{"up", upAxisName(space.up)}, {"metres", space.scale}};
}

} // namespace

std::string glbOf(const TriangleMesh& mesh) {
    GlbWriter writer;
    writer.describe(descriptionOf(mesh.space));
    writer.add(mesh, false);
    return writer.bytes();
}

std::string uprightGlbOf(const TriangleMesh& mesh) {
    TriangleMesh upright = mesh;
    upright.space = {mesh.space.upright(mesh.space.origin)};
    GlbWriter::Json about = descriptionOf(upright.space);
    about["origin"] = GlbWriter::listOf(upright.space.origin);
    about["source"] = descriptionOf(mesh.space);
    about["source"]["origin"] = GlbWriter::listOf(mesh.space.origin);
    GlbWriter writer;
    writer.describe(about);
    writer.add(upright, false);
    return writer.bytes();
}

std::string glbWithAdded(const TriangleMesh& track, const TriangleMesh& walls) try {
    GlbWriter writer = track.gltf ? GlbWriter(packGltf(*track.gltf, track.file)) : GlbWriter();
    writer.describe(descriptionOf(track.space));
    if (track.gltf)
        writer.indexEveryPrimitive();
    else
        writer.add(track, false);
    writer.add(walls, true);
    return writer.bytes();
} catch (const nlohmann::json::exception& error) {
    throw InputError({track.file}, std::string("its JSON is not valid glTF: ") + error.what());
}

} // namespace shakedown
