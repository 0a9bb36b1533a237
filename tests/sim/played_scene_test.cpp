#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

/// What the shipped scenes make of things that only a player does.
class PlayedSceneTest : public QObject {
    Q_OBJECT

private slots:
    void aNozzleThatIsSeatedFailsNothing() {
        const std::string scene =
            replaced(contentOf(sourceFile("scenes/hose.yaml")), "../tuning/", sourceFile("tuning/"));
        const Outcome outcome =
            outcomeOfScene(scene + "inputs: {grip: [0.5, 1, 3, 0], x: [0, 1, 2, 2.3], y: [0, 2, 2, 1]}\n");
        QVERIFY(metricOf(outcome, "total_bill") > 0);
        QCOMPARE(outcome.failedChecks(), 0U);
    }

    void aCarThatLeavesTheScanIsPutBack() {
        const Outcome outcome = outcomeOfScene(
            "simulation: ground\nseconds: 40\nvalues: {floor.use: backstop}\ninputs: {throttle: [0, 1]}\n");
        const double time = findingsOf(outcome, "left_scan").at(0).time.value();
        const Series phase = findSeries(outcome.run, "phase");
        COMPARE_TEXT(sampleText(phase.at(time), phase.channel->info), "driving");
        QVERIFY(findSeries(outcome.run, "speed").at(time - 0.1) > 20);
        QVERIFY(findSeries(outcome.run, "speed").at(time + 0.1) < 10);
    }
};

SHAKEDOWN_SUITE(PlayedSceneTest)

} // namespace shakedown::testing

#include "played_scene_test.moc"
