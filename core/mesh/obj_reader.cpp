#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/mesh/mesh_reader.h"
#include "core/mesh/word_reader.h"

#include <algorithm>
#include <charconv>

namespace shakedown {
namespace {

class ObjReader {
public:
    ObjReader(std::string_view text, std::string encoding, RawMesh& mesh)
        : m_words(text, mesh.file), m_encoding(std::move(encoding)), m_mesh(mesh) {}

    void read() {
        while (m_words.nextLine()) {
            const std::string_view keyword = m_words.word();
            if (keyword == "v")
                readPoint();
            else if (keyword == "vt")
                readUv();
            else if (keyword == "f")
                readFace();
            else if (keyword == "mtllib")
                readColours(m_words.rest());
            else if (keyword == "o" || keyword == "g" || keyword == "usemtl")
                readName(keyword);
            else if (keyword == "#" && m_mesh.points.empty())
                readUnit(lowered(m_words.rest()));
        }
        for (const Face& face : m_waiting)
            addFace(face);
        for (MeshPart& part : m_mesh.parts)
            if (const auto colour = m_colours.find(part.material); colour != m_colours.end())
                part.colour = colour->second;
    }

private:
    struct Face {
        std::vector<std::uint32_t> corners;
        std::uint32_t part = 0;
        int line = 0;
        std::vector<glm::vec2> uvs; ///< By corner, if the face has a texture.
    };

    void readPoint() {
        m_mesh.requireRoomFor(1);
        m_mesh.points.push_back(m_words.vertex());
    }

    void readUv() {
        m_mesh.requireRoomFor(m_uvs.size() / 3);
        const double u = parseNumber(m_words.word()).value_or(0);
        m_uvs.emplace_back(u, 1 - parseNumber(m_words.word()).value_or(0));
    }

    /// `corner` is what follows a vertex's number in a face, such as `/12/7`.
    void addUvOf(std::string_view corner) {
        std::int64_t index = 0;
        std::from_chars(corner.begin() + 1, corner.end(), index);
        if (const std::int64_t uv = index < 0 ? std::ssize(m_uvs) + index : index - 1;
            uv >= 0 && uv < std::ssize(m_uvs))
            m_face.uvs.push_back(m_uvs[uv]);
    }

    /// SketchUp says `# File units = inches`.
    void readUnit(const std::string& comment) {
        constexpr std::string_view lead = "file units = ";
        static const std::map<std::string, double> metres{{"millimeters", 0.001}, {"centimeters", 0.01},
                                                          {"meters", 1},          {"inches", 0.0254},
                                                          {"feet", 0.3048},       {"yards", 0.9144}};
        if (comment.starts_with("this file uses centimeters")) // Maya says so whatever a unit means to the artist.
            m_mesh.notices.push_back({m_words.location(),
                                      "its header says centimetres, as Maya always does, but a unit "
                                      "is taken as a metre unless the scene gives `scale: 0.01`"});
        if (!comment.starts_with(lead))
            return;
        const std::string unit = comment.substr(lead.size());
        if (metres.contains(unit))
            m_mesh.scale = metres.at(unit);
        if (m_mesh.scale != 1)
            m_mesh.notices.push_back(
                {m_words.location(), "its header gives the unit " + inQuotes(unit) +
                                         (m_mesh.scale ? ", which is used unless the scene gives a `scale`"
                                                       : ", which is unknown; give `scale` in the scene, or --scale")});
    }

    void readName(std::string_view keyword) {
        if (keyword == "o")
            m_group.clear();
        (keyword == "o" ? m_object : (keyword == "g" ? m_group : m_material)) = m_words.rest();
        m_part.reset();
    }

