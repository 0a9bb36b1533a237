#include "core/base/text.h"
#include "runner/batch/seeds.h"
#include "runner/load/loader.h"
#include "runner/sources/registry.h"
#include "sim/hose/replay.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <cmath>

namespace shakedown::testing {

class HoseTest : public QObject {
    Q_OBJECT

    static Setup hoseWith(const Overrides& overrides) { return setupOf(sourceFile("scenes/hose.yaml"), overrides); }
    /// But those of the checks.
    static std::string kindsIn(const Outcome& outcome) {
        Texts kinds;
        for (const Finding& finding : outcome.run.findings)
            if (finding.kind != "check")
                kinds.push_back(finding.kind);
        return joined(kinds, " ");
    }

private slots:
    void theReferenceTableHoldsOnTwoSetsOfSeeds() {
        struct Row {
            Overrides overrides;
            Range height;
            Range above{0, 1};
        };
        for (const std::uint64_t first : {0U, 16U}) {
            for (Row row : std::vector<Row>{{{.assignments = {"pump.price=3.09"}}, {0.32, 0.48}},
                                            {{.assignments = {"pump.price=5.94"}}, {1.30, 1.60}},
                                            {{}, {2.23, 2.53}, {0.98, 1}},
                                            {{"both-bugs"}, {0, 0.1}, {0, 0.01}},
                                            {{"both-bugs", {"nozzle.most_thrust=620"}}, {0, 0.1}, {0, 0.01}},
                                            {{"direction-fix-only"}, {0.6, 1.9}}}) {
                row.overrides.seed = first;
                const Outcome means = runSeeds(hoseWith(row.overrides), 16, 2).outcome;
                VERIFY_NEAR(metricOf(means, "mean_tip_height"), (row.height.low + row.height.high) / 2,
                            row.height.width() / 2);
                QVERIFY(row.above.contains(metricOf(means, "share_above_1m")));
            }
        }
    }

    void eachFixClearsItsOwnFindingAndNoOther() {
        for (std::uint64_t seed = 0; seed < 8; ++seed) {
            for (const auto& [preset, kinds, failures] :
                 {std::tuple("", "", 0U), std::tuple("both-bugs", "push_along_constraint effective_mass", 2U),
                  std::tuple("mass-fix-only", "push_along_constraint", 1U),
                  std::tuple("direction-fix-only", "effective_mass", 1U),
                  std::tuple("no-sheet", "billed_unseen", 1U)}) {
                const Outcome outcome = runOnce(hoseWith({.preset = preset, .seed = seed}));
                COMPARE_TEXT(preset + (": " + kindsIn(outcome)), preset + std::string(": ") + kinds);
                QCOMPARE(outcome.failedChecks(), failures);
            }
            COMPARE_TEXT(kindsIn(runOnce(hoseWith({"both-bugs", {"nozzle.most_thrust=620"}, seed}))),
                         "push_along_constraint effective_mass");
            COMPARE_TEXT(kindsIn(runOnce(hoseWith({"", {"pump.price=3.09"}, seed}))), "");
        }
    }

    void bothCausesAreNamedWhateverTheSolversSettings() {
        for (const std::string change :
             {"rope.compliance=0.002", "rope.compliance=0.0001", "solver.passes=2", "solver.passes=40"})
            COMPARE_TEXT(kindsIn(runOnce(hoseWith({"both-bugs", {change}}))), "push_along_constraint effective_mass");
    }

    void ordinaryUseRaisesNoAlarm() {
        for (const std::string scene : {"probe: [{at: 2, for: 2, hold: {state: wild}}]",
                                        "probe: [{force: {state: wild}}, {at: 1, hold: {grip.height: 2.123}}]",
                                        "probe: [{force: {state: wild}}]\nvalues: {spray.muzzle_speed: 100}"})
            QVERIFY2(findingsOf(outcomeOfScene("simulation: hose\nseconds: 10\n" + scene), "frozen").empty(),
                     scene.c_str());
    }

    void theForceRemovedFollowsTheMassFixAndNotTheDirectionFix() {
        for (const auto& [preset, removed] : {std::pair("both-bugs", 0.70), std::pair("direction-fix-only", 0.70),
                                              std::pair("mass-fix-only", 0.26), std::pair("", 0.26)})
            VERIFY_NEAR(metricOf(runOnce(hoseWith({preset})), "force_removed"), removed, 0.06);
    }

    void theRunHasItsPinnedHashWhetherOrNotItIsMeasured() {
        const Outcome measured = runOnce(hoseWith({}));
        const Outcome unmeasured = runOnce(hoseWith({"", {"solver.diagnostics=false"}}));
        COMPARE_TEXT(measured.run.hash, "6c40a0defe88a8f7");
        COMPARE_TEXT(unmeasured.run.hash, measured.run.hash);
        QVERIFY(std::isnan(metricOf(unmeasured, "force_removed")));
        QVERIFY(!checkOf(unmeasured, "push_swings_the_hose").passed);
        VERIFY_CONTAINS(findingsOf(unmeasured, "check").at(0).why, "This run did not measure what the check needs");
    }

