#include "core/base/text.h"
#include "runner/batch/seeds.h"
#include "runner/evaluate/pipeline.h"
#include "runner/load/loader.h"
#include "runner/sources/registry.h"
#include "sim/slide/replay.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <cmath>

namespace shakedown::testing {

class SlideTest : public QObject {
    Q_OBJECT

    static Setup slideWith(const Overrides& overrides) { return setupOf(sourceFile("scenes/slide.yaml"), overrides); }
    static Outcome slid(const Overrides& overrides) { return runOnce(slideWith(overrides)); }

    /// A number from each ride.
    static Numbers ofRides(const Outcome& outcome, const std::string& field) {
        const Records& rides = outcome.run.records.front();
        const auto column = std::ranges::find(rides.fields, field, &Records::Field::name) - rides.fields.begin();
        Numbers values;
        for (const std::vector<Value>& row : rides.rows)
            values.push_back(std::get<double>(row.at(column)));
        return values;
    }

    static std::string failuresIn(const Outcome& outcome) {
        Texts names;
        for (const CheckResult& check : outcome.checks)
            if (!check.passed)
                names.push_back(check.name);
        std::ranges::sort(names);
        return joined(names, " ");
    }

private slots:
    void theBreathEmergesFromTheLattice() {
        const Outcome empty = slid({"empty"});
        VERIFY_NEAR(metricOf(empty, "lip_period"), 1.24, 0.06);
        VERIFY_NEAR(metricOf(empty, "lip_travel"), 0.66, 0.08);
        for (const std::string substeps : {"solver.substeps=360", "solver.substeps=1440"})
            for (const char* metric : {"lip_period", "lip_travel"})
                VERIFY_NEAR(metricOf(slid({"empty", {substeps}}), metric) / metricOf(empty, metric), 1, 0.02);
        QVERIFY(metricOf(slid({"empty", {"lattice.node_mass=40"}}), "lip_period") >
                1.25 * metricOf(empty, "lip_period"));
        QVERIFY(metricOf(slid({"empty", {"pump.running=false"}}), "lip_travel") < 0.001);
        VERIFY_NEAR(metricOf(slid({"unfiltered"}), "lip_period"), 0.45, 0.15);
    }

    void aLandingChangesTheNextBreath() {
        const Outcome empty = slid({"empty"});
        const Outcome ridden = slid({"", {"riders.cast=general"}});
        const double shoved = ofRides(ridden, "time").at(0);
        const auto mostApart = [&](double from) {
            double most = 0;
            for (int frame = 0; frame < 75; ++frame)
                most = std::max(most, std::abs(findSeries(empty.run, "lip.displacement").at(from + frame / 60.0) -
                                               findSeries(ridden.run, "lip.displacement").at(from + frame / 60.0)));
            return most;
        };
        QCOMPARE(mostApart(shoved - 1), 0.0);
        QVERIFY(mostApart(shoved + 2.5) > 0.01); // He is off it by then.
    }

    void eachFaultFailsTheCheckThatNamesIt() {
        for (const auto& [preset, failures] :
             {std::pair("", ""),
              {"empty", ""},
              {"delegation", ""},
              {"timing", ""},
              {"frozen", "keeps_breathing moving"},
              {"unfiltered", "breathes_slowly"},
              // It folds before the first ride, so the checks on rides have nothing to judge.
              {"live-normal", "holds_its_shape rides_can_be_seen rides_end runs_to_its_end"},
              {"thrown", "rides_can_be_seen"}}) {
            const Outcome outcome = slid({preset});
            COMPARE_TEXT(preset + (": " + failuresIn(outcome)), preset + std::string(": ") + failures);
            QCOMPARE(outcome.run.findings.empty(), *failures == 0);
        }
        QVERIFY(metricOf(slid({"thrown"}), "longest_ride") < 0.6);
    }

    void aHardShoveSendsTheLecternAsFarAsTheReference() {
        constexpr int seeds = 10;
        double range = 0;
        for (int seed = 0; seed < seeds; ++seed)
            range += metricOf(slid({.preset = "hard-shove", .seed = seed}), "mean_range") / seeds;
        VERIFY_NEAR(range, 31, 3);
    }

    void aLatticeThatStopsIsCaughtByTheGeneralRule() {
        const Outcome outcome =
            outcomeOfScene("simulation: slide\nrate: 60\nseconds: 20\nprobe: [{when: lip.phase > 0 and time > 9, set: "
                           "{lattice.stepped: false}}]\nmoving: [lip.displacement]");
        VERIFY_NEAR(findingsOf(outcome, "frozen").at(0).time.value_or(0), 9, 0.1);
        const Outcome frozen = slid({"frozen"});
        QVERIFY(findingsOf(frozen, "frozen").size() == 1);
        QVERIFY(ofRides(frozen, "range").at(0) > 9);
    }

