#include "core/base/text.h"
#include "tests/support/suite.h"
#include "tests/support/web.h"

#include <QJsonArray>

namespace shakedown::testing {

/// `sweep`, `range` and `rank`, and checks across a sweep.
class SweepTest : public QObject {
    Q_OBJECT

    static double meanOf(const QJsonArray& runs, qsizetype first, qsizetype count, const char* metric) {
        double sum = 0;
        for (qsizetype i = first; i < first + count; ++i)
            sum += runs[i][u"metrics"][metric].toDouble(missing);
        return sum / static_cast<double>(count);
    }

private slots:
    void eachRowIsTheRunThatItNames() {
        const std::string hill = sourceFile("scenes/hill.yaml");
        const Finished sweep = runShakedown({"sweep", hill, "--vary", "cart.drag=0.004:0.006:2", "--vary",
                                             "preset=none,uncapped", "--seed=5", "--seeds=2", "--json"});
        const QJsonValue row = sweep["runs"][7];
        QVERIFY(sweep.code == 0);
        QVERIFY(sweep["runs"].toArray().size() == 8);
        QVERIFY(row["seed"] == 6);
        QVERIFY(row["values"]["cart.drag"] == 0.006);
        const Finished run =
            runShakedown({"run", hill, "--preset=uncapped", "--set=cart.drag=0.006", "--seed=6", "--json"});
        QVERIFY(row["hash"] == run["hash"]);
        QVERIFY(row["metrics"] == run["metrics"]);
        QVERIFY(row["passed"] == false);
        QCOMPARE(row["failed"][0], "no_stall_bands");
        QCOMPARE(sweep["runs"][5]["passed"], true);
    }

    void aPriceSweepGivesTheHosesThreeHeights() {
        const QJsonArray runs = runShakedown({"sweep", sourceFile("scenes/hose.yaml"), "--vary",
                                              "pump.price=3.09,5.94,7.87", "--seeds=20", "--json"})["runs"]
                                    .toArray();
        VERIFY_NEAR(meanOf(runs, 0, 20, "mean_tip_height"), 0.40, 0.08);
        VERIFY_NEAR(meanOf(runs, 20, 20, "mean_tip_height"), 1.45, 0.15);
        VERIFY_NEAR(meanOf(runs, 40, 20, "mean_tip_height"), 2.38, 0.15);
    }

    void aPhaseSweepShowsWhatTimingIsWorth() {
        const QJsonArray runs = runShakedown({"sweep", sourceFile("scenes/slide.yaml"), "--name=phase", "--vary",
                                              "shove.phase=30,210", "--json"})["runs"]
                                    .toArray();
        QVERIFY(meanOf(runs, 0, 1, "mean_launch") < 1);
        QVERIFY(meanOf(runs, 1, 1, "mean_launch") > 3);
    }

    void theSafeRangeEndsWhereTheArithmeticSays() {
        const std::string hill = sourceFile("scenes/hill.yaml");
        const Outcome usual = shippedHill();
        const auto threshold = std::ranges::min(usual.run.profiles.front().thresholds, {}, &Profile::Threshold::level);
        const QJsonValue range = runShakedown({"range", hill, "--vary=road.grade_ceiling", "--json"})["ranges"][0];
        VERIFY_NEAR(range["safe"][0]["to"].toDouble(), threshold.level, 2e-5);
        VERIFY_NEAR(range["safe"][0]["to"].toDouble(), -0.0126, 5e-5);
        QCOMPARE(range["edges"][0]["checks"], QJsonArray{"no_stall_on_grass"});
        VERIFY_CONTAINS(runShakedown({"range", hill, "--vary=road.grade_ceiling", "--check=no_stall_bands"}).out,
                        "above -0.42 %, no_stall_bands fails");
        VERIFY_CONTAINS(runShakedown({"range", hill, "--vary=cart.drag", "--preset=uncapped"}).out,
                        "no safe band found");
    }

    void aRangeHasEveryEdgeAndHoldsOnEverySeed() {
        Scratch scratch;
        const std::string scene = writeGame(scratch, "game.js",
                                            "export const tunables = { x: { value: 1, min: 0, max: 10 }, n: { value: "
                                            "1, min: 0, max: 99, integer: true } }\n"
                                            "export const create = (t, seed) => ({ step: () => ({ y: t.x + seed }) })",
                                            "checks: {outside: y < 2.5 or y > 6.25, few: n <= 41}");
        const Finished found = runShakedown({"range", scene, "--seeds=2", "--json"});
        const QJsonValue safe = found["ranges"][0]["safe"];
        QVERIFY(safe[0]["to"] == 1.499);
        QVERIFY(safe[1]["from"] == 6.251);
        QVERIFY(safe[1]["to"] == 10);
        QVERIFY(found["ranges"][1]["edges"][0]["safe"] == 41);
        QVERIFY(found["ranges"][1]["edges"][0]["unsafe"] == 42);
    }

    void thrustIsAFindingOnlyWithBothBugs() {
        const auto rank = [](const std::string& preset) {
            return runShakedown({"rank", sourceFile("scenes/hose.yaml"), "--preset", preset, "--metric=mean_tip_height",
                                 "--vary=nozzle.most_thrust", "--vary=fix.direction", "--json"});
        };
        const Finished broken = rank("both-bugs");
        QCOMPARE(broken["effects"][0]["key"], "fix.direction");
        VERIFY_CONTAINS(findingsIn(broken),
                        "no_effect: nozzle.most_thrust, from 0 N to 620 N, moves mean_tip_height by only");
        QVERIFY(rank("")["effects"].toArray().size() == 2);
        QVERIFY(findingsIn(rank("")).empty());
    }

