#include "runner/batch/seeds.h"
#include "runner/load/loader.h"
#include "runner/sources/registry.h"
#include "sim/hill/driver.h"
#include "sim/hill/replay.h"
#include "sim/hill/telemetry.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

class HillTest : public QObject {
    Q_OBJECT

    static hill::Parameters defaults() {
        Binder binder;
        return hill::bindParameters(binder);
    }

private slots:
    void theShippedScenePassesAndIsARace() {
        const Outcome outcome = shippedHill();
        QVERIFY(outcome.problems.empty());
        QCOMPARE(outcome.failedChecks(), 0U);
        QCOMPARE(metricOf(outcome, "stall_length_grass"), 0.0);
        QCOMPARE(metricOf(outcome, "crates_taken"), 7.0);
        VERIFY_NEAR(metricOf(outcome, "racing_speed"), 33.5, 3.5);
        QVERIFY(metricOf(outcome, "finish_time") < 150);
    }

    void uncappedHasTheNineBands() {
        const Outcome outcome = shippedHill({.preset = "uncapped"});
        const Numbers from{885, 950, 1022, 1771, 1836, 1909, 2658, 2718, 2792};
        const Numbers to{894, 966, 1032, 1782, 1854, 1919, 2670, 2746, 2805};
        const Numbers peak{6.66, 0.59, 6.64, 6.94, 0.93, 6.39, 8.15, 2.80, 9.43};
        const std::vector<Finding> bands = findingsOf(outcome, "stall_band");
        QCOMPARE(bands.size(), 9U);
        for (std::size_t i = 0; i < 9; ++i) {
            VERIFY_NEAR(bands[i].stretch.value().from, from[i], 1.5);
            VERIFY_NEAR(bands[i].stretch.value().to, to[i], 1.5);
            VERIFY_NEAR(bands[i].stretch.value().peak * 100, peak[i], 0.35);
        }
        VERIFY_NEAR(metricOf(outcome, "stall_length"), 129, 3);
        VERIFY_NEAR(metricOf(outcome, "stall_length_grass"), 149, 3);
        QCOMPARE(outcome.run.profiles.front().table.axis.size(), 7390U);
        QVERIFY(!checkOf(outcome, "no_stall_bands").passed);
    }

    void aStoppedCartMatchesTheArithmetic() {
        const hill::CartParameters cart = defaults().cart;
        VERIFY_NEAR(hill::startAcceleration(cart, -0.02, false), 0.53, 0.005);
        VERIFY_NEAR(hill::startAcceleration(cart, -0.02, true), 0.25, 0.005);
        VERIFY_NEAR(hill::startAcceleration(cart, 0.1, false), -3.475, 0.001);
        QVERIFY(hill::forcesOn(cart, {}, {.grade = 0.1, .thrust = 6.9}).total() > 0);
        VERIFY_NEAR(metricOf(shippedHill(), "stall_grade"), -0.0042, 0.00005);
        VERIFY_NEAR(metricOf(shippedHill(), "stall_grade_grass"), -0.0126, 0.00005);
    }

    void theAuditAgreesWithTheCart() {
        const auto reached = [](const std::string& start) {
            const Overrides standing{
                .preset = "uncapped", .assignments = {"start.speed=0", "start.distance=" + start}, .seconds = 10};
            return findSeries(shippedHill(standing).run, "speed").at(1);
        };
        QCOMPARE(reached("958"), 0.0);
        QVERIFY(reached("970") > 0);
    }

    void aThousandSeedsHaveNoBandsUnderTheCeiling() {
        const auto spreadOf = [](const std::string& preset, std::size_t seeds, const std::string& metric) {
            const SeedSummary summary = runSeeds(
                setupOf(sourceFile("scenes/hill.yaml"), {.preset = preset, .seed = 1, .seconds = 0.1}), seeds, 2);
            return *std::ranges::find(summary.spreads, metric, &MetricSpread::name);
        };
        QCOMPARE(spreadOf("", 1000, "stall_length_grass").greatest, 0.0);
        const MetricSpread peaks = spreadOf("uncapped", 200, "steepest_climb");
        QVERIFY(peaks.deviation > 0.001);
        VERIFY_NEAR(peaks.least, 0.089, 0.0105);
        VERIFY_NEAR(peaks.greatest, 0.089, 0.0105);
    }

