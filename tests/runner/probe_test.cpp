#include "core/recording/recording_reader.h"
#include "runner/write/recording.h"
#include "tests/support/fixtures.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

#include <cmath>

namespace shakedown::testing {

class ProbeTest : public QObject {
    Q_OBJECT

    static Outcome hillWith(const std::string& steps, const std::string& more = "") {
        return outcomeOfScene("simulation: hill\nseconds: 20\nprobe:\n" + steps + more);
    }
    static double valueAt(const Outcome& outcome, const char* channel, double time) {
        return findSeries(outcome.run, channel).at(time);
    }
    static const Records& stepsTaken(const Outcome& outcome) {
        return *std::ranges::find(outcome.run.records, "probe", &Records::name);
    }

private slots:
    void aTunableIsSetForAWhileAndThenGoesBack() {
        const Outcome outcome = hillWith("- {at: 2, for: 1, set: {cart.rolling: 0.5}}\n");
        for (const auto& [time, rolling] :
             {std::pair(1.995, -0.14), std::pair(2.0, -0.5), std::pair(2.995, -0.5), std::pair(3.0, -0.14)})
            QCOMPARE(valueAt(outcome, "accel.rolling", time), rolling);
        QVERIFY(sameBits(outcome.run.tables.front(), hillWith("").run.tables.front(), 240));
    }

    void oneInputIsGivenAndTheDriverKeepsTheOther() {
        const Outcome outcome = hillWith("- {at: 5, until: speed < 3, input: {brake: 1}}\n");
        const double end = std::get<double>(stepsTaken(outcome).rows.at(0).at(2));
        QVERIFY(valueAt(outcome, "speed", end - 0.008) < 3);
        QVERIFY(valueAt(outcome, "speed", end - 0.016) >= 3);
        QVERIFY(valueAt(outcome, "brake", 5) == 1);
        QVERIFY(valueAt(outcome, "brake", end) == 0);
        QVERIFY(valueAt(outcome, "steer", 5) == valueAt(hillWith(""), "steer", 5));
        QVERIFY(valueAt(outcome, "steer", 5) != 0);
    }

    void aStateIsForcedOnceOrHeld() {
        const Outcome outcome =
            hillWith("- {at: 1, force: {distance: 500, speed: 0}}\n- {at: 4, for: 2, hold: {speed: 7}}\n");
        QVERIFY(valueAt(outcome, "distance", 1) == 500);
        QVERIFY(valueAt(outcome, "speed", 1) == 0);
        QVERIFY(valueAt(outcome, "speed", 2) > 1);
        QVERIFY(valueAt(outcome, "speed", 4) == 7);
        QVERIFY(valueAt(outcome, "speed", 5.995) == 7);
        QVERIFY(valueAt(outcome, "speed", 6) != 7);
        const glm::vec3 drawn = outcome.animator->drawingAt(*outcome.simulated, 5.5, false).subject.position;
        QVERIFY(glm::distance(drawn,
                              outcome.run.profiles.front().path->at(valueAt(outcome, "distance", 5.5)).position) < 4);
    }

    void aFormulaSeesTheScenesChannelsHistoryAndEarlierSteps() {
        const Outcome outcome =
            hillWith("- {when: held(kmh < 1) >= 2, force: {speed: 30}}\n- {at: 3, for: 5, hold: {speed: 0}}\n"
                     "- {when: speed > 900, force: {speed: 0}}\n",
                     "channels: {kmh: speed * 3.6}\n");
        VERIFY_NEAR(std::get<double>(stepsTaken(outcome).rows.at(1).at(0)), 5 + 1 / 120.0, 1e-9);
        VERIFY_CONTAINS(findingsOf(outcome, "probe").at(0).message, "line 6 was never taken");
    }

    void aStepRepeatsEachTimeItsFormulaComesToHold() {
        const Outcome outcome = hillWith("- {when: speed > 8, repeat: true, force: {speed: 5}}\n");
        QVERIFY(stepsTaken(outcome).rows.size() > 5);
        QVERIFY(findSeries(outcome.run, "speed").channel->values.extent().high < 8.1);
        const Outcome busy = hillWith("- {when: speed > 8, repeat: true, force: {speed: 7.99}}\n");
        VERIFY_CONTAINS(findingsOf(busy, "probe").at(0).message, "stopped repeating");
    }

