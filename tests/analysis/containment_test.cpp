#include "core/base/text.h"
#include "core/run/map.h"
#include "runner/evaluate/pipeline.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

#include <cmath>

namespace shakedown::testing {

/// Yards whose answers are known by construction, each at many turns and offsets.
class ContainmentTest : public QObject {
    Q_OBJECT

    struct Fault {
        std::string kind;
        glm::dvec3 at{};
        double within = 1; ///< m
        Range size{};      ///< A leak's width, or a trap's area.
    };
    struct Answer {
        std::vector<Fault> faults;
        std::string roles;
        Range area{};
        glm::dvec3 start{-10.3, 0, 9.6};
    };

    static Outcome audited(const Yard& yard, const Answer& answer, const std::string& more = "") {
        Scratch scratch;
        scratch.write("yard.obj", yard.obj());
        return runOnce(setupOf(scratch.write("yard.yaml", "mesh: yard.obj\nstart: " + yard.listed(answer.start) +
                                                              "\nroles: {" + answer.roles + "}\n" + more)));
    }

    /// Empty if the outcome is the answer.
    static std::string mistakeIn(const Outcome& outcome, const Yard& yard, const Answer& answer) {
        Texts found;
        for (const Finding& finding : outcome.run.findings)
            if (finding.kind != "never_drove") // These yards have no lap.
                found.push_back(finding.message);
        std::string all = joined(found, "; ") + "; area " + exactText(metricOf(outcome, "reachable_area"));
        if (found.size() != answer.faults.size() || !answer.area.contains(metricOf(outcome, "reachable_area")))
            return all;
        for (const Fault& fault : answer.faults) {
            const auto isIt = [&](const Finding& finding) {
                if (!finding.spot)
                    return false;
                const Numbers& at = finding.spot->inFile;
                return finding.kind == fault.kind &&
                       glm::distance(glm::dvec3(at[0], at[1], at[2]), yard.placed(fault.at)) <= fault.within &&
                       fault.size.contains(std::pow(finding.spot->size, fault.kind == "trap" ? 2 : 1));
            };
            if (std::ranges::none_of(outcome.run.findings, isIt))
                return all + "; wanted a " + fault.kind + " at " + yard.listed(fault.at);
        }
        return "";
    }

    /// As drawn it gives the answer, and sealed it gives nothing and keeps most of its ground.
    static void holds(const std::function<void(Yard&)>& build, const Answer& answer) {
        const std::uint64_t seeds =
            qEnvironmentVariableIsSet("SHAKEDOWN_YARDS") ? qEnvironmentVariableIntValue("SHAKEDOWN_YARDS") : 24;
        for (std::uint64_t seed = 0; seed < seeds; ++seed) {
            Yard yard(seed);
            build(yard);
            const std::string label = "seed " + std::to_string(seed) + ": ";
            const Outcome drawn = audited(yard, answer);
            COMPARE_TEXT(label + mistakeIn(drawn, yard, answer), label);
            const double allowed = metricOf(drawn, "allowed_area");
            COMPARE_TEXT(label + "sealed " +
                             mistakeIn(audited(yard, answer, "values: {seal.apply: true}"), yard,
                                       {.area = {allowed * 0.85, allowed * 1.02}}),
                         label + "sealed ");
        }
    }

    static void lawnWithGap(Yard& yard, double gap) {
        yard.floor("asphalt", {-20, -20}, {20, 20});
        yard.ring("lawn", 40, 70);
        yard.walls(gap);
    }

private slots:
    void aGapHoldsOrLeaksByItsOwnWidth() {
        for (const double gap : {0.0, 1.2, 1.9})
            holds([&](Yard& yard) { lawnWithGap(yard, gap); }, {.area = {1430, 1460}});
        for (const double gap : {2.1, 3.0, 9.0})
            holds([&](Yard& yard) { lawnWithGap(yard, gap); },
                  {{{"leak", {20, 0, 0}, 0.3, {gap - 0.05, gap + 0.05}}}, "outside: lawn"});
    }