    void theBillFollowsTheFlowAndNeverTheDrops() {
        const Outcome shipped = runOnce(hoseWith({}));
        VERIFY_NEAR(metricOf(shipped, "total_bill"), 10 * 9 / 60.0 * 7.87, 1e-9);
        VERIFY_NEAR(metricOf(runSeeds(hoseWith({}), 16, 2).outcome, "most_drops"), 1100, 110);
        for (const std::string change :
             {"spray.muzzle_speed=2", "spray.muzzle_speed=30", "spray.pool=50", "spray.pool=0"}) {
            const Outcome outcome = runOnce(hoseWith({"", {change}}));
            QVERIFY(metricOf(outcome, "most_drops") != metricOf(shipped, "most_drops"));
            for (const char* metric : {"total_bill", "mean_tip_height"})
                QVERIFY(metricOf(outcome, metric) == metricOf(shipped, metric));
        }
    }

    void aNozzleAimedDownIsSeenOnlyWithTheSheet() {
        const Outcome without = runOnce(hoseWith({"no-sheet"}));
        const Outcome with = runOnce(hoseWith({"no-sheet", {"spray.sheet=true"}}));
        const auto atEight = [&](const char* channel) { return findSeries(without.run, channel).at(8); };
        QVERIFY(atEight("drops.stillborn") > 0);
        QVERIFY(atEight("drops.unseen") == atEight("drops.born"));
        QCOMPARE(atEight("drops.live"), atEight("drops.born") - atEight("drops.stillborn"));
        VERIFY_CONTAINS(findingsOf(without, "billed_unseen").at(0).remedy, "spray.sheet");
        QVERIFY(findSeries(with.run, "drops.live").at(8) > 100);
        QVERIFY(with.failedChecks() == 0);
        QCOMPARE(metricOf(with, "total_bill"), metricOf(without, "total_bill"));
    }

    void aHandTakesItSeatsItAndLetsItGo() {
        const Outcome outcome =
            outcomeOfScene("simulation: hose\nseconds: 6\ninputs:\n  grip: [1, 1, 3, 0, 4, 1, 5, 0]\n"
                           "  x: [0, 1, 2, 2.3, 4, 1]\n  y: [0, 2, 2, 1]\n");
        Texts events;
        for (const std::vector<Value>& row : outcome.run.records.front().rows)
            events.push_back(valueText(row[0]) + " " + valueText(row[1]));
        COMPARE_TEXT(joined(events, ", "), "1 taken, 3 seated, 4 taken, 5 let go");
        QCOMPARE(findSeries(outcome.run, "grip.height").at(1.9), 2.0);
        VERIFY_NEAR(findSeries(outcome.run, "pumped.gallons").at(6), 2 / 6.0, 1e-9);
        VERIFY_NEAR(findSeries(outcome.run, "spilt.gallons").at(6), 4 / 6.0, 1e-9);
    }

    void scrubbingReachesTheRunsOwnStateUnderAProbe() {
        const Outcome outcome =
            outcomeOfScene("simulation: hose\nseconds: 4\nprobe:\n- {at: 0.2, force: {state: wild}}\n"
                           "- {at: 1.3, for: 0.5, input: {grip: 1, x: 3, y: 2}}\n"
                           "- {when: tip.height > 2.2, for: 1, set: {pump.price: 4}}\n");
        const Run& run = *outcome.simulated;
        for (std::size_t frame = 0; frame <= 480; frame += 17) {
            const hose::Forecourt state = dynamic_cast<const hose::Replay&>(*run.animator).stateAt(run, frame).first;
            QVERIFY(state.rope.positions.back().y == findSeries(run, "grip.height").channel->values[frame]);
            QCOMPARE(static_cast<double>(state.spray.drops.size()),
                     findSeries(run, "drops.live").channel->values[frame]);
        }
    }

    void absurdConstantsGiveAnErrorOrAFinding() {
        for (const std::string change :
             {"solver.passes=0", "nozzle.mass=-1", "fix.inverse_mass=-0.13", "rope.nodes=1", "pump.ceiling_price=1"})
            VERIFY_CONTAINS(errorOf([&] { hoseWith({"", {change}}); }), change.substr(0, change.find('=')) + "' ");
        const std::string wild = "simulation: hose\nseconds: 9\nprobe: [{force: {state: wild}}]\n";
        for (const std::string change :
             {"rate: 1", "rate: 10", "values: {nozzle.most_thrust: 1e5, nozzle.mass: 0.001}"})
            VERIFY_CONTAINS(kindsIn(outcomeOfScene(wild + change)), "unconverged");
    }

    void anyConstantAtItsLimitRunsAndDraws() {
        for (const Tunable& tunable : findBuiltIn("hose")->ownTunables()) {
            for (const double value : {tunable.limits.low, tunable.limits.high}) {
                Outcome outcome;
                if (tunable.type == Tunable::Type::Switch || attempt([&] {
                        outcome = Pipeline().run(std::make_shared<const Setup>(
                            hoseWith({.assignments = {tunable.key + "=" + exactText(value)}, .seconds = 0.3})));
                    }))
                    continue;
                QVERIFY2(outcome.run.end() == 0.3, tunable.key.c_str());
                QVERIFY2(!outcome.animator->drawingAt(*outcome.simulated, 0.3, false).strokes.empty(),
                         tunable.key.c_str());
            }
        }
    }
};

SHAKEDOWN_SUITE(HoseTest)

} // namespace shakedown::testing

#include "hose_test.moc"
