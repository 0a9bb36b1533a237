#include "core/base/numbers.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace shakedown::testing {

class AuditTest : public QObject {
    Q_OBJECT

    static Yard leakyYard() {
        Yard yard;
        yard.floor("asphalt", {-20, -20}, {20, 20});
        yard.ring("lawn", 40, 70);
        yard.walls(3);
        yard.box("block", {-12, -12}, {-8, -8}, 3);
        return yard;
    }

    static Finished audit(Texts arguments, const Texts& more = {}) {
        arguments.insert(arguments.begin(), {"audit", "--json"});
        arguments.insert(arguments.end(), more.begin(), more.end());
        return runShakedown(arguments, {"DISPLAY="});
    }

    /// The heights that a net allows at a place, as a game would look them up.
    static Numbers allowedAt(const std::string& file, double a, double b) {
        const QJsonDocument net = QJsonDocument::fromJson(QByteArray::fromStdString(contentOf(file)));
        const double column = std::round((a - net["origin"][0].toDouble()) / net["cell"].toDouble());
        const double row = std::round((b - net["origin"][1].toDouble()) / net["cell"].toDouble());
        Numbers heights;
        for (const QJsonValue strip : net["strips"].toArray())
            if (const double along = column - strip[1].toDouble();
                strip[0].toDouble() == row && along >= 0 && along < strip[2].toDouble())
                heights.push_back(
                    glm::mix(strip[3].toDouble(), strip[4].toDouble(), along / std::max(strip[2].toDouble() - 1, 1.0)));
        std::ranges::sort(heights);
        return heights;
    }

private slots:
    void aLeakIsFoundMappedAndSealedWithNoDisplay() {
        Scratch scratch;
        const std::string mesh = scratch.write("yard.obj", leakyYard().obj());
        const Finished drawn =
            audit({mesh, "--start", "-3,0.5,4", "--outside", "lawn", "--map", scratch.path("map.png")});
        QCOMPARE(drawn.code, 1);
        QVERIFY(drawn["leaks"].toArray().size() == 1);
        QVERIFY(drawn["leaks"][0]["width"] == 3);
        QVERIFY(drawn["leaks"][0]["at"] == QJsonArray({20, 0, 0}));
        QVERIFY(drawn["leaks"][0]["route"].toArray().size() >= 2);
        QVERIFY(contentOf(scratch.path("map.png")).starts_with("\x89PNG"));
        const Finished sealed =
            audit({mesh, "--start=-3,0.5,4", "--outside", "lawn", "--seal", scratch.path("sealed.glb")});
        QVERIFY(sealed.code == 0);
        QVERIFY(sealed["leaks_as_drawn"] == 1);
        QVERIFY(contentOf(mesh) == leakyYard().obj());
        // From another start, and so on another grid, with nothing named.
        const Finished again = audit({scratch.path("sealed.glb"), "--start", "7.5,0,-2.3"});
        QCOMPARE(again.code, 0);
        VERIFY_NEAR(again["reachable_area"].toDouble(), 38 * 38 - 35, 25);
        VERIFY_CONTAINS(runShakedown({"inspect", scratch.path("sealed.glb")}).out, "ribbons");
        QVERIFY(allowedAt(scratch.path("sealed.net.json"), 15, -15) == Numbers{0});
        QVERIFY(allowedAt(scratch.path("sealed.net.json"), 23, 0).empty());
        for (const std::string name : {"sealed.glb", "./sealed.glb"})
            VERIFY_CONTAINS(audit({scratch.path("sealed.glb"), "--start", "0,0,0", "--seal", scratch.path(name)}).err,
                            "never overwrites its input");
    }

    void coordinatesAreTheFilesOwnInAndOut() {
        Scratch scratch;
        std::string obj;
        for (const QString& line : QString::fromStdString(leakyYard().obj()).split('\n')) {
            const QStringList words = line.split(' ');
            obj += words[0] != "v" ? line.toStdString()
                                   : "v " + exactText(words[1].toDouble() * 100) + " " +
                                         exactText(5000 - words[3].toDouble() * 100) + " " +
                                         exactText(700 + words[2].toDouble() * 100);
            obj += "\n";
        }
        const Texts plain{scratch.write("yard.obj", obj), "--start", "0,4500,700", "--outside", "lawn"};
        VERIFY_CONTAINS(audit(plain).err, "seems to have Z up");
        VERIFY_CONTAINS(audit(plain, {"--up", "z", "--set", "reach.cell=50"}).err, "centimetres");
        const Finished drawn = audit(plain, {"--up", "z", "--scale", "0.01"});
        QVERIFY(drawn["leaks"][0]["at"] == QJsonArray({2000, 5000, 700}));
        QVERIFY(drawn["leaks"][0]["width"] == 3);
        QCOMPARE(audit(plain, {"--up", "z", "--scale", "0.01", "--seal", scratch.path("s.glb")}).code, 0);
        VERIFY_NEAR(runShakedown({"inspect", scratch.path("s.glb"), "--json"})["max"][2].toDouble(), 1400, 1);
        QVERIFY(allowedAt(scratch.path("s.net.json"), 1000, 6000) == Numbers{700});
        QVERIFY(allowedAt(scratch.path("s.net.json"), -1000, 6000).empty());
    }

