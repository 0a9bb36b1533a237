#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/random.h"
#include "core/mesh/glb_writer.h"
#include "core/mesh/mesh_reader.h"
#include "core/mesh/roles.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

#include <set>

namespace shakedown::testing {

class MeshTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const TriangleMesh> meshOf(const std::string& bytes, const std::string& name,
                                                      UpAxis up = UpAxis::Y, double scale = 1) {
        return placeMesh(readMesh(bytes, name), up, scale);
    }
    static std::string figuresOf(const TriangleMesh& mesh) {
        std::string text = std::to_string(mesh.triangles.size()) + " of " + roundedText(mesh.area) + ", " +
                           roundedText(mesh.upArea) + " up";
        for (const glm::dvec3& corner : {mesh.low, mesh.high})
            text += " " + mesh.space.text(mesh.space.fromFile(corner));
        return text;
    }
    static std::string refusalOf(const std::string& bytes, const std::string& name) {
        return errorOf([&] { meshOf(bytes, name); });
    }
    template <class T>
    static std::string bytesOf(const std::vector<T>& values) {
        return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
    }

    /// A 2 m square as a strip's four corners in accessor 0; views 1 to 3 hold indices, one index, and one point.
    static std::string gltfWith(const std::string& nodes, const std::string& primitive = "'mode': 5",
                                const std::string& accessors = "", const std::string& more = "") {
        const std::string buffer = bytesOf<float>({0, 0, 0, 0, 0, 2, 2, 0, 0, 2, 0, 2}) +
                                   bytesOf<std::uint8_t>({0, 1, 3, 2, 3, 0, 0, 9}) + bytesOf<float>({4, 0, 2});
        std::string text = "{'asset': {'version': '2.0'}, " + more + "'nodes': [" + nodes +
                           "], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, " + primitive +
                           "}]}], 'accessors': [{'bufferView': 0, 'count': 4, 'type': 'VEC3', 'componentType': 5126" +
                           accessors +
                           "}], 'bufferViews': [{'buffer': 0, 'byteLength': 48}, {'buffer': 0, 'byteOffset': 48, "
                           "'byteLength': 8}, {'buffer': 0, 'byteOffset': 52, 'byteLength': 1}, "
                           "{'buffer': 0, 'byteOffset': 56, 'byteLength': 12}], 'buffers': [{'byteLength': 68, 'uri': "
                           "'data:application/octet-stream;base64," +
                           QByteArray::fromStdString(buffer).toBase64().toStdString() + "'}]}";
        std::ranges::replace(text, '\'', '"');
        return text;
    }

    static std::vector<std::pair<std::string, std::string>> squareInEachFormat() {
        const std::string header = "element vertex 4\nproperty float x\nproperty float y\nproperty float z\nelement "
                                   "face 1\nproperty list uchar int vertex_indices\nend_header\n";
        const std::string points = bytesOf<float>({0, 0, 0, 0, 0, 2, 2, 0, 2, 2, 0, 0});
        std::string swapped = points + bytesOf<int>({0, 1, 2, 3});
        for (auto word = swapped.begin(); word != swapped.end(); word += 4)
            std::reverse(word, word + 4);
        const std::string facets = bytesOf<float>({0, 0, 0}) + points.substr(0, 36) + "  " +
                                   bytesOf<float>({0, 0, 0, 0, 0, 0}) + points.substr(24) + "  ";
        const std::string obj = "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\nf 1 2 3 4\n";
        return {
            {"a.obj", obj},
            {"b.OBJ", "\xEF\xBB\xBF# made\r\nf 1/1/1 2//1 \\\r\n 3/2 4 # last\r\nv 0 0 0 1 1 1\r\nv\t0,0 0 2,0\r\nv +2 "
                      "0 2e0\r\nv 2 0 0"},
            {"a.ply", "ply\nformat ascii 1.0\ncomment made\n" + header + "0 0 0\n0 0 2\n2 0 2\n2 0 0\n4 0 1 2 3\n"},
            {"b.ply",
             "ply\r\nformat binary_little_endian 1.0\r\n" + header + points + "\x04" + bytesOf<int>({0, 1, 2, 3})},
            {"c.ply",
             "ply\nformat binary_big_endian 1.0\n" + header + swapped.substr(0, 48) + "\x04" + swapped.substr(48)},
            {"a.stl",
             "solid a\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 0 0 2\nvertex 2 0 2\nendloop\nendfacet\n"
             "facet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 2 0 2\nvertex 2 0 0\nendloop\nendfacet\nendsolid "
             "a\n"},
            {"b.stl", "solid, says a binary one" + std::string(56, ' ') + bytesOf<int>({2}) + facets},
            {"a.gltf", gltfWith("{'mesh': 0}")},
            {"a.glb", glbOf(*meshOf(obj, "a.obj"))}};
    }

private slots:
    void eachFormatGivesTheSameSquare() {
        for (const auto& [name, bytes] : squareInEachFormat())
            COMPARE_TEXT(name + figuresOf(*meshOf(bytes, name)), name + "2 of 4, 4 up (0, 0, 0) (2, 0, 2)");
    }