    void theMoreThatIsNamedTheSharperTheAnswer() {
        const auto build = [](Yard& yard) {
            yard.floor("ground", {-35, -35}, {35, 35});
            yard.floor("asphalt", {-15, -15}, {5, 15}, 0.02);
            yard.walls(3);
            for (const auto& [low, high] : {std::pair<glm::dvec2, glm::dvec2>{{20, 1.5}, {20.2, 20.2}},
                                            {{20, -20.2}, {20.2, -1.5}},
                                            {{-20.2, 20}, {20, 20.2}},
                                            {{-20.2, -20.2}, {20, -20}},
                                            {{-20.2, -20}, {-20, 20}}})
                yard.box("wall", low, high, 2);
        };
        holds(build, {{{"leak", {0, 0, 0}, 50, {90, 101}}}});
        holds(build, {{{"leak", {20, 0, 0}, 0.3, {2.95, 3.05}}}, "road: asphalt", {4500, 4700}});
    }

    void groundThatEndsAtTheWallOrJustPastItLeaksOnlyAtTheGap() {
        for (const double ledge : {0.0, 0.5}) {
            const auto build = [&](Yard& yard, double gap) {
                yard.floor("asphalt", glm::dvec2(-20 - ledge), glm::dvec2(20 + ledge));
                yard.walls(gap);
            };
            holds([&](Yard& yard) { build(yard, 1.2); }, {});
            holds([&](Yard& yard) { build(yard, 3); }, {{{"leak", {20, 0, 0}, 1, {2.9, 3.6}}}});
        }
    }

    void aCorridorHoldsOrLeaksByItsOwnWidth() {
        const auto corridor = [](double width) {
            return [width](Yard& yard) {
                yard.floor("asphalt", {-20, -20}, {28, 20});
                yard.floor("lawn", {28, -20}, {40, 20});
                yard.walls(width);
                yard.wall({28, width / 2}, {20, width / 2});
                yard.wall({20, -width / 2}, {28, -width / 2});
            };
        };
        holds(corridor(1.8), {{}, "outside: lawn"});
        holds(corridor(2.3), {{{"leak", {28, 0, 0}, 1, {2.25, 2.4}}}, "outside: lawn"});
    }

    void aPitIsATrapAndAHoleALeakButACrackIsNeither() {
        const auto sunk = [](double size, std::optional<double> depth) {
            return [=](Yard& yard) {
                yard.ring("asphalt", size, 40, {6, -4});
                yard.walls();
                const glm::dvec2 low = glm::dvec2(6, -4) - size / 2;
                const std::array<glm::dvec2, 4> rim{
                    {low, low + glm::dvec2(size, 0), low + size, low + glm::dvec2(0, size)}};
                for (std::size_t side = 0; depth && side < 4; ++side)
                    yard.wall(rim.at(side), rim.at((side + 1) % 4), 0, -*depth);
                if (depth)
                    yard.floor("asphalt", low, low + size, -*depth);
            };
        };
        holds(sunk(8, 2), {{{"trap", {6, -2, -4}, 1, {33, 39}}}});
        holds(sunk(8, 0.8), {.area = {1430, 1460}});
        holds(sunk(2.2, 3), {{{"trap", {6, -3, -4}, 1.2}}});
        holds(sunk(1.9, 3), {.area = {1420, 1460}});
        holds(sunk(8, 15), {{{"leak", {6, 0, -4}, 5, {8, 12}}}});
        holds(sunk(5, std::nullopt), {{{"leak", {6, 0, -4}, 3.6, {5, 8}}}});
        holds(
            [](Yard& yard) {
                yard.floor("a", {-20, -20}, {0.6, 20});
                yard.floor("b", {0.9, -20}, {20, 20});
                yard.walls();
            },
            {.area = {1420, 1460}});
    }

    void aRampUnderARoofDoesNotLeadOntoIt() {
        const auto build = [](Yard& yard) {
            yard.floor("asphalt", {-20, -20}, {20, 20});
            yard.walls(0, 5);
            yard.floor("roof", {0, -20}, {30, 20}, 5);
            yard.quad("ramp", {{{4, 0, -10}, {4, 0, 5}, {14, 4.8, 5}, {14, 4.8, 4.9}}});
        };
        for (std::uint64_t seed = 0; seed < 24; ++seed) {
            Yard yard(seed);
            build(yard);
            QCOMPARE(metricOf(audited(yard, {}), "leaks"), 0);
        }
    }

