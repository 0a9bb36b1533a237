#include "core/base/numbers.h"
#include "runner/evaluate/automatic_findings.h"
#include "tests/support/fixtures.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

#include <cmath>

namespace shakedown::testing {

class FindingsTest : public QObject {
    Q_OBJECT

    using Signal = std::function<double(double time)>;

    static std::string csvOfSignal(const Signal& signal) {
        return csvOf("v,other", 2000, 0.01,
                     [&](double time) { return exactText(signal(time)) + "," + exactText(std::cos(time)); });
    }
    static std::string alarmsOf(const Outcome& outcome) {
        std::string text;
        for (const Finding& finding : outcome.run.findings)
            if (std::ranges::count(automaticKinds(), finding.kind) > 0)
                text += finding.message + "\n";
        return text;
    }
    static Outcome outcomeOfLog(const std::string& csv, const std::string& scene = "") {
        Scratch scratch;
        scratch.write("log.csv", csv);
        scratch.write("good.csv", csvOfSignal([](double time) { return std::sin(time); }));
        return runOnce(setupOf(scratch.write("scene.yaml", "log: log.csv\n" + scene)));
    }

private slots:
    void aChannelThatStopsDeadIsFoundWithItsTime() {
        const Outcome stopped = outcomeOfLog(csvOfSignal([](double time) { return std::sin(std::min(time, 12.5)); }));
        QCOMPARE(findingsOf(stopped, "frozen").at(0).time, 12.5);
        QVERIFY(findingsOf(stopped, "frozen").at(0).channels == Texts{"v"});
        const Outcome paused =
            outcomeOfLog(csvOfSignal([](double time) { return std::sin(time > 7 && time < 10 ? 7 : time); }));
        VERIFY_CONTAINS(alarmsOf(paused), "from 7 s to 9.99 s");
    }

    void constantsSwitchesAndThingsAtRestRaiseNoAlarm() {
        for (const Signal& signal : std::vector<Signal>{
                 [](double) { return 9.81; }, [](double time) { return time > 3 ? 1 : 0; },
                 [](double time) { return std::min(std::floor(time), 6.0); },          // A gear.
                 [](double time) { return std::max(10 - time, 0.0); },                 // A car that brakes to rest.
                 [](double time) { return std::clamp(2 * std::sin(time), 0.0, 1.0); }, // A pedal.
                 [](double time) { return snapped(5 - std::exp(-time), 0.0001); },     // A value that settles.
                 [](double time) { return std::sin(std::floor(time)); }})              // A slow sensor.
            COMPARE_TEXT(alarmsOf(outcomeOfLog(csvOfSignal(signal))), "");
    }

    void aChannelExpectedToMoveIsReportedFromTheFirstFrame() {
        const std::string still = csvOfSignal([](double) { return 0; });
        const Outcome declared = outcomeOfLog(still, "moving: [v, other]\n");
        VERIFY_CONTAINS(alarmsOf(declared), "'v' stood still at 0 from the first frame");
        QVERIFY(!checkOf(declared, "moving").passed);
        QVERIFY(checkOf(outcomeOfLog(still, "moving: [other]\n"), "moving").passed);
        VERIFY_CONTAINS(findingsOf(outcomeOfLog(still, "compare: [good.csv]\n"), "frozen").at(0).why,
                        "The value changes in good.csv");
        VERIFY_CONTAINS(errorOf([&] { outcomeOfLog(still, "moving: [othr]\n"); }), "did you mean 'other'");
    }

    void repeatedFreezesDropOutsAndSilencesAreFound() {
        const auto sticking = [](double time) {
            return std::sin(std::fmod(time, 4.5) > 3.2 ? time - std::fmod(time, 4.5) + 3.2 : time);
        };
        QCOMPARE(findingsOf(outcomeOfLog(csvOfSignal(sticking)), "frozen").size(), 4U);
        VERIFY_CONTAINS(alarmsOf(outcomeOfLog(
                            csvOfSignal([](double time) { return time > 5 && time < 10 ? 0 : 12 + std::sin(time); }))),
                        "froze at 0");
        const auto logged = [](const std::function<bool(double)>& when) {
            return checkOf(outcomeOfLog(
                               csvOf("v", 2000, 0.01, [&](double time) { return when(time) ? exactText(time) : ""; }),
                               "moving: [v]\n"),
                           "moving")
                .passed;
        };
        QVERIFY(!logged([](double time) { return time < 5; }));
        QVERIFY(logged([](double time) { return std::fmod(time, 2) == 0; }));
    }

    void aClockThatStopsOrIsNotFiniteIsFound() {
        std::string stalled = csvOf("v", 100, 0.01, exactText);
        for (int row = 0; row < 50; ++row)
            stalled += "nan," + std::to_string(row) + "\n";
        VERIFY_CONTAINS(alarmsOf(outcomeOfLog(stalled)), "50 times not finite, first on line 102");
        VERIFY_CONTAINS(alarmsOf(outcomeOfLog(stalled)), "The clock stood still at 0.99 s for 51 rows");
    }

    void channelsOnAlternateRowsCanBeFilled() {
        const Outcome outcome = outcomeOfLog("t,a,b\n0,2,\n1,,8\n2,2,\n3,,6\n",
                                             "metrics:\n  bare: last(integral(a))\n  area: last(integral(filled(a)))\n "
                                             " ratio: last(filled(b) / filled(a))\n");
        QVERIFY(std::isnan(metricOf(outcome, "bare")));
        QVERIFY(metricOf(outcome, "area") == 6);
        QVERIFY(metricOf(outcome, "ratio") == 3);
    }

    void timeThatJumpsIsFoundAndJitterIsNot() {
        const std::string even = csvOf("v", 100, 0.01, exactText);
        VERIFY_CONTAINS(alarmsOf(outcomeOfLog(even + "3.5,1\n3.51,2\n")), "Time jumps by 2.51 s after 0.99 s");
        COMPARE_TEXT(alarmsOf(outcomeOfLog(even + "1.03,1\n1.031,2\n")), "");
    }

    void checksCanCountFindings() {
        const Outcome outcome = outcomeOfLog(
            "t,v\n0,1\n1,NaN\n2,3\n", "checks:\n  finite: findings.non_finite == 0\n  alive: findings.frozen == 0\n");
        QVERIFY(!checkOf(outcome, "finite").passed);
        QVERIFY(checkOf(outcome, "alive").passed);
    }

    void theHillRaisesNoAlarm() {
        for (const std::string preset : {"", "tapered", "uncapped", "hard-mercy"})
            for (std::uint64_t seed = 0; seed < 10; ++seed)
                COMPARE_TEXT(alarmsOf(shippedHill({.preset = preset, .seed = seed})), "");
    }

    void realLogsRaiseNoFalseAlarm() {
        REQUIRE_SAMPLES();
        for (const std::string name : {"aim_racestudio3_kart", "cobb_accessport_wrx", "plotjuggler_motor_data",
                                       "px4_ulog2csv_vehicle_attitude_0"})
            QVERIFY2(findingsOf(runOnce(setupOf(sampleFile("logs/" + name + ".csv"))), "frozen").empty(), name.c_str());
    }
};

SHAKEDOWN_SUITE(FindingsTest)

} // namespace shakedown::testing

#include "findings_test.moc"