    void noDamageIsWorseThanAnError() {
        Random random(6);
        for (const auto& [name, bytes] : squareInEachFormat()) {
            std::size_t refused = 0;
            for (std::size_t length = 0; length < bytes.size(); ++length) {
                std::string changed = bytes;
                changed[length] = "0-9\xFF\"\n"[static_cast<int>(random.next() * 7)];
                for (const std::string& damaged : {bytes.substr(0, length), changed})
                    refused += attempt([&, file = name] { meshOf(damaged, file); }) ? 1 : 0;
            }
            QVERIFY2(refused > bytes.size() * 3 / 4, name.c_str());
        }
    }

    void aConcaveFaceIsNotFanned() {
        COMPARE_TEXT(
            figuresOf(*meshOf("v 4 0 0\nv 0 0 0\nv 0 0 4\nv 1 0 4\nv 1 0 1\nv 4 0 1\nf 1 2 3 4 5 6\n", "l.obj")),
            "4 of 7, 7 up (0, 0, 0) (4, 0, 4)");
    }

    void gltfNodesAndAccessorsOfEveryKind() {
        const auto figures = [](const std::string& text) { return figuresOf(*meshOf(text, "a.gltf")); };
        const std::string indices = "}, {'bufferView': 1, 'count': 4, 'type': 'SCALAR', 'componentType': 5121";
        COMPARE_TEXT(figures(gltfWith("{'children': [1.0], 'scale': [-1, 1, 1]}, {'mesh': 0.0}")),
                     "2 of 4, 4 up (-2, 0, 0) (0, 0, 2)");
        COMPARE_TEXT(figures(gltfWith("{'mesh': 0}, {'mesh': 0, 'matrix': [2,0,0,0, 0,1,0,0, 0,0,1,0, 5,3,0,1]}")),
                     "4 of 12, 12 up (0, 0, 0) (9, 3, 2)");
        COMPARE_TEXT(figures(gltfWith("{'mesh': 0}", "'mode': 6, 'indices': 1", indices)),
                     "2 of 4, 4 up (0, 0, 0) (2, 0, 2)");
        COMPARE_TEXT(figures(gltfWith("{'mesh': 0}", "'mode': 5, 'material': 7",
                                      ", 'sparse': {'count': 1, 'indices': {'bufferView': 2, 'componentType': 5121}, "
                                      "'values': {'bufferView': 3}}")),
                     "2 of 6, 6 up (0, 0, 0) (4, 0, 2)");
        COMPARE_TEXT(figures(gltfWith(
                         "{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 0}}}}",
                         "'mode': 5", "",
                         "'extensionsRequired': ['EXT_mesh_gpu_instancing', 'EXT_texture_webp'], 'images': [{'uri': "
                         "'gone.webp'}], ")),
                     "8 of 16, 16 up (0, 0, 0) (4, 0, 4)");
    }

    void eachFaultIsNamed() {
        const std::string square = gltfWith("{'mesh': 0}");
        const std::string glb = squareInEachFormat().back().second;
        VERIFY_CONTAINS(refusalOf(glb.substr(0, glb.size() - 9), "a.glb"), "a.glb: the file is truncated");
        VERIFY_CONTAINS(refusalOf(square.substr(0, 90), "a.gltf"), "a.gltf:1: the file is truncated");
        VERIFY_CONTAINS(refusalOf("v 0 0 0\nv 0 0 1\nv 1 0", "a.obj"),
                        "a.obj:3: a vertex's z is missing; the file seems to be truncated");
        VERIFY_CONTAINS(refusalOf("v 0 0 0\nv 0 0 1\nf 1 2 3\n", "a.obj"), "a.obj:3: the index 3 is out of range");
        VERIFY_CONTAINS(refusalOf(gltfWith("{'mesh': 0}", "'indices': 1",
                                           "}, {'bufferView': 1, 'count': 8, 'type': 'SCALAR', 'componentType': 5121"),
                                  "a.gltf"),
                        "the index 9 is out of range");
        VERIFY_CONTAINS(
            refusalOf(replaced(square, "data:application/octet-stream;base64,", "gone%20away.bin\", \"x\": \""),
                      "a.gltf"),
            "its buffer 'gone away.bin' is missing");
        VERIFY_CONTAINS(
            refusalOf(gltfWith("{'mesh': 0}", "'mode': 5", "", "'extensionsRequired': ['ACME_squeeze'], "), "a.gltf"),
            "requires the extension 'ACME_squeeze'");
        VERIFY_CONTAINS(
            refusalOf(gltfWith("{'mesh': 0, 'children': [0]}", "'mode': 5", "", "'scenes': [{'nodes': [0]}], "),
                      "a.gltf"),
            "is inside itself");
        VERIFY_CONTAINS(refusalOf(gltfWith("{'mesh': 0}", "'mode': 1"), "a.gltf"), "the mesh has no triangles");
        VERIFY_CONTAINS(refusalOf("ply\nformat ascii 1.0\nelement vertex 900000000000\nproperty float x\nproperty "
                                  "float y\nproperty float z\nend_header\n1 2 3\n",
                                  "a.ply"),
                        "promises 900000000000");
        VERIFY_CONTAINS(refusalOf("Kaydara FBX Binary", "a.fbx"), "export it as glTF");
    }

