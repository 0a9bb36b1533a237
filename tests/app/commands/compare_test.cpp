#include "core/base/numbers.h"
#include "core/base/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

#include <QJsonArray>

#include <cmath>
#include <filesystem>

namespace shakedown::testing {

class CompareTest : public QObject {
    Q_OBJECT

    static Finished compare(const std::string& a, const std::string& b, Texts flags = {}) {
        Scratch scratch;
        flags.insert(flags.begin(), {"compare", scratch.write("a.csv", a), scratch.write("b.csv", b), "--json"});
        return runShakedown(flags);
    }

private slots:
    void theFirstAndTheWorstDivergenceAreFoundWithinATolerance() {
        const std::string a = "t,v,w\n0,1,5\n1,2,5\n2,3,5\n3,4,5\n";
        const std::string b = "t,w,v\n0,5,1\n1,5,2.1\n2,5.5,3\n3,5,6\n";
        QCOMPARE(compare(a, a).code, 0);
        const Finished exact = compare(a, b);
        QCOMPARE(exact.code, 1);
        QVERIFY(exact["first"]["frame"] == 1);
        QVERIFY(exact["first"]["channel"] == "v");
        QVERIFY(exact["worst"]["time"] == 3);
        QVERIFY(exact["worst"]["difference"] == 2);
        QCOMPARE(compare(a, b, {"--tolerance", "0.1"})["first"]["channel"], "w");
        QCOMPARE(compare(a, b, {"--tolerance", "0.5", "--tolerance", "v=70%"}).code, 0);
        QCOMPARE(compare(a, b, {"--channel", "w", "--tolerance", "0.5"}).code, 0);
        QCOMPARE(compare(a, b, {"--channel", "speed"}).code, 2);
        QCOMPARE(compare(a, b, {"--tolerance", "lots"}).code, 2);
    }

    void nothingPassesForBeingAbsent() {
        const std::string a = "t,v,s\n0,1,up\n1,2,up\n2,3,down\n";
        for (const std::string b :
             {"t,v,s\n0,1,up\n1,,up\n2,3,down\n", "t,v,s\n0,1,up\n1,2,up\n", "t,v\n0,1\n1,2\n2,3\n",
              "t,v,s\n0,1,down\n1,2,down\n2,3,up\n", "t,v,s\n0,1,up\n0.5,90,up\n1,2,up\n2,3,down\n"}) {
            QVERIFY2(compare(a, b, {"--tolerance", "10"}).code == 1, b.c_str());
            QVERIFY2(compare(b, a, {"--tolerance", "10"}).code == 1, b.c_str());
        }
    }

    void aRunThatWentNaNDiedEarlyOrChangedItsUnitDiffers() {
        const std::string good = csvOf("v (m)", 600, 0.02, [](double) { return "1"; });
        const std::string spoilt = csvOf("v (m)", 599, 0.02003, [](double time) { return time < 2 ? "1" : "NaN"; });
        for (const Finished& done : {compare(good, spoilt), compare(spoilt, good)}) {
            VERIFY_NEAR(done["first"]["time"].toDouble(), 2, 0.1);
            QCOMPARE(done["findings"][0]["kind"], "non_finite");
        }
        VERIFY_CONTAINS(compare(good, good.substr(0, 200), {"--align", "start"}).out, "in common");
        VERIFY_CONTAINS(compare(good, replaced(good, "(m)", "(ft)")).out, "is in m in one run, and in ft in the other");
        QCOMPARE(compare(replaced(good, "(m)", "(km/h)"), replaced(good, "(m)", "(KPH)")).code, 0);
    }

    void aLogsStatesAreItsEvents() {
        const auto crashAt = [](double when) {
            return csvOf("event", 50, 1, [=](double time) { return time == when ? "crash" : "ok"; });
        };
        QCOMPARE(compare(crashAt(20), crashAt(23), {"--align", "crash"}).code, 0);
    }

    void aTrimmedRecordingReplaysAsTheSame() {
        Scratch scratch;
        runShakedown({"run", scratch.copyHill(), "--seconds", "50", "--out", scratch.path("long.shake")});
        runShakedown({"run", scratch.path("long.shake"), "--seconds", "5", "--out", scratch.path("short.shake")});
        QCOMPARE(runShakedown({"replay", scratch.path("short.shake")}).code, 0);
        QVERIFY(runShakedown({"compare", scratch.path("short.shake"), scratch.path("long.shake"), "--json"})["findings"]
                    .toArray()
                    .isEmpty());
    }