    void aFoldStopsTheRunAndKeepsItsEvidence() {
        const Outcome outcome = Pipeline().run(std::make_shared<const Setup>(slideWith({"live-normal"})));
        const Finding fold = findingsOf(outcome, "folded").at(0);
        QVERIFY(fold.time == outcome.run.end());
        QVERIFY(outcome.run.end() < 2);
        QVERIFY(!outcome.run.stoppedAtNonFinite);
        VERIFY_CONTAINS(fold.remedy, "lattice.live_normal");
        QVERIFY(dynamic_cast<const slide::Replay&>(*outcome.animator)
                    .stateAt(*outcome.simulated, outcome.run.tables[0].axis.size() - 1)
                    .foldedCells > 0);
    }

    void mistakesInASceneOfRidesAreNotPassedOver() {
        const std::string scene = "simulation: slide\nrate: 60\nseconds: 12\n";
        QCOMPARE(outcomeOfScene(scene + "values: {lattice.live_normal: true}").failedChecks(), 1U);
        VERIFY_CONTAINS(outcomeOfScene(scene + "checks: {a: ride.kind != \"dgo\"}").problems.at(0).message, "dog");
        const Outcome warmed =
            outcomeOfScene(scene + "warm_up: 8\nmetrics: {first: min(ride.time)}\nchecks: {late: ride.time >= 8}");
        QVERIFY(metricOf(warmed, "first") >= 8);
        QVERIFY(warmed.failedChecks() == 0);
        COMPARE_TEXT(failuresIn(slid({"empty", {"pump.running=false"}})), "keeps_breathing");
        const Numbers times =
            ofRides(outcomeOfScene("simulation: slide\nseconds: 6\nvalues: {riders.cast: balls, shove.first: 0, "
                                   "shove.timed: false}\ninputs: {shove: [1, 1, 1.05, 0, 1.15, 1, 1.2, 0, 1.4, 1]}"),
                    "time");
        VERIFY_NEAR(times.at(1), 1.4, 0.01);
    }

    void everyKindTurnsAtBothEndsOfTheShoveAndTheRigidGoFurthest() {
        for (const std::string speed : {"3", "3.8"}) {
            std::array<double, 9> ranges{};
            for (std::uint64_t seed = 0; seed < 10; ++seed) {
                const Outcome outcome = slid({"", {"shove.least_speed=" + speed, "shove.most_speed=" + speed}, seed});
                QVERIFY(metricOf(outcome, "fewest_turns") >= 1);
                QVERIFY(metricOf(outcome, "shortest_ride") >= 1);
                QVERIFY(metricOf(outcome, "longest_ride") <= 2.5);
                std::ranges::transform(ranges, ofRides(outcome, "range"), ranges.begin(), std::plus());
            }
            QVERIFY(std::min({ranges[2], ranges[6], ranges[8]}) >
                    std::max({ranges[0], ranges[1], ranges[3], ranges[4], ranges[5], ranges[7]}));
        }
    }

    void timingMatters() {
        const Numbers launches = ofRides(slid({"timing"}), "launch");
        const double offFrozen = ofRides(slid({"timing", {"lattice.stepped=false"}}), "launch").at(0);
        QCOMPARE(launches.size(), 12U);
        QVERIFY(std::ranges::max(launches) >= 2 * offFrozen);
        QVERIFY(std::ranges::min(launches) < offFrozen);
    }

    void gravitySetsTimeAndNotDistance() {
        const auto dropped = [](Texts changes) {
            changes.insert(changes.end(), {"lattice.stepped=false", "shove.interval=100", "world.limousine=100"});
            return slid({"timing", changes});
        };
        const Outcome light = dropped({"shove.least_speed=1.5", "shove.most_speed=1.5"});
        const Outcome heavy = dropped({"shove.least_speed=2", "shove.most_speed=2", "world.gravity=19.556",
                                       "world.least_bounce=1.3333", "solver.substeps=960"});
        VERIFY_NEAR(metricOf(heavy, "mean_range"), metricOf(light, "mean_range"), 0.05);
        VERIFY_NEAR(metricOf(light, "shortest_ride") / metricOf(heavy, "shortest_ride"), 1.333, 0.01);
        const auto meanRange = [](const char* gravity) {
            return metricOf(runSeeds(slideWith({"", {gravity}}), 8, 2).outcome, "mean_range");
        };
        VERIFY_NEAR(meanRange("world.gravity=19.5") / meanRange("world.gravity=11"), 1, 0.15);
    }

    void noDelegatePassesThroughAndEachComesToRest() {
        Scratch scratch;
        const std::string scene = replaced(
            replaced(contentOf(sourceFile("scenes/slide.yaml")), "../tuning", sourceFile("tuning")), "checks:\n",
            "checks:\n  rested: known(ride.rested) and last(shoved) == 21 and last(work.awake) == 0 and "
            "max(ride.range) < 30\n");
        const Outcome outcome = runSeeds(setupOf(scratch.write("slide.yaml", scene), {"delegation"}), 100, 2).outcome;
        for (const char* check : {"rested", "nobody_passes_through", "holds_its_shape"})
            QVERIFY2(checkOf(outcome, check).passed, checkOf(outcome, check).detail.c_str());
    }