    void aRunThatThrowsHangsOrBlowsUpIsARow() {
        Scratch scratch;
        const std::string scene =
            writeGame(scratch, "game.js",
                      "const MODE = 0\nexport const create = () => ({ step() {\n"
                      "if (MODE == 1) throw new Error('=1+1, \"flat\"')\nwhile (MODE == 2);\n"
                      "if (MODE == 4) process.kill(process.pid, 'SIGSEGV')\n"
                      "return { y: MODE == 3 ? NaN : MODE } } })",
                      "tuning: game.js\npatience: 0.5\nmetrics: {seed: last(y), early: first(time)}");
        const Finished sweep =
            runShakedown({"sweep", scene, "--vary=MODE=0:5:6", "--json", "--out", scratch.path("a.csv")});
        Texts statuses;
        for (const QJsonValue run : sweep["runs"].toArray())
            statuses.push_back(run["status"].toString().toStdString());
        COMPARE_TEXT(joined(statuses, ", "), "ran, error, error, not finite, error, ran");
        QVERIFY(sweep.code == 0);
        QVERIFY(sweep["runs"][5]["metrics"]["seed"] == 5);
        QVERIFY(sweep["runs"][3]["metrics"]["early"].isNull());
        VERIFY_CONTAINS(sweep["runs"][1]["detail"].toString().toStdString(), "game.js:3: the game threw");
        VERIFY_CONTAINS(contentOf(scratch.path("a.csv")),
                        "run,MODE,seed,metric.seed,early,passed,failed,status,detail,hash\n1,0,0,0,");
        QCOMPARE(runShakedown({"sweep", scene, "--vary=MODE=1"}).code, 2);
    }

    void valuesThatDoNotGoTogetherAreARowAndABrokenFormulaIsNot() {
        Scratch scratch;
        const std::string scene = scratch.copyHill();
        const Finished sweep = runShakedown(
            {"sweep", scene, "--vary", "road.base_grades=[-0.1]", "--vary", "road.base_distances=[0],[0,9]", "--json"});
        QVERIFY(sweep["runs"][0]["status"] == "ran");
        QVERIFY(sweep["runs"][1]["status"] == "error");
        overwrite(scene, replaced(contentOf(scene), "max(kmh)", "max(kmph)"));
        const Finished broken = runShakedown({"sweep", scene, "--seeds=100000"});
        QCOMPARE(broken.code, 2);
        VERIFY_CONTAINS(broken.err, ": in 'top_speed'");
    }

    void aCheckHoldsAcrossASweep() {
        Scratch scratch;
        const std::string text = "simulation: hill\nseconds: 0.1\nsweeps:\n  all: {seeds: 1000}\n"
                                 "  up: {vary: {road: {grade_ceiling: [-0.02, 0.1]}}, seeds: 2}\n"
                                 "checks:\n  flows: {formula: stall_bands == 0, across: all}\n";
        const auto check = [&](const std::string& scene) {
            return runShakedown({"check", scratch.write("a.yaml", scene)});
        };
        VERIFY_CONTAINS(check(text).out, "pass  flows  holds on all 1000 runs of all");
        VERIFY_CONTAINS(runShakedown({"run", scratch.path("a.yaml")}).out, "on this run alone");
        const Finished failing = check(replaced(text, "across: all", "across: up"));
        QCOMPARE(failing.code, 1);
        VERIFY_CONTAINS(failing.out,
                        "fails on 2 of 4 runs of up, first with road.grade_ceiling=0.1, seed 0: stall_bands is 9");
        VERIFY_CONTAINS(check(replaced(text, "across: all", "across: al")).err, "a.yaml:7: there is no sweep 'al'");
        VERIFY_CONTAINS(check(replaced(text, "grade_ceiling", "grade_celing")).err, "a.yaml:5: there is no key");
    }

    void whatRunsOnceIsRefusedAndNoInputIsOverwritten() {
        Scratch scratch;
        const std::string log = scratch.write("lap.csv", "time,speed\n0,1\n1,2\n");
        const std::string scene = scratch.write("a.yaml", "simulation: hill\ncompare: lap.csv");
        for (const auto& [words, said] : std::vector<std::pair<Texts, std::string>>{
                 {{"sweep", log, "--seeds=2"}, "nothing here to simulate again"},
                 {{"sweep", scratch.write("p.yaml", "page:"), "--seeds=2"}, "a page runs once"},
                 {{"sweep", scene}, "say what to sweep"},
                 {{"sweep", scene, "--seeds=2", "--out", log}, "never overwrites its input"},
                 {{"sweep", scene, "--seeds=2", "--check=nope"}, "there is no check 'nope'"},
                 {{"sweep", scene, "--seeds=2", "--shard=0/2"}, "is not a valid shard"},
                 {{"range", scene, "--vary=road.taper_crests"}, "needs a tunable that is a number"},
                 {{"rank", scene, "--metric=stall_band"}, "did you mean 'stall_bands'"}}) {
            const Finished refused = runShakedown(words);
            QCOMPARE(refused.code, 2);
            VERIFY_CONTAINS(refused.err, said);
        }
    }
};

SHAKEDOWN_SUITE(SweepTest)

} // namespace shakedown::testing

#include "sweep_test.moc"