    void runsAlignByAnEventOrByDistance() {
        const auto lap = [](double delay, double speed) {
            return csvOf("distance,height", 1000, 0.02, [=](double time) {
                const double distance = std::max(time - delay, 0.0) * speed;
                return exactText(distance) + "," + exactText(std::sin(distance / 20));
            });
        };
        QCOMPARE(compare(lap(1, 10), lap(3, 10), {"--tolerance", "1e-9"}).code, 1);
        QCOMPARE(compare(lap(1, 10), lap(3, 10), {"--tolerance", "1e-9", "--align", "distance > 0.1"}).code, 0);
        QCOMPARE(compare(lap(1, 10), lap(3, 13), {"--tolerance", "0.001", "--align", "distance > 0.1"}).code, 1);
        QCOMPARE(compare(lap(1, 10), lap(3, 13), {"--tolerance", "0.001", "--align", "distance"}).code, 0);
        VERIFY_CONTAINS(compare(lap(1, 10), lap(3, 10), {"--align", "distance > 999"}).err,
                        "the condition is never true");
    }

    void severalRunsGiveAnObjectEachAndADifferenceFile() {
        Scratch scratch;
        const Finished done = runShakedown(
            {"compare", scratch.write("a.csv", "t,v\n0,5\n1,7\n"), scratch.write("b.csv", "t,v\n0,5\n1,7\n"),
             scratch.write("c.csv", "t,v\n0,4\n1,9\n"), "--json", "--out", scratch.path("diff.csv")});
        QCOMPARE(done.code, 1);
        QCOMPARE(std::ranges::count(done.out, '\n'), 2);
        VERIFY_CONTAINS(contentOf(scratch.path("diff.csv")), "\n0,0,1\n1,0,-2\n");
    }

    void aChannelThatMovesInOnlyOneRunIsReportedInEither() {
        const std::string moving = csvOf("tip", 300, 0.01, exactText);
        const std::string still = csvOf("tip", 300, 0.01, [](double) { return "0"; });
        QCOMPARE(compare(still, moving)["findings"][0]["kind"], "frozen");
        QCOMPARE(compare(moving, still)["findings"][0]["kind"], "frozen");
    }

    void aReplaySaysWhereTodaysConstantsFirstDiffer() {
        Scratch scratch;
        const std::string scene = scratch.copyHill();
        const std::string recording = scratch.path("runs/race.shake");
        QCOMPARE(
            runShakedown({"run", scene, "--seed", "4", "--seconds", "60", "--preset", "tapered", "--out", recording})
                .code,
            0);
        QCOMPARE(runShakedown({"replay", recording}).code, 0);

        runShakedown({"set", scene, "cart.brake=9"});
        const Finished replay = runShakedown({"replay", recording, "--json"});
        QCOMPARE(replay.code, 1);
        QCOMPARE(replay["tunables"].toObject().keys(), QStringList{"cart.brake"});
        const Table before = runOnce(setupOf(recording)).run.tables.front();
        const Table after = runOnce(setupOf(scene, {.preset = "tapered", .seed = 4, .seconds = 60})).run.tables.front();
        const auto frame = static_cast<std::size_t>(replay["first"]["frame"].toInt());
        QVERIFY(frame > 0);
        QVERIFY(sameBits(before, after, frame));
        QVERIFY(!sameBits(before, after, frame + 1));
        QCOMPARE(runShakedown({"replay", recording, "--as-recorded"}).code, 0);

        std::filesystem::remove_all(scratch.path("scenes"));
        std::filesystem::remove_all(scratch.path("tuning"));
        const Finished alone = runShakedown({"replay", recording});
        QCOMPARE(alone.code, 0);
        VERIFY_CONTAINS(alone.err, "the recorded constants are used");
    }

    void aSceneChecksItselfAgainstARecording() {
        Scratch scratch;
        const std::string plain = "simulation: hill\nseconds: 10\n";
        runShakedown({"run", scratch.write("old.yaml", plain), "--out", scratch.path("old.shake")});
        const std::string scene =
            scratch.write("new.yaml", plain + "compare: [old.shake]\nchecks:\n  near: abs(speed - ref.speed) < 0.5\n");
        QCOMPARE(runShakedown({"check", scene, "--set", "cart.rolling=0.141"}).code, 0);
        QCOMPARE(runShakedown({"check", scene, "--set", "cart.rolling=0.5"}).code, 1);
    }
};

SHAKEDOWN_SUITE(CompareTest)

} // namespace shakedown::testing

#include "compare_test.moc"