    void theAuditSeesWhatPassesThrough() {
        const Outcome outcome = outcomeOfScene("simulation: slide\nrate: 60\nseconds: 5\nprobe: [{when: "
                                               "latest.distance > 1.9, force: {lip.displacement: 2}}]");
        QVERIFY(findSeries(outcome.run, "passed_through").channel->values.extent().high > 0);
    }

    void rigidityGoesAtFirstContactAndOnlyTheHatComesOff() {
        const Outcome outcome = Pipeline().run(std::make_shared<const Setup>(slideWith({})));
        const slide::Apron end =
            dynamic_cast<const slide::Replay&>(*outcome.animator).stateAt(*outcome.simulated, 1800);
        const double touched = end.riders.at(0).ride.touchedSlideAt;
        QVERIFY(touched > end.riders[0].ride.shovedAt + 0.3);
        QCOMPARE(findSeries(outcome.run, "rider.1.rigidity").at(touched - 0.002), 1.0);
        QCOMPARE(findSeries(outcome.run, "rider.1.rigidity").at(touched + 0.11), 0.0);
        QCOMPARE(findSeries(outcome.run, "rider.3.rigidity").at(30), 1.0);
        const auto apart = [&](std::size_t rider, std::size_t joint) {
            return glm::distance(end.riders.at(rider).body.positions[joint],
                                 end.riders.at(rider).body.positions[slide::Prop]);
        };
        QVERIFY(!end.riders[0].hasHat);
        QVERIFY(apart(0, slide::Head) > 0.3);
        VERIFY_NEAR(apart(3, slide::Hand + 1), 0.263, 0.005);
        QVERIFY(!end.riders[0].ride.onHeap);
        QVERIFY(metricOf(outcome, "best_combo") >= 2);
    }

    void sleepAndTheBoundingBoxSaveWork() {
        const auto meanOf = [](const Outcome& outcome, const char* channel) {
            const Column& values = findSeries(outcome.run, channel).channel->values;
            double sum = 0;
            for (std::size_t row = 0; row < values.size(); ++row)
                sum += values[row];
            return sum / static_cast<double>(values.size());
        };
        const Outcome both = slid({"delegation"});
        const Outcome unboxed = slid({"delegation", {"solver.bounding_box=false"}});
        COMPARE_TEXT(unboxed.run.hash, both.run.hash);
        QVERIFY(meanOf(unboxed, "work.rejected") == 0);
        QVERIFY(meanOf(unboxed, "work.queries") > 2 * meanOf(both, "work.queries"));
        QVERIFY(meanOf(slid({"delegation", {"solver.sleeping=false"}}), "work.awake") > 2 * meanOf(both, "work.awake"));
        COMPARE_TEXT(both.run.hash, "42b9ff2c0bbe9fce");
    }

    void scrubbingReachesTheRunsOwnStateUnderAPlayerAndAProbe() {
        for (const std::string script :
             {"inputs: {shove: [0.5, 1, 0.6, 0, 1.7, 1, 1.72, 0]}\ninputs_end: 3",
              "probe: [{at: 1, force: {lip.displacement: 0.5}}, {at: 2.5, for: 1, set: {world.gravity: 15}}]"}) {
            const Outcome outcome = outcomeOfScene("simulation: slide\nrate: 60\nseconds: 6\n" + script);
            const Run& run = *outcome.simulated;
            QCOMPARE(findSeries(run, "shoved").at(1.9), script.starts_with("inputs") ? 2.0 : 0.0);
            for (const std::size_t frame : {200U, 215U, 60U, 61U, 360U, 119U, 110U}) {
                const slide::Apron apron = dynamic_cast<const slide::Replay&>(*run.animator).stateAt(run, frame);
                QVERIFY(apron.riders.empty() ||
                        apron.riders[0].centre().x == findSeries(run, "rider.1.distance").channel->values[frame]);
                QVERIFY(apron.lattice.pump.gain({.fullSwing = 0.25}) ==
                        findSeries(run, "pump.gain").channel->values[frame]);
            }
        }
    }

    void anyConstantAtItsLimitRunsAndDraws() {
        for (const Tunable& tunable : findBuiltIn("slide")->ownTunables()) {
            for (const double value : {tunable.limits.low, tunable.limits.high}) {
                Outcome outcome;
                if (tunable.type == Tunable::Type::Switch || attempt([&] {
                        outcome = Pipeline().run(std::make_shared<const Setup>(
                            slideWith({.assignments = {tunable.key + "=" + exactText(value)}, .seconds = 5})));
                    }))
                    continue;
                QVERIFY2((outcome.run.end() == 5 || !outcome.run.findings.empty()), tunable.key.c_str());
                QVERIFY2(!outcome.animator->drawingAt(*outcome.simulated, 5, false).shapes.empty(),
                         tunable.key.c_str());
            }
        }
    }
};

SHAKEDOWN_SUITE(SlideTest)

} // namespace shakedown::testing

#include "slide_test.moc"
