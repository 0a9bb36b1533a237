#include "core/base/text.h"
#include "runner/batch/seeds.h"
#include "runner/load/open_file.h"
#include "runner/load/source_choice.h"
#include "runner/sources/registry.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <map>

namespace shakedown::testing {

class SceneTest : public QObject {
    Q_OBJECT

private slots:
    void aSceneWithALongNameThatCannotBeReadIsRefused() {
        VERIFY_CONTAINS(errorOf([] { readSetup("seconds: [", "a/name/too/long/for/a/short/string.yaml"); }),
                        "string.yaml:");
    }

    void aRunThatIsStoppedAtOnceLeavesNothingThatCannotBeDrawn() {
        std::stop_source stopped;
        stopped.request_stop();
        for (const BuiltInSource& simulation : builtIns()) {
            const auto setup =
                std::make_shared<const Setup>(setupOf(sourceFile("scenes/" + simulation.name() + ".yaml")));
            const Outcome outcome = evaluate(setup, simulate(*setup, true, {stopped.get_token()}));
            QVERIFY(!outcome.run.complete);
            if (outcome.animator)
                std::ignore = outcome.animator->drawingAt(*outcome.simulated, 1, true);
        }
    }

    void everyShippedTuningIsItsSimulationsDefault() {
        for (const BuiltInSource& simulation : builtIns()) {
            Scratch scratch;
            const Setup setup =
                setupOf(scratch.write("s.yaml", "simulation: " + simulation.name() + "\ntuning: " +
                                                    jsonQuoted(sourceFile("tuning/" + simulation.name() + ".yaml"))));
            QVERIFY(setup.notices.empty());
            for (const Setting& setting : setup.tuning.settings()) {
                QVERIFY2(setting.layer == Setting::Layer::TuningFile, setting.about.key.c_str());
                QVERIFY2(setting.value == setting.about.defaultValue, setting.about.key.c_str());
                QVERIFY2(!setting.about.meaning.empty(), setting.about.key.c_str());
            }
        }
    }

    void theLayersOverrideInOrder() {
        Scratch scratch;
        scratch.write("t.yaml", "cart: {rolling: 0.1, brake: 1, drag: 0.1, scrub: 1}");
        const std::string scene = scratch.write(
            "s.yaml", "simulation: hill\ntuning: t.yaml\nvalues: {cart.brake: 2, cart.drag: 0.2, cart.scrub: 2}\n"
                      "presets: {p: {cart: {drag: 0.3, scrub: 3}}}\n");
        const Setup setup = setupOf(scene, {.preset = "p", .assignments = {"cart.scrub=4"}});
        for (const auto& [key, value] :
             std::map<std::string, double>{{"grip", 22}, {"rolling", 0.1}, {"brake", 2}, {"drag", 0.3}, {"scrub", 4}})
            QVERIFY2(setup.tuning.at("cart." + key).value == Value(value), key.c_str());
        QVERIFY(editFor(setup, "cart.drag", 1.0).second.path == (KeyPath{"presets", "p", "cart", "drag"}));
        COMPARE_TEXT(editFor(setup, "cart.grip", 1.0).first, scratch.path("t.yaml"));
    }

