#include "core/base/text.h"
#include "core/run/map.h"
#include "runner/study/launching.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace shakedown::testing {

class CircuitTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    /// A square ring of road, 12 m wide and 60 m across, between walls.
    static Yard ringRoad(std::uint64_t seed) {
        Yard yard(seed);
        yard.ring("asphalt", 36, 60);
        yard.box("infield", {-18, -18}, {18, 18}, 3);
        const std::array<glm::dvec2, 4> corners{{{30, 30}, {-30, 30}, {-30, -30}, {30, -30}}};
        for (std::size_t i = 0; i < 4; ++i)
            yard.wall(corners.at(i), corners.at((i + 1) % 4));
        return yard;
    }

    Outcome driven(const Yard& yard, glm::dvec3 start, const std::string& more) {
        return outcomeOfScene("mesh: " + jsonQuoted(m_scratch.write("track.obj", yard.obj())) + "\nstart: " +
                              yard.listed(start) + "\nseconds: 30\n" + more + "\nmetrics: {driven: max(laps)}\n");
    }

    /// The first row of the net's table, as its rule and the time after 3 s.
    std::pair<std::string, double> firingAfter(const std::string& forced, const std::string& more = "") {
        Yard yard;
        yard.floor("asphalt", {-20, -20}, {20, 20});
        yard.ring("lawn", 40, 70);
        yard.walls();
        yard.box("post", {9.8, -0.4}, {10.6, 0.4}, 2);
        yard.box("beam", {9.9, -2.6}, {10.3, 2.6}, 2, 1.7);
        const Outcome outcome = driven(yard, {0, 0, 0}, more + "probe: [{at: 3, force: {" + forced + "}}]");
        const auto& rows = std::ranges::find(outcome.run.records, "net", &Records::name)->rows;
        const auto at = [&](const char* name) { return findSeries(outcome.run, name).at(30); };
        if (rows.size() != 1 || metricOf(outcome, "net_firings") != 1 ||
            std::hypot(at("x"), at("y") - 0.6, at("z")) > 0.1)
            return {"not put back once", rows.size()};
        return {valueText(rows[0][1]), std::get<double>(rows[0][0]) - 3};
    }

private slots:
    void theNetNeverFiresInTenLaps() {
        for (const char* preset : {"", "unsealed"}) {
            const Outcome outcome =
                runOnce(setupOf(sourceFile("scenes/circuit.yaml"), {.preset = preset, .seconds = 1100}));
            QVERIFY(metricOf(outcome, "laps_driven") > 10);
            QVERIFY(checkOf(outcome, "net_never_fires").passed);
            VERIFY_NEAR(metricOf(outcome, "lap_length"), 3900, 50);
        }
    }

    void eachRuleOfTheNetFiresInItsTimeAndPutsTheCarBack() {
        for (const auto& [forced, rule, seconds] : {std::tuple("x: 28", "out", 0.4), {"y: -3.5", "under", 0.25}}) {
            const auto [fired, after] = firingAfter(forced);
            COMPARE_TEXT(fired, rule);
            VERIFY_NEAR(after, seconds, 0.01);
        }
        const auto [perched, after] = firingAfter("x: 10.1, y: 2.4, z: 1.2, heading: 90, roll: 180");
        COMPARE_TEXT(perched, "perched");
        QVERIFY(after >= 2);
        QVERIFY(after < 4);
        COMPARE_TEXT(firingAfter("x: 60", "values: {net.out_for: 99}\n").first, "fell");
    }

    void theLapComesFromTheRoadsShapeFromPointsOrFromAFile() {
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            const Yard yard = ringRoad(seed);
            std::string rows = "x,y,z\n";
            for (const glm::dvec3& point : {glm::dvec3(24, 0, 0), {0, 0, 24}, {-24, 0, 0}, {0, 0, -24}})
                rows += yard.listed(point).substr(1, yard.listed(point).size() - 2) + "\n";
            for (const std::string& lap :
                 Texts{"", "roles: {road: asphalt}", "lap: " + jsonQuoted(m_scratch.write("lap.csv", rows)),
                       "lap: [" + yard.listed({24, 0, 0}) + ", " + yard.listed({-10, 0, 24}) + ", " +
                           yard.listed({-10, 0, -24}) + "]"}) {
                const Outcome outcome = driven(yard, {24, 0, 3}, lap);
                QVERIFY((Range{4 * 40, 4 * 48}.contains(metricOf(outcome, "lap_length")))); // It cuts its corners.
                QVERIFY2(metricOf(outcome, "driven") > 1.3, lap.c_str());
                QVERIFY2(metricOf(outcome, "net_firings") == 0, lap.c_str());
            }
        }
    }

    void twoPointsMakeAStageThatEndsAtTheSecond() {
        const Outcome outcome = driven(ringRoad(0), {24, 0, 3}, "lap: [24, 0, -10, -10, 0, 24]");
        VERIFY_NEAR(metricOf(outcome, "lap_length"), 65, 5);
        VERIFY_NEAR(findSeries(outcome.run, "x").at(30), -10, 5);
        VERIFY_NEAR(findSeries(outcome.run, "speed").at(30), 0, 0.1);
    }

    void aBadLapIsNamed() {
        VERIFY_CONTAINS(driven(ringRoad(0), {24, 0, 3}, "lap: [24, 0, 0, 0, 0, 0]").run.refusal->text(),
                        ":4: point 2 of the lap, (0, 0, 0), is not on");
        VERIFY_CONTAINS(errorOf([&] {
                            driven(ringRoad(0), {24, 0, 3}, "lap: [24, 0, 0, 1]");
                        }),
                        ":4: 'lap' must list x, y and z");
        VERIFY_CONTAINS(errorOf([&] { driven(ringRoad(0), {24, 0, 3}, "lap: gone.csv"); }), "gone.csv");
    }

    void theSampleGetsOutAsDrawnAndNotOnceSealed() {
        const Setup setup = setupOf(sourceFile("scenes/circuit.yaml"));
        const auto drawn = runLaunches(setup, {.asDrawn = true, .quick = true, .jobs = 2});
        QVERIFY(drawn->launches.total == 525);
        QVERIFY(drawn->drops.total == 38);
        QVERIFY(drawn->count(launches::Ending::Escaped) > 25);
        QVERIFY(drawn->exits.front().leak == 0);
        QVERIFY(drawn->exits.back().leak != 0);
        QVERIFY(passes(*runLaunches(setup, {.quick = true, .jobs = 2})));
        QCOMPARE(launches::Plan(*drawn->ground).numbers(false).size(), 6816U + 500);
    }
};

SHAKEDOWN_SUITE(CircuitTest)

} // namespace shakedown::testing

#include "circuit_test.moc"
