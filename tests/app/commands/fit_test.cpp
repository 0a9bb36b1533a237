#include "core/base/text.h"
#include "tests/support/suite.h"
#include "tests/support/web.h"

#include <QJsonArray>

#include <random>

namespace shakedown::testing {

class FitTest : public QObject {
    Q_OBJECT

    /// `y` is the formula, of the tunables `t.a` and `t.n` and the seed.
    static std::string gameOf(Scratch& scratch, const std::string& formula, const std::string& more = "") {
        return writeGame(
            scratch, "game.js",
            "export const tunables = { a: { value: 1, min: -20, max: 20 }, n: { value: 1, integer: true } }\n"
            "export const create = (t, seed) => ({ step: () => ({ y: " +
                formula + " }) })",
            "metrics: {m: last(y)}\n" + more);
    }
    static std::string verdictOf(const Finished& fit) { return fit["verdict"].toString().toStdString() + fit.err; }

private slots:
    void itRecoversTheSlidesBreath() {
        const Finished fit = runShakedown({"fit", sourceFile("scenes/slide.yaml"), "--name=breath", "--json",
                                           "--set=lattice.node_mass=32", "--set=pump.full_swing=0.1"});
        QVERIFY(fit.code == 0);
        QVERIFY(fit["met"] == true);
        QVERIFY(fit["start"]["lattice.node_mass"] == 32);
        VERIFY_NEAR(metricIn(fit, "lip_period"), 1.24, 0.005);
        VERIFY_NEAR(metricIn(fit, "lip_travel"), 0.66, 0.005);
        VERIFY_NEAR(fit["values"]["lattice.node_mass"].toDouble(), 20, 0.5);
    }

    void itRecoversRollingAndDragFromANoisyLog() {
        Scratch scratch;
        const Outcome truth = shippedHill({.assignments = {"cart.rolling=0.171", "cart.drag=0.00463"}});
        const Series speed = findSeries(truth.run, "speed");
        std::mt19937 chance(7); // NOLINT(cert-*): the same noise each time.
        std::normal_distribution noise(0.0, 0.3);
        std::string log = "time,speed\n";
        for (std::size_t row = 0; row < speed.axis->size(); row += 2)
            log += fixedText(speed.axis->at(row), 4) + "," + fixedText(speed.channel->values[row] + noise(chance), 2) +
                   "\n";
        const Texts words{"fit",
                          sourceFile("scenes/hill.yaml"),
                          "--set=cart.rolling=0.05",
                          "--set=cart.drag=0.009",
                          "--vary=cart.rolling=0.02:0.4",
                          "--vary=cart.drag=0.001:0.01",
                          "--match=speed",
                          "--json",
                          "--log",
                          scratch.write("lap.csv", log)};
        const Finished fit = runShakedown(words);
        QCOMPARE(fit["met"], true);
        VERIFY_NEAR(fit["values"]["cart.rolling"].toDouble() / 0.171, 1, 0.02);
        VERIFY_NEAR(fit["values"]["cart.drag"].toDouble() / 0.00463, 1, 0.02);
        VERIFY_NEAR(metricIn(fit, "rms.speed"), 0.3, 0.02);

        scratch.write("lap.csv", "time,speed\n0,30\n10,0\n20,30\n30,60\n40,90\n50,120\n");
        VERIFY_CONTAINS(verdictOf(runShakedown(words)), "has 6 values of 'speed'");
        scratch.write("lap.csv", "time,sped\n0,1\n1,2\n");
        VERIFY_CONTAINS(runShakedown(words).err, "there is no channel in lap.csv named 'speed'");
    }