    void badScenesNameLineAndCause() {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"secnods: 3", ":2: unknown key 'secnods'; did you mean 'seconds'?"},
            {"rate: fast", ":2: 'rate' must be a whole number"},
            {"seconds: 1e9", ":2: a run must last more than 0 s and at most 1000000 steps"},
            {"seconds: 0", ":2: a run must last"},
            {"seconds: -1\ninputs: {brake: [0, 1, 5, 0]}", ":2: 'seconds' is out of range"},
            {"tuning: gone.yaml", ":2: gone.yaml: there is no such file"},
            {"road: gone.gpx", ":2: gone.gpx: there is no such file"},
            {"presets:\n  p: {cart.rolin: 1}", ":3: there is no key 'cart.rolin'; did you mean 'cart.rolling'?"},
            {"presets: [a]", ":2: 'presets' must hold"},
            {"export: [a.txt]", ":2: cannot export to 'a.txt'"},
            {"checks:\n  c: !airborne and true", ":3: YAML reads a leading `!` as a tag"},
            {"checks:\n  c:", ":3: 'c' has no value"},
            {"inputs: {stear: [0, 1]}", "did you mean 'steer'?"},
            {"values: {start.distance: 4000}", ":2: 'start.distance' must be less than"},
            {"values: {road.base_grades: [0]}",
             ":2: 'road.base_distances' and 'road.base_grades' must be equally long"}};
        for (const auto& [lines, message] : cases)
            VERIFY_CONTAINS(errorOf([lines = lines] { outcomeOfScene("simulation: hill\n" + lines + "\n"); }), message);
        VERIFY_CONTAINS(errorOf([] { outcomeOfScene("simulation: hil"); }),
                        "scene.yaml:1: there is no simulation 'hil'; did you mean 'hill'?");
    }

    void aCycleIsNamedAndTheRestStillWork() {
        const Outcome outcome = outcomeOfScene("simulation: hill\nseconds: 1\nchannels:\n  a: b + 1\n  b: a + "
                                               "1\nmetrics:\n  top: max(time)\nchecks:\n  c: a > 0\n");
        VERIFY_CONTAINS(outcome.problems.front().diagnostic().text(),
                        "scene.yaml:5: in 'b': these formulas form a cycle: a → b → a; break it\n    a + 1\n    ^");
        QCOMPARE(metricOf(outcome, "top"), 1.0);
        QVERIFY(!checkOf(outcome, "c").passed);
    }

    void aMisspeltPlotIsNamed() {
        VERIFY_CONTAINS(outcomeOfScene("simulation: hill\nplots: [[sped]]").problems.at(0).diagnostic().text(),
                        "scene.yaml:2: in 'plots': there is no channel 'sped'");
    }

    void aScenesNameHidesTheSources() {
        const Outcome outcome = outcomeOfScene(
            "simulation: hill\nseconds: 1\nmetrics: {start: first(speed)}\nchannels: {speed: speed * 10}\n");
        QCOMPARE(metricOf(outcome, "start"), 60.0);
    }

    void aUsersOwnStallRuleListsItsBands() {
        const Outcome outcome = outcomeOfScene(R"(simulation: hill
values: {road.grade_ceiling: 1}
channels: {pull: -cart.gravity * cart.gravity_gain * grade}
metrics:
  apart: mean(abs(grade - road_grade))
checks: {starts: pull > cart.rolling, gentle: grade < 0.08, smooth: abs(jump(grade)) < 0.02}
)");
        QVERIFY(outcome.problems.empty());
        const std::vector<Finding> builtIn = findingsOf(outcome, "stall_band");
        const std::vector<Band>& own = checkOf(outcome, "starts").spans;
        QCOMPARE(own.size(), 9U);
        for (std::size_t i = 0; i < 9; ++i) {
            QVERIFY(own[i].from == builtIn.at(i).stretch.value().from);
            QVERIFY(own[i].to == builtIn.at(i).stretch.value().to);
        }
        VERIFY_NEAR(checkOf(outcome, "gentle").spans.back().peak, 0.0943, 0.0001);
        QCOMPARE(checkOf(outcome, "smooth").spans.size(), 6U);
        VERIFY_CONTAINS(findingsOf(outcome, "check").front().message,
                        "starts fails from 884.5 to 894.5 m (10.0 m); the compared value is");
        QVERIFY(metricOf(outcome, "apart") < 0.001); // The profile is read under the cart.
    }

    void aFormulaEditDoesNotSimulateAgain() {
        const auto setupWith = [](const std::string& lines) {
            return outcomeOfScene("simulation: hill\nseconds: 1\n" + lines).setup;
        };
        Pipeline pipeline;
        const Outcome first = pipeline.run(setupWith(""));
        QVERIFY(pipeline.run(setupWith("metrics: {a: 1}")).simulated == first.simulated);
        QVERIFY(pipeline.run(setupWith("values: {cart.drag: 0}")).simulated != first.simulated);
    }

    void seedsGiveOneAnswerOnAnyNumberOfThreads() {
        const Setup setup = setupOf(sourceFile("scenes/hill.yaml"), {.preset = "uncapped", .seconds = 50});
        const SeedSummary one = runSeeds(setup, 12, 1);
        const SeedSummary three = runSeeds(setup, 12, 3);
        COMPARE_TEXT(one.outcome.run.hash, three.outcome.run.hash);
        QVERIFY(metricOf(one.outcome, "top_speed") == metricOf(three.outcome, "top_speed"));
        COMPARE_TEXT(checkOf(three.outcome, "no_stall_bands").detail,
                     "fails on 12 of 12 seeds, first on seed 0, and then on seeds 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11");
    }

    void filesAreToldApartByTheirContent() {
        Scratch scratch;
        const auto kindOf = [&](const std::string& name, const std::string& text) {
            return kindName(openFile(scratch.write(name, text)).kind);
        };
        COMPARE_TEXT(kindOf("a.yaml", "simulation: hill\nx: 1\ny: 2\nz: 3"), "scene");
        COMPARE_TEXT(kindOf("a.yaml", "simulaton: hill\nseconds: 1"), "scene");
        COMPARE_TEXT(kindOf("a.yaml", "simulation: {steps: 4}\nrate: 60"), "tuning");
        COMPARE_TEXT(kindOf("a.yaml", "page:\nport: 7555"), "scene");
        COMPARE_TEXT(kindOf("a.yaml", "page:\nport: 7555\nmargin: 2"), "tuning");
        COMPARE_TEXT(kindOf("a.yaml", "pgae: http://localhost:5173\nseconds: 3"), "scene");
        COMPARE_TEXT(kindOf("a.yaml", "page: localhost:5173\nseconds: 3"), "scene");
        COMPARE_TEXT(kindOf("a.yaml", "gmae: car.ts"), "scene");
        COMPARE_TEXT(kindOf("a.yaml", "name: car.ts"), "tuning");
        COMPARE_TEXT(kindOf("a.yaml", "log: debug\nrate: 60"), "tuning");
        COMPARE_TEXT(kindOf("a.cfg", "speed: 1"), "tuning");
        COMPARE_TEXT(kindOf("a.txt", "0 10\n100 5\n"), "road");
        QVERIFY(setupOf(sourceFile("tuning/hill.yaml")).simulation());
        QVERIFY(!setupOf(sourceFile("tests/data/keep_comments.yaml")).simulation());
    }
};

SHAKEDOWN_SUITE(SceneTest)

} // namespace shakedown::testing

#include "scene_test.moc"
