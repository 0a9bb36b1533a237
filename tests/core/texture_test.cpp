#include "core/mesh/mesh_reader.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

/// Where a glTF file's textures lie on its triangles.
class TextureTest : public QObject {
    Q_OBJECT

    /// One triangle, whose corners' texture coordinates are (0, 0), (1, 0) and (0, 1).
    static RawMesh triangleWith(const std::string& use, const std::string& node = "") {
        const std::array<float, 15> numbers{0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1};
        const QByteArray data(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
        return readMesh(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0)" + node + R"(}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": )" +
                            use + R"(}}],
            "textures": [{"source": 0}], "images": [{"uri": "paint%20a.png"}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                          {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}],
            "bufferViews": [{"buffer": 0, "byteLength": 60}],
            "buffers": [{"byteLength": 60, "uri": "data:;base64,)" +
                            data.toBase64().toStdString() + R"("}]})",
                        "art/a.gltf");
    }

private slots:
    void coordinatesAreMovedAndFollowAMirror() {
        const RawMesh moved = triangleWith(
            R"({"index": 0, "extensions": {"KHR_texture_transform": {"offset": [1, 0], "scale": [2, 3]}}})");
        COMPARE_TEXT(moved.texturing.textures.at(0)->file, "art/paint a.png");
        QVERIFY(moved.texturing.faces.at(0).uvs == (std::array<glm::vec2, 3>{{{1, 0}, {3, 0}, {1, 3}}}));
        const RawMesh mirrored = triangleWith(R"({"index": 0})", R"(, "scale": [-1, 1, 1])");
        QCOMPARE(mirrored.triangles.at(0).corners[1], 2U);
        QVERIFY(mirrored.texturing.faces.at(0).uvs[1] == glm::vec2(0, 1));
    }

    void aBrokenTextureCostsOnlyANotice() {
        for (const char* use : {R"({"index": 9})", "[]", "{}"}) {
            const RawMesh mesh = triangleWith(use);
            QCOMPARE(mesh.triangles.size(), 1U);
            QVERIFY(mesh.texturing.faces.empty());
            VERIFY_CONTAINS(mesh.notices.at(0).message, "a texture is not shown");
        }
    }
};

SHAKEDOWN_SUITE(TextureTest)

} // namespace shakedown::testing

#include "texture_test.moc"