    void aStepThatOnlySomeSeedsTakeIsNoted() {
        Scratch scratch;
        const std::string scene =
            scratch.write("scene.yaml", "simulation: hose\nseconds: 3\nprobe:\n- {force: {state: wild}}\n- {when: "
                                        "tip.height > 3.2, force: {state: seated}}\n");
        VERIFY_CONTAINS(runShakedown({"run", scene, "--seeds", "16"}).err, "line 5 was never taken on ");
    }

    void aggregatesAndChecksSkipTheWarmUp() {
        Scratch scratch;
        scratch.write("log.csv", "t,v\n10,100\n11,1\n12,3\n");
        const auto after = [&](const std::string& seconds) {
            return runOnce(setupOf(scratch.write(
                "scene.yaml",
                "log: log.csv\nmetrics:\n  usual: mean(v)\n  start: at(v, 10)\nchecks: {low: v < 5}\nwarm_up: " +
                    seconds)));
        };
        QVERIFY(metricOf(after("1"), "usual") == 2);
        QVERIFY(metricOf(after("1"), "start") == 100);
        QVERIFY(checkOf(after("1"), "low").passed);
        QVERIFY(!checkOf(after("0"), "low").passed);
        QVERIFY(!checkOf(after("9"), "low").passed);
    }

    void aDriveTakesThePlaceOfTheProbeAndSaysSo() {
        const Outcome outcome = hillWith("- {force: {speed: 40}}\n", "inputs: {brake: [0, 0]}\n");
        QVERIFY(valueAt(outcome, "speed", 0) < 40);
        VERIFY_CONTAINS(noticesText(outcome.notices()), "the probe is ignored");
    }

    void aProbedRunIsRecordedWithItsStrokesAndReplays() {
        Scratch scratch;
        const std::string file = scratch.path("hose.shake");
        const Outcome made =
            runInto(setupOf(sourceFile("scenes/hose.yaml"), {.preset = "no-sheet", .seconds = 3}), file);
        QCOMPARE(runShakedown({"replay", file}).code, 0);
        QCOMPARE(metricOf(runOnce(setupOf(file)), "mean_tip_height"), metricOf(made, "mean_tip_height"));
        const Run read = readRecording(file);
        const std::vector<Strokes> ours = made.animator->drawingAt(*made.simulated, 1.5, false).strokes;
        const std::vector<Strokes> stored = read.animator->drawingAt(read, 1.5, false).strokes;
        QVERIFY(std::ranges::equal(ours, stored, [](const Strokes& a, const Strokes& b) {
            return a.about.channels == b.about.channels &&
                   std::ranges::equal(a.lines, b.lines,
                                      [](const auto& x, const auto& y) { return glm::distance(x.to, y.to) < 0.001F; });
        }));
    }

    void mistakesNameTheirLine() {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"- {at: 1}", "does nothing"},
            {"- {at: 1, force: {sped: 3}}", "did you mean 'speed'"},
            {"- {force: {speed: -3}}", "'speed' is out of range"},
            {"- {input: {jump: 1}}", "there is no input 'jump'; there are: steer, brake"},
            {"- {input: {brake: 50}}", "'brake' is out of range"},
            {"- {set: {cart.rolling: soft}}", "'cart.rolling' must be"},
            {"- {set: {road.length: 900}}", "is read once"},
            {"- {for: 1, force: {speed: 3}}", "use `hold`"},
            {"- {when: sped > 3, force: {speed: 3}}", "did you mean 'speed'"},
            {"- {preset: fast, force: {speed: 3}}", "there is no preset 'fast'"},
            {"- wait", "says when and what"}};
        for (const auto& [step, message] : cases) {
            const std::string error = errorOf([step = step] { hillWith(step + "\n"); });
            VERIFY_CONTAINS(error, "scene.yaml:4: ");
            VERIFY_CONTAINS(error, message);
        }
        VERIFY_CONTAINS(errorOf([] { outcomeOfScene("log: a.csv\nprobe: [{force: {v: 1}}]\n"); }),
                        "a probe scripts a simulation");
    }
};

SHAKEDOWN_SUITE(ProbeTest)

} // namespace shakedown::testing

#include "probe_test.moc"