    void anotherUnitOrUpAxisGetsAHint() {
        Yard yard;
        yard.floor("a", {-20, -20}, {20, 20});
        yard.walls();
        QVERIFY(meshOf(yard.obj(), "a.obj")->hint.empty());
        VERIFY_CONTAINS(meshOf(yard.obj(), "a.obj", UpAxis::Y, 100)->hint, "centimetres");
        VERIFY_CONTAINS(meshOf("v 0 0 0\nv 90 0 0\nv 0 90 1\nf 1 2 3\n", "a.obj")->hint, "Z up");
    }

    void aWrittenFileKeepsItsNamesItsSeamsAndItsPlace() {
        Yard yard(2); // Hundreds of kilometres out.
        yard.floor("left", {-300, -20}, {0.123, 20});
        yard.floor("right", {0.123, -20}, {700, 20});
        yard.floor("plain", {-9000, -9000}, {9000, 9000}, -5);
        const auto before = meshOf("o site\ng yard\n" + yard.obj(), "a.obj");
        const auto after = placeMesh(readMesh(glbOf(*before), "a.glb"), UpAxis::Y, 1, before->space.origin);
        QVERIFY(after->parts.at(1).names() == (Texts{"site", "yard", "right"}));
        QVERIFY(after->triangles.size() == 6);
        std::set<std::array<float, 3>> corners;
        for (std::size_t triangle = 0; triangle < 6; ++triangle) {
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const glm::vec3 point = after->cornersOf(triangle).at(corner);
                VERIFY_NEAR(glm::distance(point, before->cornersOf(triangle).at(corner)), 0, 0.015);
                corners.insert({point.x, point.y, point.z});
            }
        }
        QCOMPARE(corners.size(), 10U);
    }

    void aWholeNameBeatsALoosePattern() {
        const std::vector<MeshPart> parts{
            {{"track"}, "", "asphalt"}, {{"track"}, "", "cone (1)"}, {{sealNode, "track"}}};
        QVERIFY(rolesOf(parts, {{Role::Road, "trac"}, {Role::Ignored, "cone"}}) ==
                (std::vector{Role::Road, Role::Ignored, Role::Plain}));
        QVERIFY(rolesOf(parts, {{Role::Outside, exactPattern("cone (1)")}, {Role::Ignored, "cone"}}).at(1) ==
                Role::Outside);
        VERIFY_CONTAINS(errorOf([&] {
                            rolesOf(parts, {{Role::Road, "asfalt", {"a.yaml", 4}}});
                        }),
                        "a.yaml:4: the pattern 'asfalt' for road matches no material or node; did you mean 'asphalt'?");
        VERIFY_CONTAINS(errorOf([&] { rolesOf(parts, {{Role::Road, "(a"}}); }), "not a regular expression");
    }

    void theSamplesGiveTheirFigures() {
        REQUIRE_SAMPLES();
        const auto sample = [](const std::string& name) {
            return meshOf(contentOf(sampleFile(name)), sampleFile(name));
        };
        COMPARE_TEXT(figuresOf(*sample("cases/nested_nodes.gltf")), "1 of 2, 2 up (10, 2, -3) (12, 2, -1)");
        COMPARE_TEXT(figuresOf(*sample("cases/quantised.gltf")), "1 of 200, 200 up (0, 1.5, 0) (20, 1.5, 20)");
        COMPARE_TEXT(figuresOf(*sample("cases/relative_indices.obj")), "3 of 6, 6 up (0, 0, 0) (7, 1, 2)");
        QVERIFY(readMesh(contentOf(sampleFile("cases/crlf_header_binary.ply")), "a.ply").points ==
                (std::vector<glm::dvec3>{{1.5, 6.75, -2}, {2.5, 6.75, -2}, {1.5, 7, -1}}));
        for (const auto& [name, triangles] : {std::pair("torcs_wheel-2.obj", 33'317U),
                                              {"torcs_wheel-2.meshopt.glb", 33'317U},
                                              {"pmndrs_track-draco.glb", 120'720U},
                                              {"godot_truck_town/town_model.gltf", 30'477U},
                                              {"recast_nav_test.obj", 1612U},
                                              {"recast_undulating.obj", 5202U}}) {
            const auto mesh = sample(std::string("meshes/") + name);
            QCOMPARE(mesh->triangles.size(), triangles);
            COMPARE_TEXT(mesh->hint, "");
        }
    }
};

SHAKEDOWN_SUITE(MeshTest)

} // namespace shakedown::testing

#include "mesh_test.moc"
