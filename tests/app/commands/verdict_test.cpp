#include "core/base/text.h"
#include "tests/support/project.h"
#include "tests/support/suite.h"
#include "tests/support/web.h"
#include "tests/support/yard.h"

#include <QJsonArray>

namespace shakedown::testing {

/// The exit code, JSON and JUnit give one verdict, and nothing passes that was not checked.
class VerdictTest : public QObject {
    Q_OBJECT

    /// The names of the failed checks, if all three agree.
    static std::string verdictOn(Project& project, const std::string& scene, const std::string& command = "check") {
        project.write("scene.yaml", scene);
        const Finished ended = project.run(command + " scene.yaml --json --junit j.xml");
        const bool passed = ended["passed"].toBool();
        if (ended.code != (passed ? 0 : 1) || passed != (project.read("j.xml").find("<failure") == std::string::npos))
            return "(they disagree) " + ended.err;
        return command == "check" ? failuresIn(ended) : (passed ? "" : "failed");
    }

    /// It has two leaks, at the far ends of two lanes.
    static std::string leakyYard(Project& project) {
        Yard yard;
        yard.floor("asphalt", {-20, -20}, {20, 20});
        yard.wall({-20, -20}, {20, -20});
        yard.wall({20, 20}, {-20, 20});
        project.write("leaky.obj", yard.obj());
        return "mesh: leaky.obj\nstart: [0, 0, 0]\nseconds: 1\nchecks: {big: reachable_area > 100}\n";
    }

private slots:
    void aFailureFailsWhateverElseIsChecked() {
        Project project;
        const std::string leaky = leakyYard(project);
        COMPARE_TEXT(verdictOn(project, leaky), "no_failures\n");
        VERIFY_CONTAINS(project.read("j.xml"), "Leak 2");
        const QJsonValue swept = project.run("sweep scene.yaml --seeds 1 --json")["runs"][0];
        QCOMPARE(swept["failed"][0].toString(), "no_failures");
        project.write("scene.yaml", replaced(leaky, "> 100", "< 100"));
        QCOMPARE(project.run("sweep scene.yaml --seeds 1 --skip-check big --json")["passed"].toBool(), false);
        COMPARE_TEXT(verdictOn(project, "simulation: hill\nseconds: 1\nvalues: {road.grade_ceiling: 1}\n"),
                     "no_failures\n");
    }

    void aSceneAcceptsAKindOrOneFinding() {
        Project project;
        const std::string leaky = leakyYard(project);
        project.write("scene.yaml", leaky);
        const Finished found = project.run("run scene.yaml --json");
        const std::string first = found["findings"][0]["name"].toString().toStdString();
        const std::string second = found["findings"][1]["name"].toString().toStdString();
        VERIFY_CONTAINS(first, "leak at ");
        for (const std::string command : {"check", "audit"}) {
            const std::string failed = command == "check" ? "no_failures\n" : "failed";
            COMPARE_TEXT(verdictOn(project, leaky + "accept: leak\n", command), "");
            COMPARE_TEXT(verdictOn(project, leaky + "accept: [trap, leak at 0 0 0]\n", command), failed);
            COMPARE_TEXT(verdictOn(project, joined({leaky, "accept: [", first, ", ", first, "]\n"}, ""), command),
                         failed);
            COMPARE_TEXT(verdictOn(project, joined({leaky, "accept: [", first, ", ", second, "]\n"}, ""), command), "");
        }
        QCOMPARE(project.run("audit scene.yaml --json")["contained"].toBool(), false);
        QCOMPARE(project.run("run scene.yaml --out r.shake --json")["findings"][0]["accepted"].toBool(), true);
        QCOMPARE(project.run("check r.shake").code, 0);
        COMPARE_TEXT(verdictOn(project, "log: a.csv\nchecks: {slow: v < 2}\naccept: check\n"), "slow\n");
    }

    void noRowsIsNoPassUnlessThatIsTheDesign() {
        Project project;
        const std::string slide = "simulation: slide\nseconds: 0.1\nchecks: {long: ride.duration >= 100}\n";
        COMPARE_TEXT(verdictOn(project, slide), "long\n");
        COMPARE_TEXT(verdictOn(project, slide + "may_be_empty: ride\n"), "");
        COMPARE_TEXT(verdictOn(project, slide + "values: {riders.cast: none}\n"), "");
        COMPARE_TEXT(
            verdictOn(project, project.read("yard.yaml") + "checks: {narrow: leak.width < 1, inside: net.x < 0}\n"),
            "");

        const std::string game = "export const events = { crash: ['speed'] }\n"
                                 "export const create = () => ({ step: () => ({ x: 1 }) })\n";
        const std::string scene = "game: game.js\nseconds: 0.1\nchecks: {soft: crash.speed < 5}\n";
        project.write("game.js", game);
        COMPARE_TEXT(verdictOn(project, scene), "soft\n");
        project.write("game.js", game + "export const mayBeEmpty = ['crash']");
        COMPARE_TEXT(verdictOn(project, scene), "");
        project.write(
            "game.js",
            "export const create = (t, s, host) => (host.event('crash', { speed: 9 }), { step: () => ({ x: 1 }) })");
        COMPARE_TEXT(verdictOn(project, replaced(scene, "0.1", "2") + "warm_up: 1\n"), "soft\n");
    }

