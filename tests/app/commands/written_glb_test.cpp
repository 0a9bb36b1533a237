#include "core/base/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/scans.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QtEndian>

namespace shakedown::testing {

/// The GLB files that sealing and baking write, held against their input and Khronos's validator.
class WrittenGlbTest : public QObject {
    Q_OBJECT

    struct Glb {
        QJsonObject json;
        std::string binary;

        explicit Glb(const std::string& file) {
            const std::string bytes = contentOf(file);
            const auto size = qFromLittleEndian<std::uint32_t>(&bytes.at(12));
            json = QJsonDocument::fromJson(QByteArray::fromStdString(bytes.substr(20, size))).object();
            binary = bytes.substr(28 + size);
        }
    };

    /// The codes of its errors and warnings, a line for each kind.
    static std::string complaintsAbout(const std::string& file) {
        const std::string script =
            "require('gltf-validator').validateBytes(new Uint8Array(fs.readFileSync(process.argv[1])))"
            ".then(({ issues }) => console.log(['valid:', ...new Set(issues.messages.filter((m) => m.severity < 2)"
            ".map((m) => m.code))].join(' ')))";
        const Finished validated = runProgram("node", {"-e", script, file}, {}, sourceFile("web"));
        return validated.out + validated.err;
    }

    /// Every item of every list of `before` is still there, under the same number.
    static void requireKept(const QJsonObject& before, const QJsonObject& after, const QStringList& lists) {
        for (const QString& list : lists) {
            const QJsonArray items = before[list].toArray();
            for (qsizetype i = 0; i < items.size(); ++i)
                QVERIFY2(after[list][i] == items[i], qPrintable(list + " " + QString::number(i)));
        }
        QCOMPARE(after["extensionsRequired"], before["extensionsRequired"]);
    }

private slots:
    void aSealedGltfKeepsAllThatItHad() {
        Scratch scratch;
        const std::string texture = contentOf(sourceFile("docs/images/circuit.png"));
        scratch.write("road map.png", texture);
        const std::vector<float> numbers{-20.123456F, 0, -20, -20, 0, 20, 20, 0, 20, 20, 0, -20, // Positions,
                                         0,           1, 0,   0,   1, 0,  0,  1, 0,  0,  1, 0,   // normals and colours,
                                         0,           0, 0,   1,   1, 1,  1,  0};                // and the texture's.
        const std::string buffer =
            std::string(reinterpret_cast<const char*>(numbers.data()), 128) + std::string("\0\1\2\0\2\3", 6);
        scratch.write("yard.bin", buffer);
        const QString text =
            QString(
                "{'asset': {'version': '2.0', 'copyright': 'me', 'extras': {'level': 3}}, 'scene': 0, 'scenes': "
                "[{'nodes': [0, 1]}],"
                "'nodes': [{'name': 'track', 'mesh': 0, 'extras': {'collider': 'trimesh'}}, {'name': 'spawn', "
                "'translation': [1, 0, 2]}],"
                "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 1, 'COLOR_0': 1, 'TEXCOORD_0': "
                "2}, 'indices': 3, 'material': 0}]}],"
                "'materials': [{'name': 'asphalt', 'doubleSided': true, 'alphaMode': 'BLEND', 'extras': {'friction': "
                "0.9},"
                "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}], 'textures': [{'source': 0}], 'images': "
                "[{'uri': 'road%20map.png'}],"
                "'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 4, 'min': "
                "[-20.123456, 0, -20], 'max': [20, 0, 20]},"
                "{'bufferView': 1, 'componentType': 5126, 'type': 'VEC3', 'count': 4}, {'bufferView': 2, "
                "'componentType': 5126, 'type': 'VEC2', 'count': 4},"
                "{'bufferView': 3, 'componentType': 5121, 'type': 'SCALAR', 'count': 6}],"
                "'bufferViews': [{'buffer': 0, 'byteLength': 48, 'byteStride': 12}, {'buffer': 0, 'byteOffset': 48, "
                "'byteLength': 48, 'byteStride': 12},"
                "{'buffer': 0, 'byteOffset': 96, 'byteLength': 32}, {'buffer': 0, 'byteOffset': 128, 'byteLength': 6}],"
                "'buffers': [{'byteLength': 134, 'uri': 'yard.bin'}]}")
                .replace('\'', '"');
        const std::string file = scratch.path("out/sealed.glb");
        QCOMPARE(
            runShakedown({"audit", scratch.write("yard.gltf", text.toStdString()), "--start=0,0,0", "--seal", file})
                .code,
            0);

        const Glb sealed(file);
        requireKept(QJsonDocument::fromJson(text.toUtf8()).object(), sealed.json,
                    {"nodes", "meshes", "materials", "textures", "accessors", "bufferViews"});
        QVERIFY(sealed.binary.starts_with(buffer));
        QVERIFY(sealed.binary.find(texture) != std::string::npos);
        QCOMPARE(sealed.json["asset"]["copyright"], "me");
        QCOMPARE(sealed.json["asset"]["extras"]["level"], 3);
        const QJsonArray nodes = sealed.json["nodes"].toArray();
        QCOMPARE(nodes.size(), 4); // The seal, and its ribbons.
        for (const QJsonValue& node : {nodes[2], nodes[3]})
            QCOMPARE(node["extras"]["collision_only"], true);
        QCOMPARE(sealed.json["materials"][1]["alphaMode"], "MASK");
        QCOMPARE(sealed.json["materials"][1]["pbrMetallicRoughness"]["baseColorFactor"][3], 0);
        COMPARE_TEXT(complaintsAbout(file), "valid:\n");
    }