    void aMatchMindsTheLogsUnitAndSaysWhatIsLeftOver() {
        Scratch scratch;
        const std::string scene =
            writeGame(scratch, "game.js",
                      "const G = 5\nexport const units = { y: 'm' }\nlet t = 0\n"
                      "export const create = () => ({ step: (dt) => ({ y: G * (t += dt) * t }) })",
                      "tuning: game.js");
        const auto fit = [&](const std::string& unit, const std::function<double(double)>& at) {
            std::string log = "time,y (" + unit + ")\n";
            for (int row = 1; row <= 50; ++row)
                log += exactText(row / 50.0) + "," + exactText(at(row / 50.0)) + "\n";
            return runShakedown({"fit", scene, "--vary=G=1:50", "--match=y", "--tries=60", "--json", "--log",
                                 scratch.write("a.csv", log)});
        };
        const Finished feet = fit("ft", [](double t) { return 9 * t * t / 0.3048; });
        VERIFY_NEAR(feet["values"]["G"].toDouble(), 9, 0.01);
        QVERIFY(feet["tries"].toInt() <= 60);
        QVERIFY(verdictOf(feet).find("making up") == std::string::npos);
        VERIFY_CONTAINS(fit("kg", [](double t) { return t; }).err, "is in m here, and in kg in the log");
        VERIFY_CONTAINS(verdictOf(fit("m", [](double t) { return 9 * (t + 0.02) * (t + 0.02); })),
                        "may be making up for");
        QCOMPARE(fit("m", [](double t) { return std::lround(t * 50) % 2 * 30.0; }).code, 1);
    }

    void nothingIsWrittenIfTheFilesChangeDuringTheFit() {
        Scratch scratch;
        const std::string tuning = scratch.write("t.yaml", "a: 1\nb: 1\n");
        const std::string scene = writeGame(
            scratch, "game.js",
            "import { writeFileSync } from 'node:fs'\nexport const create = (t) => {\n"
            "if (t.a != 1) writeFileSync('t.yaml', 'a: 1\\nb: 2\\n')\nreturn { step: () => ({ y: t.a * t.b }) } }",
            "tuning: t.yaml\nmetrics: {m: last(y)}");
        VERIFY_CONTAINS(runShakedown({"fit", scene, "--vary=a=0:9", "--target=m=6", "--write"}).err,
                        "changed during the fit");
        COMPARE_TEXT(contentOf(tuning), "a: 1\nb: 2\n");
    }

    void importsThatLoadInAnotherOrderAreNoChange() {
        Scratch scratch;
        std::string imports;
        for (int part = 0; part < 60; ++part) { // The bundler reads these side by side.
            const std::string name = "part" + std::to_string(part);
            scratch.write(name + "_leaf.js", "export default 1");
            scratch.write(name + ".js", "export { default } from './" + name + "_leaf.js'");
            imports += "import './" + name + ".js'\n";
        }
        const std::string tuning = scratch.write("t.yaml", "a: 1\n");
        const std::string scene =
            writeGame(scratch, "game.js", imports + "export const create = (t) => ({ step: () => ({ y: t.a }) })",
                      "tuning: t.yaml\nmetrics: {m: last(y)}");
        COMPARE_TEXT(runShakedown({"fit", scene, "--vary=a=0:9", "--target=m=6", "--write"}).err, "");
        COMPARE_TEXT(contentOf(tuning), "a: 6\n");
    }

    void writeChangesOnlyTheLiteralOfTheExample() {
        Scratch scratch;
        const std::string example = copyWeb(scratch) + "/example/";
        const std::string before = contentOf(example + "src/driver.ts");
        const auto fit = [&](const std::string& target) {
            return runShakedown({"fit", example + "soapbox.yaml", "--vary=PLANNED_LOCK=0.2:1", "--target", target,
                                 "--write", "--json"});
        };
        const Finished unmet = fit("cruise=10");
        QVERIFY(unmet.code == 1);
        QVERIFY(unmet["met"] == false);
        QVERIFY(unmet["values"]["PLANNED_LOCK"] == 0.2);
        VERIFY_CONTAINS(verdictOf(unmet), "PLANNED_LOCK is at its lower bound");
        COMPARE_TEXT(contentOf(example + "src/driver.ts"), before);

        const Finished met = fit("cruise=26");
        QCOMPARE(met.code, 0);
        COMPARE_TEXT(contentOf(example + "src/driver.ts"),
                     replaced(before, "LOCK = 0.8", "LOCK = " + exactText(met["values"]["PLANNED_LOCK"].toDouble())));
        VERIFY_NEAR(metricIn(runShakedown({"run", example + "soapbox.yaml", "--json"}), "cruise"), 26, 0.26);
    }