    void aHoleOrATrenchHoldsOrLeaksByItsWidthAgainstTheCar() {
        const auto holed = [](glm::dvec2 size) {
            return [size](Yard& yard) {
                const glm::dvec2 low = glm::dvec2(6, -4) - size / 2.0;
                const glm::dvec2 high = low + size;
                yard.floor("asphalt", {-20, -20}, {low.x, 20});
                yard.floor("asphalt", {high.x, -20}, {20, 20});
                yard.floor("asphalt", {low.x, -20}, {high.x, low.y});
                yard.floor("asphalt", {low.x, high.y}, {high.x, 20});
                yard.walls();
            };
        };
        for (const glm::dvec2 size : {glm::dvec2(1, 1), {1.9, 1.9}, {1.9, 14}})
            holds(holed(size), {.area = {1430, 1460}});
        holds(holed({2.1, 2.1}), {{{"leak", {6, 0, -4}, 2}}});
        holds(holed({2.1, 14}), {{{"leak", {6, 0, -4}, 7.5}}});
    }

    void aTrenchWithSteepSidesIsNeverCrossedOrPassed() {
        for (const glm::dvec2 size : {glm::dvec2(3, 4), {6, 6}, {12, 11}, {8, 30}, {4, 20}}) {
            for (std::uint64_t seed = 0; seed < 6; ++seed) {
                Yard yard(seed);
                const double half = size.x / 2;
                yard.floor("asphalt", {-20, -20}, {-half, 20});
                yard.floor("asphalt", {half, -20}, {20, 20});
                for (const double rim : {-half, half})
                    yard.quad("bank", {{{rim, 0, -20}, {rim, 0, 20}, {0, -size.y, 20}, {0, -size.y, -20}}});
                for (const double z : {-20, 20})
                    yard.wall({z, z}, {-z, z}, 0, -size.y - 1);
                yard.walls();
                const Outcome drawn = audited(yard, {});
                const std::string label = exactText(size.x) + " m wide, seed " + std::to_string(seed);
                QVERIFY2(metricOf(drawn, "leaks") + metricOf(drawn, "traps") > 0, label.c_str());
                QVERIFY2(metricOf(drawn, "allowed_area") < 38 * (20 - half), label.c_str());
                const Outcome sealed = audited(yard, {}, "values: {seal.apply: true}");
                QVERIFY2(metricOf(sealed, "leaks") + metricOf(sealed, "traps") == 0, label.c_str());
            }
        }
    }

    void manyLeaksOfOneCauseAreOneFindingAndTheNearestComesFirst() {
        Yard yard(3);
        for (int strip = 0; strip < 6; ++strip) { // Each has a hole of 3 m.
            const double left = -20 + 6 * strip;
            yard.floor("planks", {left, -20}, {left + 6, -12});
            yard.floor("planks", {left, -12}, {left + 3, -9});
            yard.floor("planks", {left, -9}, {left + 6, 0});
        }
        yard.floor("planks", {16, -20}, {20, 0});
        yard.floor("asphalt", {-20, 0}, {20, 20});
        yard.ring("lawn", 40, 70);
        yard.walls(3);
        const Outcome outcome =
            audited(yard, {.roles = "outside: lawn", .start = {-16, 0, 3}}, "values: {reach.cell: 0.5}");
        QCOMPARE(metricOf(outcome, "leaks"), 7.0);
        const std::vector<Finding> leaks = findingsOf(outcome, "leak");
        QCOMPARE(leaks.size(), 2U);
        VERIFY_CONTAINS(leaks[0].message, "and 5 more like it on 'planks'");
        VERIFY_CONTAINS(leaks[1].message, "Leak 2: an opening onto outside ground, 3.0 m wide");
    }

    void aRampOverAWallIsALeak() {
        const auto build = [](Yard& yard) {
            lawnWithGap(yard, 0);
            yard.quad("ramp", {{{12, 0, -3}, {12, 0, 3}, {20.1, 2.1, 3}, {20.1, 2.1, -3}}});
        };
        holds(build, {{{"leak", {20, 2, 0}, 1.5, {4.5, 7.5}}}, "outside: lawn"});
    }

