#include "core/base/text.h"
#include "core/run/map.h"
#include "tests/support/fixtures.h"
#include "tests/support/scans.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace shakedown::testing {

class BakeTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    /// It rises to the east and twice as fast to the south, and has a parked car at (5, 5).
    static Points carPark() {
        return scanOf(30, [](double x, double z) {
            return 0.02 * x + 0.04 * z + (std::abs(x - 5) < 2 && std::abs(z - 5) < 1 ? 1.4 : 0);
        });
    }

    static Finished bake(Texts arguments) {
        arguments.insert(arguments.begin(), {"bake", "--json"});
        return runShakedown(arguments, {"DISPLAY="});
    }

    QJsonValue placeIn(const std::string& scene) {
        return runShakedown({"run", m_scratch.write("s.yaml", scene), "--json"})["tables"]["place"][0];
    }

private slots:
    void aSurveyIsProbedLabelledAndExportedInItsOwnCoordinates() {
        const Points points = withZUp(carPark(), {500'000, 5'000'000, 100});
        const std::string file = m_scratch.write("park.las", lasOf(points));
        const Finished baked =
            bake({file, "--probe", "500005,4999995", "--probe=0,0", "--labels", m_scratch.path("l.txt"), "--out",
                  m_scratch.path("f.json"), "--out", m_scratch.path("f.glb"), "--map", m_scratch.path("m.png")});
        VERIFY_NEAR(baked["probes"][0]["ground"].toDouble(), 100.3, 0.02);
        VERIFY_NEAR(baked["probes"][0]["top"].toDouble(), 101.7, 0.04);
        QVERIFY(baked["probes"][1]["ground"].isNull());
        QVERIFY(baked["probes"][1]["top"].isNull());
        QVERIFY(baked["written"].toArray().size() == 3);
        const std::string labels = contentOf(m_scratch.path("l.txt"));
        for (std::size_t i = 0; i < points.size(); ++i)
            QCOMPARE(labels.at(2 * i) == '1',
                     points[i].z - 100 - 0.02 * (points[i].x - 500'000) + 0.04 * (points[i].y - 5'000'000) > 1);

        // As a game would read it, by the manual.
        const QJsonDocument header =
            QJsonDocument::fromJson(QByteArray::fromStdString(contentOf(m_scratch.path("f.json"))));
        const auto index = [&](int axis, double at) {
            return std::lround((at - header["origin"][axis].toDouble()) / header["cell"].toDouble());
        };
        float height = 0;
        std::memcpy(&height,
                    &contentOf(m_scratch.path("f.f32"))
                         .at(4 * (index(1, 5'000'010) * header["columns"].toInt() + index(0, 499'995))),
                    4);
        VERIFY_NEAR(height, 99.5, 0.01);
        QVERIFY(contentOf(m_scratch.path("f.png")).at(24) == 16);
        QVERIFY(contentOf(m_scratch.path("m.png")).starts_with("\x89PNG"));

        const Finished audit =
            runShakedown({"audit", m_scratch.path("f.glb"), "--start", "500000,100,-5000000", "--json"});
        VERIFY_NEAR(audit["reachable_area"].toDouble(), 900, 70);
        VERIFY_CONTAINS(bake({file, "--labels", file}).err, "never overwrites its input");
    }

    void theFloorThatAGameHasIsCheckedAsItIs() {
        const std::string file = m_scratch.write("park.xyz", xyzOf(carPark()));
        QCOMPARE(bake({file, "--out", m_scratch.path("f.json"), "--out", m_scratch.path("f.glb")}).code, 0);
        m_scratch.write("png.json", replaced(contentOf(m_scratch.path("f.json")), "\"data\"", "\"unused\""));
        const std::string place = "capture: park.xyz\nstart: [-5, 0, -5]\nheading: 0\n";
        for (const std::string floor : {"floor: f.json\n", "floor: f.glb\n", "floor: png.json\n"}) {
            const QJsonValue row = placeIn(place + floor);
            QVERIFY2(row["result"] == "on the road", floor.c_str());
            QVERIFY2(row["rests_on"] == "game's floor", floor.c_str());
            QVERIFY2(row["on_capture"].toDouble() > 0.95, floor.c_str());
            VERIFY_NEAR(placeIn(place + floor + "transform: {position: [0, -0.1, 0]}")["wheel_gap"].toDouble(), 0.1,
                        0.015);
        }
        VERIFY_NEAR(placeIn(place + "floor: 0.5")["wheel_gap"].toDouble(), 0.86, 0.02);
        m_scratch.write("f.f32", "abcd");
        VERIFY_CONTAINS(runShakedown({"run", m_scratch.write("s.yaml", place + "floor: f.json")}).err,
                        "and it holds 1");
    }

    void aFloorThatIsMissingOrCoarseIsPaintedAndNamed() {
        m_scratch.write("wavy.xyz", xyzOf(scanOf(30, [](double x, double) { return 0.1 * std::sin(x); })));
        m_scratch.write("far.obj", "v 90 0 0\nv 90 0 9\nv 99 0 0\nf 1 2 3\n");
        const auto outcomeWith = [&](const std::string& more) {
            return outcomeOfScene("capture: " + jsonQuoted(m_scratch.path("wavy.xyz")) + "\n" + more);
        };
        const auto painted = [](const Outcome& outcome) {
            std::ptrdiff_t cells = 0;
            for (const Map::Tile& tile : outcome.run.maps.front()->tiles)
                cells +=
                    std::ranges::count_if(tile.levels[0].values[0], [](float off) { return std::abs(off) > 0.03F; });
            return cells;
        };
        QVERIFY(painted(outcomeWith("")) == 0);
        QVERIFY(painted(outcomeWith("values: {bake.cell: 4}")) > 1000);
        const Outcome absent = outcomeWith("floor: " + jsonQuoted(m_scratch.path("far.obj")));
        QVERIFY(findingsOf(absent, "no_floor").size() == 1);
        QVERIFY(painted(absent) > 3000);
    }

    void aScanWithNoRoomToDriveStillPasses() {
        QCOMPARE(runShakedown({"check", m_scratch.write("pad.xyz", xyzOf(scanOf(7, [](double, double) { return 0; })))})
                     .code,
                 0);
    }

    void anExportLeavesOtherFilesAlone() {
        m_scratch.write("logo.png", "mine");
        VERIFY_CONTAINS(bake({m_scratch.write("park.xyz", xyzOf(carPark())), "--out", m_scratch.path("logo.json")}).err,
                        "choose another name");
        COMPARE_TEXT(contentOf(m_scratch.path("logo.png")), "mine");
    }

    void aTransformTakesAScanInCentimetresWithZUpIntoTheGame() {
        Points points = withZUp(carPark());
        for (glm::dvec3& point : points)
            point *= 100;
        m_scratch.write("cm.xyz", xyzOf(points));
        for (const std::string transform : {"{scale: 0.01, rotation: [-90, 0, 0], position: [1000, 7, 0]}",
                                            "[0.01,0,0,0, 0,0,-0.01,0, 0,0.01,0,0, 1000,7,0,1]"})
            VERIFY_NEAR(bake({m_scratch.write("s.yaml", "capture: cm.xyz\ntransform: " + transform), "--probe",
                              "1010,-10"})["probes"][0]["ground"]
                            .toDouble(),
                        6.8, 0.01);
        VERIFY_NEAR(bake({m_scratch.path("cm.xyz"), "--scale", "0.01", "--probe", "1000,1000"})["probes"][0]["ground"]
                        .toDouble(),
                    -20, 1);
    }

    void aScannedMeshBakesAndItsRunReplays() {
        const std::string mesh =
            m_scratch.write("m.obj", "v -15 0 -15\nv -15 0 15\nv 15 3 15\nv 15 3 -15\nf 1 2 3 4\n");
        VERIFY_NEAR(
            bake({mesh, "--probe", "0,0", "--labels", m_scratch.path("l.txt")})["probes"][0]["ground"].toDouble(), 1.5,
            0.005);
        QCOMPARE(contentOf(m_scratch.path("l.txt")).size(), 8U);
        QCOMPARE(
            runShakedown({"run", mesh, "--as", "capture", "--start", "-9,0,0", "--out", m_scratch.path("deep/r.shake")})
                .code,
            0);
        QCOMPARE(runShakedown({"check", m_scratch.path("deep/r.shake")}).code, 0);
        QCOMPARE(runShakedown({"replay", m_scratch.path("deep/r.shake")}).code, 0);
    }

    void theLabelledSamplesAreWithin4PercentOnAverage() {
        REQUIRE_SAMPLES();
        double sum = 0;
        for (const int sample : {11, 21, 23, 31, 42, 51, 53, 71}) {
            std::string truth;
            std::string points; // Without the labels.
            for (const std::string& line :
                 split(std::string(
                           trimmed(contentOf(sampleFile("captures/isprs/samp" + std::to_string(sample) + ".txt")))),
                       '\n')) {
                truth += trimmed(line).back();
                points += line.substr(0, line.rfind('\t')) + "\n";
            }
            QCOMPARE(bake({m_scratch.write("s.txt", points), "--labels", m_scratch.path("l.txt")}).code, 0);
            const std::string labels = contentOf(m_scratch.path("l.txt"));
            for (std::size_t i = 0; i < truth.size(); ++i)
                sum += labels.at(2 * i) == truth[i] ? 0 : 100.0 / static_cast<double>(truth.size()) / 8;
        }
        QVERIFY2(sum <= 4, qPrintable(QString::number(sum)));
    }

    void theDroneScanLosesItsCarsAndACarDrivesOnItsRoads() {
        REQUIRE_SAMPLES();
        const std::string scan = sampleFile("captures/brighton_beach_photogrammetry.las");
        const Finished baked =
            bake({scan, "--probe", "576720,5188156", "--probe", "576729,5188179", "--probe", "576721.7,5188141.3"});
        VERIFY_NEAR(baked["probes"][0]["ground"].toDouble(), 161.89, 0.02);
        VERIFY_NEAR(baked["probes"][1]["ground"].toDouble(), 162.5, 0.02);
        VERIFY_NEAR(baked["probes"][2]["ground"].toDouble(), 160.85, 0.15);
        for (const char* start : {"576720,5188156,162", "576729,5188179,162"}) {
            const Finished checked = runShakedown({"check", scan, "--start", start, "--json"});
            QVERIFY(checked.code == 0);
            QVERIFY(checked["tables"]["place"][0]["driven"].toDouble() > 15);
        }
        for (const auto& [name, count] : {std::pair("csf_sample.ply", 100'000), {"fourth_st.splat.ply", 131'199}}) {
            QCOMPARE(runShakedown({"inspect", sampleFile("captures/") + name, "--json"})["points"].toInt(), count);
            QCOMPARE(bake({sampleFile("captures/") + name}).code, 0);
        }
    }
};

SHAKEDOWN_SUITE(BakeTest)

} // namespace shakedown::testing

#include "bake_test.moc"
