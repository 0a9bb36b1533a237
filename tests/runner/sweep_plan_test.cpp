#include "core/base/text.h"
#include "runner/load/loader.h"
#include "runner/setup/run_key.h"
#include "runner/study/summary.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <set>

namespace shakedown::testing {

class SweepPlanTest : public QObject {
    Q_OBJECT

    const Setup m_hill = setupOf(sourceFile("scenes/hill.yaml"));

    [[nodiscard]] study::SweepPlan planOf(const Texts& words, std::size_t seeds = 1, std::size_t sample = 0) const {
        SweepSettings settings{.seeds = seeds, .sample = sample, .location = {"sweep"}};
        for (const std::string& word : words)
            settings.vary.push_back(Variation::from(word, {"--vary"}));
        return {m_hill, settings};
    }

private slots:
    void valuesAreTheOnesThatAPersonMeant_data() {
        QTest::addColumn<QString>("word");
        QTest::addColumn<QString>("values");
        QTest::newRow("range") << "cart.rolling=0:0.3:4"
                               << "0 0.1 0.2 0.3";
        QTest::newRow("downward, across 0") << "road.grade_ceiling=0.02:-0.02:5"
                                            << "0.02 0.01 0 -0.01 -0.02";
        QTest::newRow("log") << "cart.drag=0.0001:0.1:4:log"
                             << "0.0001 0.001 0.01 0.1";
        QTest::newRow("one") << "cart.rolling=0.1:0.3:1"
                             << "0.1";
        QTest::newRow("list") << "cart.rolling = 0.3, 1e-1"
                              << "0.3 0.1";
        QTest::newRow("switch") << "road.taper_crests"
                                << "false true";
        QTest::newRow("presets") << "preset"
                                 << "none uncapped hard-mercy tapered";
        QTest::newRow("item") << "crates.thrust.0=1:2:3"
                              << "1 1.5 2";
        QTest::newRow("lists") << "crates.thrust=[1,2],[3]"
                               << "[1, 2] [3]";
    }
    void valuesAreTheOnesThatAPersonMeant() {
        QFETCH(const QString, word);
        QFETCH(const QString, values);
        const study::SweepPlan plan = planOf({word.toStdString()});
        Texts found;
        for (std::size_t i = 0; i < plan.size(); ++i)
            found.push_back(valueText(plan.caseAt(i).values[0]));
        COMPARE_TEXT(joined(found, " "), values.toStdString());
    }

    void theFirstKeyChangesSlowestAndTheSeedFastest() {
        const study::SweepPlan plan = planOf({"cart.rolling=1,2", "seed=7:9", "cart.brake=3,4"});
        QCOMPARE(plan.size(), 12U);
        COMPARE_TEXT(plan.caseAt(4).text(), "cart.rolling=1, cart.brake=4, seed 8");
        COMPARE_TEXT(plan.caseAt(6).text(), "cart.rolling=2, cart.brake=3, seed 7");
    }

    void aSampleCoversItsRangesEvenly() {
        const study::SweepPlan plan =
            planOf({"cart.rolling=0:1", "cart.drag=0.0001:0.1:log", "preset=none,tapered"}, 1, 480);
        std::map<std::tuple<int, int, std::string>, int> counts;
        for (std::size_t i = 0; i < plan.size(); ++i) {
            const std::vector<Value> values = plan.caseAt(i).values;
            ++counts[{static_cast<int>(std::get<double>(values[0]) * 3.999),
                      static_cast<int>(std::log10(std::get<double>(values[1]) * 1e4) * 0.9999), valueText(values[2])}];
        }
        QCOMPARE(counts.size(), 24U);
        for (const auto& [cell, count] : counts) // Chance alone would stray from 20 by 9 or so.
            QVERIFY2(std::abs(count - 20) <= 5, qPrintable(QString::number(count)));
    }