    void badInputIsNamed() {
        Scratch scratch;
        const std::string mesh = scratch.write("yard.obj", leakyYard().obj());
        for (const auto& [flags, cause] : std::vector<std::pair<Texts, std::string>>{
                 {{}, "the track has no start"},
                 {{"--start", "1,2"}, "--start: a start is three numbers"},
                 {{"--start", "0,9,0"}, "is in the air; there is ground at (0, 0, 0)"},
                 {{"--start", "90,0,0"}, "in the air, with no ground"},
                 {{"--start", "0,-4,0"}, "under the ground"},
                 {{"--start", "-10,0,-10"}, "inside a wall"},
                 {{"--start", "0,0,20"}, "inside a wall"},
                 {{"--start", "30,0,0", "--outside", "lawn"}, "with the role `outside`"},
                 {{"--start", "0,0,0", "--road", "tarmac"}, "--road: the pattern 'tarmac' for road matches no"},
                 {{"--start", "0,0,0", "--seal", "a.obj"}, "end the name in .glb"}}) {
            const Finished refused = audit({mesh}, flags);
            VERIFY_CONTAINS(refused.err, cause);
            QVERIFY(refused.code == 2);
            QVERIFY(refused.out.empty());
        }
        VERIFY_CONTAINS(audit({sourceFile("scenes/hill.yaml")}).err, "no track to audit");
        VERIFY_CONTAINS(runShakedown({"check", scratch.write("a.yaml", "mesh: yard.obj\n\nstart: [0, 9, 0]\n")}).err,
                        "a.yaml:3: the start");
    }

    void memoryFollowsTheReachAndTheLimitNamesACellThatFits() {
        Scratch scratch;
        Yard yard;
        yard.floor("plain", {-1e5, -1e5}, {1e5, 1e5});
        const std::string open = scratch.write("open.obj", yard.obj());
        yard.walls();
        QCOMPARE(audit({scratch.write("walled.obj", yard.obj()), "--start", "0,0,0"}).code, 0);
        const Finished refused = audit({open, "--start", "0,0,0"});
        const std::size_t at = refused.err.find("reach.cell=");
        QVERIFY(refused.code == 2);
        QVERIFY(at != std::string::npos);
        QCOMPARE(
            audit({open, "--start", "0,0,0", "--set", refused.err.substr(at, refused.err.find(',', at) - at)})["leaks"]
                .toArray()
                .size(),
            1);
    }

    void aSealThatShutsTheRoadOutFails() {
        Scratch scratch;
        const Finished sealed = audit({scratch.write("yard.obj", leakyYard().obj()), "--start", "30,0,0", "--road",
                                       "asphalt", "--seal", scratch.path("s.glb")});
        QCOMPARE(sealed.code, 1);
        VERIFY_CONTAINS(sealed.out, "The start is beyond a leak");
    }

    void aSceneNoticesThatItsSealedFileIsStale() {
        Scratch scratch;
        scratch.write("yard.obj", leakyYard().obj());
        const std::string scene = scratch.write(
            "s.yaml", "mesh: yard.obj\nstart: [0, 0, 0]\nvalues: {seal.apply: true}\nsealed_file: s.glb\n");
        VERIFY_CONTAINS(runShakedown({"check", scene}).out, "s.glb cannot be read");
        QCOMPARE(audit({scene, "--seal", scratch.path("s.glb")}).code, 0);
        QCOMPARE(runShakedown({"check", scene}).code, 0);
        const Finished higher = runShakedown({"check", scene, "--set", "seal.height=9"});
        QCOMPARE(higher.code, 1);
        VERIFY_CONTAINS(higher.out, "s.glb is out of date");
    }

    void theWholeLapOfARealCircuitIsReachedOnBothLevels() {
        REQUIRE_SAMPLES();
        Scratch scratch;
        const Texts flags{"--start",   "1570,10.04,-1123",    "--road",   "asphalt",
                          "--barrier", "tirewall|tr-barrier", "--ignore", "^tree_n",
                          "--seal",    scratch.path("s.glb")};
        const Finished packed = audit({sampleFile("meshes/torcs_wheel-2.meshopt.glb")}, flags);
        const Finished plain = audit({sampleFile("meshes/torcs_wheel-2.obj")}, flags);
        QVERIFY(plain.code == 0);
        QVERIFY(packed.code == 0);
        QVERIFY(plain["road_area"].toDouble() > 85'000);
        VERIFY_NEAR(packed["reachable_area"].toDouble() / plain["reachable_area"].toDouble(), 1, 0.001);
        const Numbers levels = allowedAt(scratch.path("s.net.json"), 940.4, -441.9);
        QCOMPARE(levels.size(), 2U);
        VERIFY_NEAR(levels[0], 4.63, 0.3);
        VERIFY_NEAR(levels[1], 14, 0.3);
    }

    void dirtyTracksAreSealedAndKeepTheirRoads() {
        REQUIRE_SAMPLES();
        Scratch scratch;
        for (const Texts& track :
             {Texts{sampleFile("meshes/pmndrs_track-draco.glb"), "--start=-110,0.04,220", "--road", "^track",
                    "--ignore", "cloud|bird"},
              Texts{sampleFile("meshes/godot_truck_town/town_model.gltf"), "--start", "35.48,8.67,14.335", "--road",
                    "RoadMesh"},
              Texts{sampleFile("meshes/recast_nav_test.obj"), "--start=-13,-2.37,13"},
              Texts{sampleFile("meshes/recast_undulating.obj"), "--start", "5056.7,-3.77,5062.7"}}) {
            const Finished sealed = audit(track, {"--seal", scratch.path("s.glb")});
            QVERIFY2(sealed.code == 0, track[0].c_str());
            QVERIFY2(sealed["leaks_as_drawn"].toInt() > 0, track[0].c_str());
            QVERIFY2(sealed["reachable_area"].toDouble() > 1500, track[0].c_str());
            QVERIFY2(sealed.out.find("road_lost") == std::string::npos, track[0].c_str());
        }
    }
};

SHAKEDOWN_SUITE(AuditTest)

} // namespace shakedown::testing

#include "audit_test.moc"