    void aSealedObjIsValidAndNeedsNoExtension() {
        Scratch scratch;
        Yard yard(2);
        yard.floor("asphalt", {-20, -20}, {20, 20});
        const std::string file = scratch.path("sealed.glb");
        QCOMPARE(
            runShakedown({"audit", scratch.write("yard.obj", yard.obj()), "--start=" + yard.listed({}), "--seal", file})
                .code,
            0);
        QVERIFY(!Glb(file).json.contains("extensionsUsed"));
        COMPARE_TEXT(complaintsAbout(file), "valid:\n");
    }

    void compressedTracksStayAsTheyWere() {
        REQUIRE_SAMPLES();
        Scratch scratch;
        const std::string file = scratch.path("sealed.glb");
        for (const auto& [name, start] : {std::pair("pmndrs_track-draco.glb", "-110,0.04,220"),
                                          {"torcs_wheel-2.meshopt.glb", "1570,10.04,-1123"}}) {
            const std::string track = sampleFile(std::string("meshes/") + name);
            QCOMPARE(runShakedown({"audit", track, std::string("--start=") + start, "--seal", file}).code, 0);
            const Glb drawn(track);
            const Glb sealed(file);
            requireKept(drawn.json, sealed.json,
                        {"nodes", "meshes", "materials", "accessors", "bufferViews", "images"});
            QVERIFY(sealed.binary.starts_with(drawn.binary));
            COMPARE_TEXT(complaintsAbout(file), complaintsAbout(track));
        }
    }

    void aBakedFloorHasYUpAndIsInMetres() {
        Scratch scratch;
        Points points = withZUp(scanOf(30, [](double x, double) { return 0.1 * x; }), {500'000, 5'000'000, 100});
        for (glm::dvec3& point : points)
            point /= 0.3048;
        const std::string file = scratch.path("floor.glb");
        QCOMPARE(
            runShakedown({"bake", scratch.write("feet.xyz", xyzOf(points)), "--scale", "0.3048", "--out", file}).code,
            0);
        COMPARE_TEXT(complaintsAbout(file), "valid:\n");
        const Finished inspected = runShakedown({"inspect", file, "--json", "--up", "y", "--scale", "1"});
        const glm::dvec3 low(499'985, 98.5, -5'000'015);
        for (int axis = 0; axis < 3; ++axis)
            VERIFY_NEAR(inspected["min"][axis].toDouble(), low[axis], axis == 1 ? 0.15 : 1.5);
        const QJsonValue about = Glb(file).json.value("asset")["extras"]["shakedown"];
        QCOMPARE(about["source"]["up"], "z");
        VERIFY_NEAR(about["origin"][2].toDouble(), -0.3048 * about["source"]["origin"][1].toDouble(), 1e-6);
    }
};

SHAKEDOWN_SUITE(WrittenGlbTest)

} // namespace shakedown::testing

#include "written_glb_test.moc"