    void aCheckSteersItToTheOtherAnswerOrIsNamed() {
        Scratch scratch;
        const Texts words{"fit", scratch.path("scene.yaml"), "--vary=a=-9:9", "--target=m=16", "--json"};
        gameOf(scratch, "t.a * t.a");
        QCOMPARE(runShakedown(words)["values"]["a"], 4);
        gameOf(scratch, "t.a * t.a", "checks: {small: a < 3}");
        QCOMPARE(runShakedown(words)["values"]["a"], -4);
        gameOf(scratch, "t.a * t.a", "checks: {small: abs(a) < 3}");
        const Finished barred = runShakedown(words);
        QCOMPARE(barred.code, 1);
        VERIFY_NEAR(metricIn(barred, "m"), 9, 0.1);
        VERIFY_CONTAINS(verdictOf(barred), "but there small fails");
    }

    void itCrossesFlatsErrorsAndWholeNumbers() {
        Scratch scratch;
        const auto fit = [&](const std::string& formula, const std::string& vary, const std::string& target) {
            return runShakedown({"fit", gameOf(scratch, formula), "--vary", vary, "--target", target, "--json"});
        };
        VERIFY_NEAR(fit("Math.max(t.a - 15, 0)", "a=0:20", "m=2")["values"]["a"].toDouble(), 17, 0.02);
        VERIFY_NEAR(fit("t.a > 2 && t.a < 12 ? null.x : t.a", "a=0:20", "m=15")["values"]["a"].toDouble(), 15, 0.15);
        QCOMPARE(fit("t.n * 3", "n=0:100", "m=111~0")["values"]["n"], 37);
        QCOMPARE(fit("t.a", "a=0:20", "m=1")["values"]["a"], 1);
    }

    void freshSeedsMustBearItOut() {
        Scratch scratch;
        const auto fit = [&](const std::string& formula, const std::string& seeds, const std::string& more = "") {
            return runShakedown(
                {"fit", gameOf(scratch, formula, more), "--vary=a=0:20", "--target=m=10", "--seeds", seeds, "--json"});
        };
        const Finished averaged = fit("t.a + seed % 2 / 10", "4");
        QVERIFY(averaged["met"] == true);
        QVERIFY(averaged["fresh_seeds"] == 4);
        VERIFY_NEAR(averaged["values"]["a"].toDouble(), 9.95, 0.06);
        const Finished lucky = fit("t.a + (seed > 3 ? 5 : 0)", "4");
        QCOMPARE(lucky.code, 1);
        VERIFY_CONTAINS(verdictOf(lucky), "on 4 fresh seeds, m is 15");
        VERIFY_CONTAINS(verdictOf(fit("t.a + seed", "1")), "This fit is for one seed");
        VERIFY_CONTAINS(verdictOf(fit("t.a + (seed == 30) * 9", "1",
                                      "sweeps: {all: {seeds: 40}}\nchecks: {low: {formula: m < 12, across: all}}")),
                        "low fails on 1 of 40 runs of all");
    }

    void aFitThatCannotStartSaysWhy() {
        Scratch scratch;
        const std::string scene = scratch.write("a.yaml", "simulation: hill\nmetrics: {top: max(speed)}");
        for (const auto& [flags, said] : std::vector<std::pair<Texts, std::string>>{
                 {{"--vary=cart.drag=0:0.01"}, "needs something to aim at"},
                 {{"--target=top=40"}, "a fit varies from 1 to"},
                 {{"--vary=cart.drag=0,0.01", "--target=top=40"}, "KEY=FROM:TO"},
                 {{"--vary=cart.drag", "--target=tpo=40"}, "there is no metric 'tpo'"},
                 {{"--vary=cart.drag", "--target=top=fast"}, "must be a number"},
                 {{"--vary=cart.drag", "--target=top=40~x"}, "is not a valid tolerance"},
                 {{"--vary=cart.drag", "--match=speed"}, "a match needs a log"},
                 {{"--vary=cart.drag", "--match=speed", "--log=absent.csv"}, "absent.csv"},
                 {{"--vary=cart.drag", "--target=top=40", "--write"}, "`set` adds no key"},
                 {{"--name=x"}, "there is no fit 'x'"}}) {
            Texts words{"fit", scene};
            words.insert(words.end(), flags.begin(), flags.end());
            const Finished refused = runShakedown(words);
            QCOMPARE(refused.code, 2);
            VERIFY_CONTAINS(refused.err, said);
        }
    }
};

SHAKEDOWN_SUITE(FitTest)

} // namespace shakedown::testing

#include "fit_test.moc"