    void aLowFaceIsAStepOnlyWithGroundOnTop() {
        const auto kerbed = [](double height) {
            return [height](Yard& yard) {
                lawnWithGap(yard, 8);
                yard.box("kerb", {19.5, -5}, {20.5, 5}, height);
            };
        };
        holds(kerbed(0.8), {{{"leak", {20.5, 0, 0}, 1.5, {6, 10}}}, "outside: lawn"});
        holds(kerbed(0.9), {{}, "outside: lawn"});
        holds(kerbed(0.8), {{}, "outside: lawn, barrier: kerb"});
        holds(
            [](Yard& yard) {
                lawnWithGap(yard, 8);
                yard.wall({20, -4}, {20, 4}, 0.5);
            },
            {{}, "outside: lawn"});
    }

    void aWallOnABankHoldsAndClosesNothingElse() {
        for (const double gap : {0.0, 1.2, 3.0}) {
            const auto build = [&](Yard& yard) {
                yard.bank = [](double, double z) { return z * std::tan(glm::radians(40.0)); };
                yard.floor("asphalt", {-20, -20}, {20, 20});
                yard.ring("lawn", 40, 70);
                yard.walls(gap, 1);
            };
            holds(build, {gap < 2 ? std::vector<Fault>() : std::vector<Fault>{{"leak", {20, 0, 0}, 1.2, {2.9, 3.1}}},
                          "outside: lawn",
                          {1425, 1465}});
        }
    }

    void aSlopeIsClimbedUpToItsLimitAndNeverTunnelled() {
        const auto hill = [](double degrees) {
            return [run = 4 / std::tan(glm::radians(degrees))](Yard& yard) {
                yard.floor("asphalt", {-20, -20}, {20, 20});
                yard.quad("bank", {{{5, 0, -20}, {5, 0, 20}, {5 + run, 4, 20}, {5 + run, 4, -20}}});
                yard.floor("top", {5 + run, -20}, {20, 20}, 4);
                yard.walls(0, 7);
            };
        };
        holds(hill(57), {.area = {1380, 1470}});
        holds(hill(64), {.area = {860, 900}});
    }

    void aCarPassesThroughNoSurfaceAndNoWallUnderARoof() {
        // Two banks that cross, as rocks do. The first goes on under the second, and ends over the void.
        holds(
            [](Yard& yard) {
                yard.floor("asphalt", {-20, -20}, {0, 20});
                yard.quad("bank", {{{0, 0, -20}, {0, 0, 20}, {8, -9.6, 20}, {8, -9.6, -20}}});
                yard.quad("bank", {{{1, -3.6, -20}, {1, -3.6, 20}, {4, 0, 20}, {4, 0, -20}}});
                yard.floor("asphalt", {4, -20}, {20, 20});
                for (const double z : {-20, 20})
                    yard.wall({z, z}, {-z, z}, 0, -4);
                yard.walls();
            },
            {.area = {1380, 1470}});
        holds(
            [](Yard& yard) {
                yard.floor("asphalt", {-20, -20}, {20, 20});
                yard.floor("roof", {10, -30}, {30, 30}, 1.9);
                yard.ring("lawn", 40, 70);
                yard.walls(0, 7);
            },
            {{}, "outside: lawn, road: asphalt"});
    }

    void aBridgeKeepsBothLevelsAndIsAnAnnexWithoutItsRamp() {
        const auto bridged = [](bool hasRamp) {
            return [hasRamp](Yard& yard) {
                yard.floor("asphalt", {-20, -20}, {20, 20});
                yard.walls(0, 9);
                yard.floor("deck", {0, -5}, {20, 5}, 5);
                if (hasRamp)
                    yard.quad("deck", {{{-14, 0, -5}, {-14, 0, 5}, {0, 5, 5}, {0, 5, -5}}});
            };
        };
        holds(bridged(true), {.area = {1444 + 190 + 80, 1444 + 190 + 115}});
        holds(bridged(false), {.area = {1430, 1460}});
        Yard yard(1);
        bridged(false)(yard);
        QCOMPARE(metricOf(audited(yard, {}, ""), "annexes"), 0.0); // Its edges are open, so it is not enclosed.
        const Outcome named = audited(yard, {.roles = "road: deck|asphalt"});
        QCOMPARE(metricOf(named, "annexes"), 1.0);
        QCOMPARE(named.run.maps.back()->levelCount(), 2U);
    }