    void aCarThatNeverDrovePassesOnlyWhatIsNotAboutIt() {
        Project project;
        const std::string checks =
            "metrics: {top: max(speed)}\n"
            "checks: {net: net_firings == 0, slow: top < 300, tight: leaks == 0, wide: reach.car_width > 1}\n";
        const std::string parked = "mesh: yard.obj\nstart: [0, 0, 0]\n";
        COMPARE_TEXT(verdictOn(project, parked + checks), "net\nslow\n");
        VERIFY_CONTAINS(project.read("j.xml"), "The car never drove");
        COMPARE_TEXT(verdictOn(project, parked + checks + "accept: never_drove\n"), "net\n");
        COMPARE_TEXT(verdictOn(project, project.read("yard.yaml") + checks), "");
        COMPARE_TEXT(
            verdictOn(project, replaced(project.read("yard.yaml"), "\nseconds: 1", "\nseconds: 0.02") + checks),
            "net\nslow\n");
    }

    void aFileInWhichNothingRanIsNoPass() {
        Project project;
        COMPARE_TEXT(verdictOn(project, "sim: hill\ntests:\n  a: speed < 0\n"), "something_ran\n");
        COMPARE_TEXT(verdictOn(project, "tuning: tuning.yaml\n"), "something_ran\n");
        COMPARE_TEXT(verdictOn(project, "tuning: tuning.yaml\nchecks: {heavy: car.mass > 1000}\n"), "");

        COMPARE_TEXT(project.run("export tuning.yaml --to t.ts").err, "");
    }

    void aLostRowOrAGearsPlaceInTheListIsNoPass() {
        Project project;
        project.write("torn.csv", "t,speed\n0,5\n1,5\n2,53,99\n4,5\n");
        const std::string torn = "log: torn.csv\nchecks: {slow: max(speed) < 50}\n";
        COMPARE_TEXT(verdictOn(project, torn), "no_failures\n");
        COMPARE_TEXT(verdictOn(project, torn + "accept: [lost_rows at line 4]\n"), "");
        project.write("gears.csv", "t,gear\n0,N\n1,N\n2,N\n3,6\n4,6\n5,R\n");
        COMPARE_TEXT(verdictOn(project, "log: gears.csv\nchecks: {low: max(gear) < 3, sixth: total(gear == 6) == 2, "
                                        "back: spans(gear == \"R\") == 1}\n"),
                     "low\n");
    }

    void theSeedsThatFailAreNamed() {
        Project project;
        writeGame(project, "game.js", "export const create = (t, seed) => ({ step: () => ({ odd: seed % 3 }) })",
                  "checks: {whole: odd < 2}\n");
        VERIFY_CONTAINS(project.run("sweep scene.yaml --seeds 7").out, "seeds 2, 5");
        VERIFY_CONTAINS(project.run("check scene.yaml --seeds 9").out, "first on seed 2, and then on seeds 5, 8");
        QCOMPARE(project.run("check scene.yaml --seeds 9 --json")["checks"][0]["failed_seeds"].toArray(),
                 QJsonArray({2, 5, 8}));
    }

    void aBandIsSafeOnlyIfASweepOfItPasses() {
        Project project;
        std::filesystem::create_directory_symlink(sourceFile("web/node_modules"), project.path("node_modules"));
        project.write("puck.js", contentOf(sourceFile("tests/data/puck.js")));
        project.write("puck.yaml", "game: puck.js\nrate: 60\nseconds: 4\nchecks: {in_the_rink: max(x) < 780}\n");
        const Finished found = project.run("range puck.yaml --vary top_speed=5:60 --json");
        const QJsonValue range = found["ranges"][0];
        QVERIFY2(range["tried"].toInt() > 100, found.err.c_str());
        // It cannot tunnel below its radius plus half the wall.
        QVERIFY(range["safe"][0]["to"].toDouble() > 9);
        QVERIFY(range["safe"][0]["to"].toDouble() <= 11);
        for (const QJsonArray bands = range["safe"].toArray(); const QJsonValue band : bands) {
            const QString values = QString("%1:%2:101").arg(band["from"].toDouble()).arg(band["to"].toDouble());
            const Finished swept = project.run("sweep puck.yaml --json --vary top_speed=" + values.toStdString());
            QVERIFY2(swept["passed"].toBool(), qPrintable(values));
        }
        const QJsonArray unsafe = range["unsafe"].toArray();
        QVERIFY(std::any_of(unsafe.begin(), unsafe.end(), [](const QJsonValue& band) {
            return band["patchy"].toBool() && band["from"].toDouble() < 14 && band["to"].toDouble() > 18;
        }));
        VERIFY_CONTAINS(project.run("range puck.yaml --vary top_speed=12:19").out, "patchy from ");
    }
};

SHAKEDOWN_SUITE(VerdictTest)

} // namespace shakedown::testing

#include "verdict_test.moc"
