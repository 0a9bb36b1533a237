#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

class OwnRoadTest : public QObject {
    Q_OBJECT

    static Outcome drive(const std::string& file, const Texts& assignments = {}) {
        return runOnce(setupOf(file, {.assignments = assignments}));
    }

private slots:
    void realRoadsGiveTheirStallLengths_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<double>("length");
        QTest::addColumn<double>("forward");
        QTest::addColumn<double>("reversed");
        QTest::newRow("Stelvio") << "roads/stelvio.gpx" << 3573.8 << 1859.0 << 1797.0;
        QTest::newRow("Mount Panorama") << "roads/mount_panorama_bounds_3d.csv" << 6232.1 << 3281.0 << 3161.0;
    }
    void realRoadsGiveTheirStallLengths() {
        REQUIRE_SAMPLES();
        QFETCH(const QString, file);
        QFETCH(const double, length);
        QFETCH(const double, forward);
        QFETCH(const double, reversed);
        const std::string path = sampleFile(file.toStdString());
        VERIFY_NEAR(metricOf(drive(path), "road_length"), length, 0.1);
        VERIFY_NEAR(metricOf(drive(path), "stall_length"), forward, 15);
        VERIFY_NEAR(metricOf(drive(path, {"road.reverse=true"}), "stall_length"), reversed, 15);
    }

    void aDipStallsTheCartAndTheCeilingDoesNotApply() {
        Scratch scratch;
        const std::string road = scratch.write("dip.csv", "distance;height\n0;30\n200;20\n400;40,0\n600;0\n");
        const Outcome sharp = drive(road, {"road.smoothing=0"});
        VERIFY_NEAR(metricOf(sharp, "stall_length"), 200, 0.5);
        QCOMPARE(metricOf(sharp, "creases"), 2.0);
        QVERIFY(!checkOf(sharp, "no_stall_bands").passed);
        VERIFY_NEAR(metricOf(sharp, "reached"), 300, 100);

        // Over 20 m, the grade passes −0.42% 30.5% of the way from −5% to +10%, and 34.7% from +10% to −20%.
        const Band band = findingsOf(drive(road), "stall_band").at(0).stretch.value();
        VERIFY_NEAR(band.from, 196.1, 0.5);
        VERIFY_NEAR(band.to, 396.9, 0.5);
        VERIFY_NEAR(metricOf(drive(road, {"road.reverse=true", "road.smoothing=0"}), "stall_length"), 400, 1);
        QVERIFY(metricOf(drive(road, {"start.distance=410", "start.speed=0"}), "reached") >= 600);
    }

    void unusedTunablesReallyHaveNoEffect() {
        Scratch scratch;
        for (const std::string& file : {scratch.write("r.csv", "lx,ly,lz,rx,ry,rz\n0,3,20,0,-3,20\n200,13,0,200,7,0\n"),
                                        sourceFile("scenes/hill.yaml")}) {
            const Outcome plain = drive(file);
            QVERIFY(plain.setup->unusedTunables.size() >= 2);
            for (const std::string& key : plain.setup->unusedTunables) {
                const Tunable& about = plain.setup->tuning.at(key).about;
                const std::string change = about.step > 0 ? "=" + exactText(about.slider.high)
                                                          : (about.type == Tunable::Type::Switch ? "=true" : ".0=0.5");
                const Outcome changed = drive(file, {key + change});
                COMPARE_TEXT(changed.run.hash, plain.run.hash);
                VERIFY_CONTAINS(changed.setup->notices.back().message, "has no effect");
            }
        }
    }

    void averagingLeavesASteadySlopeAloneAtItsEnds() {
        Scratch scratch;
        QCOMPARE(metricOf(drive(scratch.write("r.csv", "distance,height\n0,0.6\n100,0\n")), "stall_bands"), 0.0);
    }
};

SHAKEDOWN_SUITE(OwnRoadTest)

} // namespace shakedown::testing

#include "own_road_test.moc"