    void hardMercyParksTheRivalAndTheFadeFreesIt() {
        const Outcome outcome = shippedHill({.preset = "hard-mercy"});
        const CheckResult& parked = checkOf(outcome, "rival_never_parks");
        QCOMPARE(outcome.failedChecks(), 1U);
        QVERIFY(!parked.passed);
        const double time =
            std::ranges::max(parked.spans, {}, [](const Band& span) { return span.to - span.from; }).from;
        QVERIFY(findSeries(outcome.run, "rival.road_grade").at(time) <= -0.02); // The road still descends.
        QCOMPARE(findingsOf(outcome, "check").at(0).distance.value(),
                 findSeries(outcome.run, "rival.distance").at(parked.spans.front().from));
        QCOMPARE(findSeries(outcome.run, "rival.accel.band").at(time), -1.9);
        QCOMPARE(
            findSeries(outcome.run, "rival.state").channel->values.extent(0, static_cast<std::size_t>(time * 120)).high,
            0.0);
        QCOMPARE(shippedHill({.preset = "hard-mercy", .assignments = {"rival.mercy_fade_speed=14"}}).failedChecks(),
                 0U);
    }

    void onlyMercyFades() {
        const hill::RivalParameters rival = defaults().rival;
        QCOMPARE(hill::rubberBand(rival, 500, 7), -0.95);
        QCOMPARE(hill::rubberBand(rival, 500, 20), -1.9);
        QCOMPARE(hill::rubberBand(rival, -500, 0), 2.4);
    }

    void creasesAreAtTheSixEdgesUnlessTapered() {
        const std::vector<Finding> uncapped = findingsOf(shippedHill({.preset = "uncapped"}), "crease");
        QCOMPARE(uncapped.size(), 6U);
        for (const Finding& crease : uncapped)
            VERIFY_NEAR(std::abs(crease.stretch.value().peak), 0.175, 0.004);
        const Band second = findingsOf(shippedHill(), "crease").at(1).stretch.value();
        VERIFY_NEAR(second.from, 1031.6, 0.5);
        VERIFY_NEAR(second.peak, -0.087, 0.002);
        QCOMPARE(metricOf(shippedHill({.preset = "tapered"}), "creases"), 0.0);
        QCOMPARE(metricOf(shippedHill({.preset = "tapered", .assignments = {"road.grade_ceiling=1"}}), "creases"), 0.0);
    }

    void theCeilingCostsAirTimeAndLeavesSome() {
        const double capped = metricOf(shippedHill(), "air_time");
        QVERIFY(capped > 0.5);
        QVERIFY(capped < metricOf(shippedHill({.preset = "uncapped"}), "air_time"));
    }

    void theTermsAddUpToTheChangeInSpeed() {
        const Outcome outcome = outcomeOfScene(R"(simulation: hill
checks:
  sum: abs(accel.gravity + accel.rolling + accel.thrust + accel.drag + accel.scrub + accel.brake - accel.total) < 1e-12
  speed: abs(sum(accel.total, state == "racing") / 120 - (last(speed) - first(speed))) < 1e-6
  flight: max(abs(accel.gravity) + abs(accel.rolling) + abs(accel.scrub), airborne) == 0
  thrust: abs(max(accel.thrust) - 6.9) < 1e-9
  floor: gauge >= crates * gauge.floor_per_crate
)");
        QCOMPARE(outcome.checks.size(), 5U);
        for (const CheckResult& check : outcome.checks)
            QVERIFY2(check.passed, (check.name + ": " + check.detail).c_str());
    }