    void readFace() {
        if (!m_part) {
            Texts nodes{m_object, m_group};
            if (m_group.find(' ') != std::string::npos) // Several groups, or else one name with spaces.
                std::ranges::move(split(m_group, ' '), std::back_inserter(nodes));
            std::erase(nodes, "");
            m_part = m_mesh.partFor({nodes, "", m_material});
        }
        m_face.corners.clear();
        m_face.uvs.clear();
        for (std::string_view word; !(word = m_words.word()).empty() && !word.starts_with('#');) {
            std::int64_t index = 0;
            const char* end = std::from_chars(word.begin(), word.end(), index).ptr;
            const std::int64_t point = index < 0 ? std::ssize(m_mesh.points) + index : index - 1;
            if (end != word.end() && *end != '/')
                m_words.refuse("a face's corner must be the number of a vertex, not " + inQuotes(word));
            if (point < 0 || point > std::int64_t{UINT32_MAX})
                m_words.refuse("the index " + inQuotes(word) +
                               " is out of range: vertices count from 1, and there are " +
                               std::to_string(m_mesh.points.size()) + " so far");
            m_face.corners.push_back(static_cast<std::uint32_t>(point));
            if (end != word.end() && !m_textures.empty())
                addUvOf({end, word.end()});
        }
        if (m_face.corners.size() < 3 && m_words.unread().empty())
            m_words.refuse("a face needs three corners, and this has " + std::to_string(m_face.corners.size()));
        if (m_face.corners.size() < 3)
            return;
        m_face.part = *m_part;
        if (std::ranges::max(m_face.corners) < m_mesh.points.size())
            return addFace(m_face);
        m_face.line = m_words.location().line; // Some writers give the vertices after the faces.
        m_waiting.push_back(m_face);
    }

    void addFace(const Face& face) {
        if (const std::size_t last = std::ranges::max(face.corners); last >= m_mesh.points.size())
            throw InputError({m_mesh.file, face.line}, "the index " + std::to_string(last + 1) +
                                                           " is out of range: the file has " +
                                                           std::to_string(m_mesh.points.size()) + " vertices");
        const std::size_t first = m_mesh.triangles.size();
        m_mesh.addPolygon(face.corners, face.part);
        const auto texture = m_textures.find(m_mesh.parts[face.part].material);
        if (texture == m_textures.end() || face.uvs.size() != face.corners.size())
            return;
        m_mesh.texturing.faces.resize(first);
        for (const Triangle& triangle : std::span(m_mesh.triangles).subspan(first))
            std::ranges::transform(triangle.corners,
                                   m_mesh.texturing.faces.emplace_back(Texturing::Face{texture->second}).uvs.begin(),
                                   [&](std::uint32_t corner) {
                                       return face.uvs[std::ranges::find(face.corners, corner) - face.corners.begin()];
                                   });
    }

    /// `line` is the picture's name, after any options such as `-s 2 2`.
    void addTexture(const std::string& material, std::string line, const std::string& owner) {
        std::ranges::replace(line, '\\', '/');
        const std::string name = line.starts_with('-') ? line.substr(line.rfind(' ') + 1) : line;
        m_textures[material] = static_cast<int>(m_mesh.texturing.textures.size());
        m_mesh.texturing.textures.push_back(
            std::make_shared<const Texture>(Texture{.file = resolvedFrom(owner, name), .hasHoles = true}));
    }

    void readColours(const std::string& name) {
        const auto read = [&] {
            const std::string file = resolvedFrom(m_mesh.file, name);
            const std::string text = decodeText(readBytes(file, limits::roadBytes), file, m_encoding);
            std::string material;
            for (WordReader words(text, file); words.nextLine();) {
                if (const std::string_view keyword = words.word(); keyword == "newmtl")
                    material = words.rest();
                else if (keyword == "map_Kd")
                    addTexture(material, words.rest(), file);
                else if (keyword == "Kd")
                    m_colours[material] =
                        glm::clamp(Colour{glm::dvec3{words.number("red"), words.number("green"), words.number("blue")}},
                                   0.0F, 1.0F);
            }
        };
        if (attempt(read))
            m_mesh.notices.push_back(
                {m_words.location(), "its materials in " + inQuotes(name) +
                                         " cannot be read, so they keep their names and lose their colours"});
    }

    WordReader m_words;
    std::string m_encoding;
    RawMesh& m_mesh;
    std::string m_object;
    std::string m_group;
    std::string m_material;
    std::optional<std::uint32_t> m_part;
    Face m_face;
    std::vector<Face> m_waiting;
    std::map<std::string, Colour> m_colours;
    std::map<std::string, int> m_textures; ///< By material.
    std::vector<glm::vec2> m_uvs;
};

} // namespace

void readObj(std::string_view text, const std::string& encoding, RawMesh& mesh) {
    ObjReader(text, encoding, mesh).read();
}

} // namespace shakedown