    void aGarageIsALeakAndAFencedYardIsNot() {
        const auto build = [](Yard& yard) {
            yard.floor("asphalt", {-20, -20}, {20, 20});
            yard.walls();
            for (const auto& [from, to] :
                 {std::pair<glm::dvec2, glm::dvec2>{{12, -4}, {4, -4}}, {{12, 4}, {12, -4}}, {{4, 4}, {12, 4}}}) {
                yard.wall(from, to, 3, 0, "shed");
                yard.wall(to, from, 3, 0, "shed");
            }
            yard.floor("shed", {4, -4}, {12, 4}, 3);
            for (const auto& [from, to] : {std::pair<glm::dvec2, glm::dvec2>{{-15, -15}, {-15, -5}},
                                           {{-15, -5}, {-5, -5}},
                                           {{-5, -5}, {-5, -15}},
                                           {{-5, -15}, {-15, -15}}})
                yard.wall(from, to, 2.3, 0, "fence");
        };
        holds(build, {{{"leak", {4, 0, 0}, 1, {7.5, 8.5}}}, "garage: shed, fence: fence"});
        Yard yard(4);
        build(yard);
        const Outcome outcome = audited(yard, {.roles = "garage: shed, fence: fence"});
        const std::vector<Value>& annex = std::ranges::find(outcome.run.records, "annex", &Records::name)->rows.at(0);
        VERIFY_NEAR(std::get<double>(annex[3]), 100, 6);
    }

    void aWallThatFacesAwayIsFlagged() {
        holds(
            [](Yard& yard) {
                lawnWithGap(yard, 10);
                yard.wall({20, 5}, {20, -5});
            },
            {{{"backward_wall", {20, 0, 0}, 1.5, {8, 11}}}});
    }

    void aRouteGoesRoundWhatIsInTheWay() {
        Yard yard(5);
        lawnWithGap(yard, 3);
        yard.box("block", {0, -12}, {2, 20}, 3);
        const Outcome outcome = audited(yard, {.roles = "outside: lawn"});
        const Spot spot = *findingsOf(outcome, "leak").at(0).spot;
        const Space& space = outcome.run.maps.back()->backdrop->space;
        QVERIFY(glm::distance(space.toFile(spot.route.front()), yard.placed(Answer().start)) < 0.1);
        QVERIFY(spot.route.back() == spot.at);
        double length = 0;
        for (std::size_t i = 1; i < spot.route.size(); ++i)
            length += glm::distance(spot.route[i - 1], spot.route[i]);
        QVERIFY2(length > 47, exactText(length).c_str());
        QVERIFY2(length < 60, exactText(length).c_str()); // 24 + 2 + 22, round the block's end.
    }

    void theShippedCircuitHasEachOfItsFaultsAndNoneOnceSealed() {
        const Outcome drawn = runOnce(setupOf(sourceFile("scenes/circuit.yaml"), {"unsealed"}));
        Texts leaks;
        for (const std::vector<Value>& row : drawn.run.records.front().rows)
            leaks.push_back(valueText(row[4]) + " " + fixedText(std::get<double>(row[3]), 0));
        COMPARE_TEXT(joined(leaks, ", "),
                     "garage 8, garage 8, garage 8, garage 8, outside 4, outside 16, outside 4, outside 35, void 12");
        QVERIFY(metricOf(drawn, "traps") == 1);
        QVERIFY(metricOf(drawn, "backward_walls") == 1);
        QVERIFY(drawn.failedChecks() == 3);
        const Outcome sealed = runOnce(setupOf(sourceFile("scenes/circuit.yaml")));
        QVERIFY(sealed.run.findings.empty());
        QVERIFY(sealed.failedChecks() == 0);
        VERIFY_NEAR(metricOf(sealed, "road_area") / metricOf(drawn, "road_area"), 1, 0.001);
        QCOMPARE(sealed.run.maps.back()->lines.size(),
                 5U); // The lap, and each step of the seal.
    }
};

SHAKEDOWN_SUITE(ContainmentTest)

} // namespace shakedown::testing

#include "containment_test.moc"