    void aTapOfAKeyIsAGentleTurn() {
        const auto headingAfter = [](const std::string& steer) {
            return findSeries(outcomeOfScene("simulation: hill\nseconds: 3\ninputs: {steer: " + steer + "}").run,
                              "heading")
                .at(3);
        };
        VERIFY_NEAR(headingAfter("[2, -1, 2.1, 0]") - headingAfter("[]"), -1.4 * 0.1, 0.005);
    }

    void steeringIntoTheFenceCrashesAndRespawns() {
        const Outcome outcome = outcomeOfScene(R"(simulation: hill
seconds: 6
inputs: {steer: [0, 1, 1, 0]}
metrics:
  crashed: first_time(state == "crashed")
  down: longest(state == "crashed")
  grass: min(accel.rolling)
  back: first(speed, time > crashed and state == "racing")
)");
        VERIFY_NEAR(metricOf(outcome, "down"), 1.5, 0.01);
        VERIFY_NEAR(metricOf(outcome, "grass"), -0.42, 1e-12);
        QCOMPARE(metricOf(outcome, "back"), 8.0);
    }

    void theHashRepeatsOnEveryMachine() {
        COMPARE_TEXT(shippedHill().run.hash, "b9463985b4e792b9");
        COMPARE_TEXT(runOnce(setupOf(sourceFile("scenes/hill.yaml"))).run.hash, "b9463985b4e792b9");
        QVERIFY(shippedHill({.seed = 1}).run.hash != shippedHill().run.hash);
    }

    void aScrubbedFrameEqualsThePlayedOne() {
        for (const Outcome& outcome :
             {shippedHill(), outcomeOfScene("simulation: hill\nseconds: 30\ninputs: {steer: [2.3, 1, 3.1, -1, 4, 0], "
                                            "brake: [9, 1, 9.5, 0]}\ninputs_end: 12.5")}) {
            const Run& run = *outcome.simulated;
            const Table& driven = run.tables.front();
            Numbers values(driven.channels.size());
            for (std::size_t frame = driven.axis.size() - 1; frame < driven.axis.size(); frame -= 37) {
                const auto [race, pushes] = dynamic_cast<const hill::Replay&>(*run.animator).stateAt(run, frame);
                hill::sampleRace(defaults().cart, race, pushes, values);
                for (std::size_t i = 0; i < values.size(); ++i)
                    QVERIFY2(values[i] == driven.channels[i].values[frame], driven.channels[i].info.name.c_str());
            }
        }
    }

    void aNonFiniteFrameStopsTheRunAndKeepsIt() {
        const Outcome outcome = shippedHill({.assignments = {"cart.gravity=1e160"}});
        QVERIFY(!checkOf(outcome, "finite").passed);
        QCOMPARE(outcome.run.tables.front().axis.size(), 2U);
        QCOMPARE(findSeries(outcome.run, "speed").at(0), 6.0);
        VERIFY_CONTAINS(findingsOf(outcome, "non_finite").at(0).message, "frame 1 (0.008 s): not finite: accel.drag");
    }

    void everyTunableAtEitherLimitRunsAndDraws() {
        int runs = 0;
        for (const Tunable& tunable : findBuiltIn("hill")->ownTunables()) {
            for (const double limit : {tunable.limits.low, std::min(tunable.limits.high, 1e300)}) {
                Outcome outcome;
                if (tunable.step == 0 || attempt([&] {
                        outcome = shippedHill({.assignments = {tunable.key + "=" + exactText(limit)}, .seconds = 20});
                    }))
                    continue;
                QVERIFY(
                    !outcome.simulated->animator->drawingAt(*outcome.simulated, 20, tunable.key.starts_with("road."))
                         .shapes.empty());
                ++runs;
            }
        }
        QVERIFY(runs > 80);
    }
};

SHAKEDOWN_SUITE(HillTest)

} // namespace shakedown::testing

#include "hill_test.moc"
