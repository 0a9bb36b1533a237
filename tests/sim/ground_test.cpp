#include "core/base/text.h"
#include "runner/evaluate/pipeline.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

class GroundTest : public QObject {
    Q_OBJECT

    static Outcome towns(const std::string& preset) {
        return runOnce(setupOf(sourceFile("scenes/ground.yaml"), {preset}));
    }

    static std::string eventsOf(const Outcome& outcome) {
        Texts events;
        for (const auto& row : std::ranges::find(outcome.run.records, "event", &Records::name)->rows)
            if (valueText(row[1]) != "at rest")
                events.push_back(valueText(row[1]) + " " + fixedText(std::get<double>(row[0]), 1));
        return joined(events, ", ");
    }

private slots:
    void allTenAreOnTheRoadAsShipped() {
        const Outcome outcome = towns("");
        QVERIFY(outcome.failedChecks() == 0);
        QVERIFY(outcome.run.findings.empty());
        QVERIFY(metricOf(outcome, "places_on_road") == 10);
        QVERIFY(metricOf(outcome, "wheel_gap") < 0.03);
        QVERIFY(metricOf(outcome, "roughness") < 0.15);
        COMPARE_TEXT(eventsOf(outcome), "ground arrived 1.5, thump 1.6");
        QCOMPARE(findSeries(outcome.run, "y").at(1.4), findSeries(outcome.run, "y").at(0));
    }

    void withNoWaitEightRestOnTheBackstop() {
        const Outcome outcome = towns("no-wait");
        QCOMPARE(metricOf(outcome, "places_under"), 8.0);
        for (const Finding& finding : findingsOf(outcome, "wheel_gap")) {
            QVERIFY(finding.message.ends_with("under the road, on the backstop"));
            QVERIFY(finding.remedy == "Switch on spawn.wait.");
        }
    }

    void eachOtherFaultFailsItsOwnCheck() {
        const Outcome high = towns("spawn-high");
        QVERIFY(high.failedChecks() == 1);
        QVERIFY((Range{17, 20}.contains(metricOf(high, "landing_speed"))));
        COMPARE_TEXT(eventsOf(high), "ground arrived 1.5, thump 2.0");
        QVERIFY(!checkOf(towns("rooftops"), "no_steps").passed);
        const Outcome plane = towns("backstop-only");
        QVERIFY(metricOf(plane, "places_on_road") == 0);
        QVERIFY(metricOf(plane, "share_on_capture") < 0.05);
        VERIFY_CONTAINS(findingsOf(plane, "wheel_gap").front().why, "one flat plane");
        const Outcome shifted = towns("shifted");
        QCOMPARE(metricOf(shifted, "places_over"), 10.0);
        VERIFY_NEAR(metricOf(shifted, "wheel_gap"), 0.1, 0.015);
    }

    void aGroundThatNeverComesCountsAsLandedAfter15Seconds() {
        const Outcome outcome =
            outcomeOfScene("simulation: ground\ntown: 2\nvalues: {spawn.never: true}\nmetrics: {top: max(speed)}");
        COMPARE_TEXT(eventsOf(outcome), "timed out 15.0, thump 15.7");
        QVERIFY(metricOf(outcome, "top") > 30);
        VERIFY_CONTAINS(findingsOf(outcome, "wheel_gap").front().why, "time-out");
    }

    void theResetKeyHidesTheBugButNotFromTheCheck() {
        const Outcome outcome = outcomeOfScene("simulation: ground\ntown: 2\nseconds: 6\nvalues: {spawn.wait: false}\n"
                                               "probe: [{at: 3, for: 0.01, input: {reset: 1}}]");
        QVERIFY(findSeries(outcome.run, "gap.worst").at(2) < -2);
        QVERIFY(metricOf(outcome, "places_under") == 1);
        VERIFY_NEAR(findSeries(outcome.run, "gap.worst").at(4), 0, 0.03);
    }

    void aPlaceThatIsUnknownDoesNotPass() {
        const Outcome outcome = outcomeOfScene("places:\n  off: {town: 1, start: [500, 0, 0]}\n  on: {town: 1}\n"
                                               "checks: {all: place.result == \"on the road\", gap: wheel_gap < 0.03}");
        QVERIFY(outcome.failedChecks() == 2);
        QVERIFY(metricOf(outcome, "places_unknown") == 1);
        QVERIFY(metricOf(outcome, "places_on_road") == 1);
        VERIFY_CONTAINS(findingsOf(outcome, "off_the_scan").front().message, "'off': the spawn at (500,");
        VERIFY_CONTAINS(findingsOf(outcomeOfScene("simulation: ground\nvalues: {gap.least_points: 900}"), "unknown_gap")
                            .front()
                            .why,
                        "too few scan points");
    }

    void aSceneWithNoChecksStillFails() {
        QCOMPARE(outcomeOfScene("places: {a: {town: 1, floor: 90}}").failedChecks(), 1U);
    }

    void mistakesInPlacesAreNamed() {
        for (const auto& [scene, message] :
             {std::pair("places:\n  a: {start: [0, 0, 0]}", ":2: the place 'a' needs one of"),
              {"places:\n  a: {capture: gone.las}", "gone.las"},
              {"places:\n  a: {town: 1, transform: [1, 2]}", ":2: a transform is 16 numbers"},
              {"start: [0, 0, 0]\nplaces:\n  a: {town: 1}", "give them under that place"},
              {"simulation: hill\nfloor: 3", ":2: this setting is for a scanned place"},
              {"simulation: ground\nvalues: {view.place: 2}", "there is no place 2"}})
            VERIFY_CONTAINS(errorOf([text = scene] { outcomeOfScene(text); }), message);
    }
};

SHAKEDOWN_SUITE(GroundTest)

} // namespace shakedown::testing

#include "ground_test.moc"