    void whatCannotBeSweptIsNamed() {
        for (const auto& [words, said] : std::vector<std::pair<Texts, std::string>>{
                 {{"cart.roling=1,2"}, "did you mean 'cart.rolling'"},
                 {{"cart.rolling=-1:1:3"}, "'cart.rolling'"},
                 {{"cart.rolling=0:1:2.5"}, "is not a valid range"},
                 {{"cart.rolling=0:1:3:4"}, "is not a valid range"},
                 {{"cart.rolling=0:1:3:log"}, "cannot reach or cross 0"},
                 {{"cart.rolling=1,,2"}, "'cart.rolling'"},
                 {{"cart.rolling=1", "cart.rolling=2"}, "varied twice"},
                 {{"crates.thrust.0=1", "crates.thrust=[2]"}, "varied twice"},
                 {{"preset=uncaped"}, "did you mean 'uncapped'"},
                 {{"crates.thrust"}, "has no slider"},
                 {{"cart.rolling=0:1:1e12"}, "1000000000000 runs"},
                 {{"seed=0:1e15"}, "at most 1000000 runs"},
                 {{"cart.rolling=0:1:2000", "cart.brake=0:9:3000"}, "6000000 runs (2000 × 3000 × 1 seed)"}})
            VERIFY_CONTAINS(errorOf([&, &given = words] { std::ignore = planOf(given); }), said);
    }

    void shardsShareOutEveryRunOnce() {
        for (std::size_t total = 1; total < 30; ++total) {
            for (std::size_t count = 1; count < 9; ++count) {
                std::multiset<std::size_t> held;
                for (parts::Shard shard{1, count}; shard.index <= count; ++shard.index) {
                    const std::size_t before = held.size();
                    for (std::size_t position = 0; position < total; ++position)
                        if (shard.holds(position))
                            held.insert(position);
                    QCOMPARE(held.size() - before, shard.sizeIn(total));
                }
                QVERIFY(held.size() == total);
                QVERIFY(std::ranges::adjacent_find(held) == held.end());
            }
        }
    }

    void onlyWhatBearsOnARunChangesItsBasis() {
        Scratch scratch;
        const std::string scene = scratch.copyHill();
        const std::string text = contentOf(scene);
        const auto differenceAfter = [&](const std::string& from, const std::string& to, const Overrides& given = {}) {
            overwrite(scene, replaced(text, from, to));
            return parts::differenceOf(fingerprintOf(setupOf(scene, given)), fingerprintOf(m_hill));
        };
        COMPARE_TEXT(differenceAfter("title: The hill", "# A note.\ntitle: Mine"), "");
        COMPARE_TEXT(differenceAfter("stall_bands == 0", "stall_bands < 2"), "scene");
        COMPARE_TEXT(differenceAfter("rate: 120", "rate: 120\nvalues: {cart.rolling: 0.2}"), "tuning");
        COMPARE_TEXT(differenceAfter("rate", "rate", {.seconds = 9}), "scene");

        const RunKey other(setupOf(m_hill.opening.file, {.assignments = {"cart.rolling=0.2"}}), RunKey::Verdict);
        QVERIFY(other.isAlike(RunKey(m_hill, RunKey::Verdict), {"cart.rolling"}));
        QVERIFY(!other.isAlike(RunKey(m_hill, RunKey::Verdict), {"cart.drag"}));
    }

    void aSummaryHasTheSpreadAndAFailureOfEachCell() {
        const SweepSettings settings{.vary = {{"road.grade_ceiling", "0.1,-0.02"}}, .seeds = 3};
        const auto sweep = study::runSweep(m_hill, settings, {.keeps = false});
        const study::Summary summary = summaryOf(*sweep, "top_speed", {study::SweepPlan(m_hill, settings), 0, 200}, {});
        COMPARE_TEXT(joined(summary.across.labels, " "), "-2 10");
        QVERIFY(summary.cell(0, 0).failed == 0);
        QVERIFY(summary.cell(1, 0).failed == 3);
        QVERIFY(summary.dots.size() == 6);
        double sum = 0;
        for (std::uint64_t seed = 0; seed < 3; ++seed)
            sum += metricOf(shippedHill({.seed = seed}), "top_speed");
        VERIFY_NEAR(summary.cell(0, 0).spread.mean, sum / 3, 1e-9);
        QVERIFY(summary.cell(0, 0).spread.least < summary.cell(0, 0).spread.most);
    }
};

SHAKEDOWN_SUITE(SweepPlanTest)

} // namespace shakedown::testing

#include "sweep_plan_test.moc"
