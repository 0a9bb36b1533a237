#include "analysis/explore/drives.h"
#include "analysis/explore/steps_text.h"
#include "tests/support/pages.h"
#include "tests/support/runner_game.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace shakedown::testing {

class ExploreTest : public QObject {
    Q_OBJECT

    static Finished explored(const std::string& file, Texts flags = {}, const std::string& plays = "200") {
        flags.insert(flags.begin(), {"explore", file, "--json", "--plays", plays});
        return runShakedown(flags);
    }

    static std::string sceneOf(const Finished& finished) {
        return finished["findings"][0]["scene"].toString().toStdString();
    }

private slots:
    void aDriveIsCutAndPutInWords() {
        using namespace explore;
        Drive drive;
        holdInput(drive, "ArrowRight", 1, 1, 2.5);
        holdInput(drive, "Space", 1, 2, 2.1);
        setInput(drive, "look.x", 3, -200);
        const std::vector<InputInfo> inputs{{"ArrowRight"}, {"Space"}, {.name = "look.x", .most = unbounded}};
        COMPARE_TEXT(stepsText(drive, 4, inputs),
                     "at 1 s hold Right for 1.5 s; at 2 s tap Space; at 3 s move the mouse 200 px left");
        COMPARE_TEXT(stepsText(withoutSpan(drive, 0, 1.9), 1, inputs), "hold Right for 0.6 s; at 0.1 s tap Space");
        COMPARE_TEXT(stepsText(withoutSpan(drive, 0.5, 3.5), 1, inputs), "at 0.5 s move the mouse 200 px left");
        COMPARE_TEXT(stepsText(driveUntil(drive, 1), 1, inputs), "touch nothing for 1 s");
    }

    void aPitIsFoundAndKeptAsATestThatFailsUntilItIsMended() {
        Scratch scratch;
        const std::string scene = writeRunnerGame(scratch);
        const Finished found = explored(scene, {"--out", scratch.path("tests/kept")});
        QCOMPARE(found.code, 1);
        COMPARE_TEXT(kindsIn(found), "stuck");
        VERIFY_NEAR(found["findings"][0]["at"][0].toDouble(), 71.25, 1.3);
        VERIFY_NEAR(found["findings"][0]["at"][1].toDouble(), -5, 0.01);
        QVERIFY(found["played"].toDouble() > 2000);
        QCOMPARE(found["controls"].toString(), "Left, Right, Space (jump)");

        const std::string kept = sceneOf(found);
        const Finished check = runShakedown({"check", kept, "--json"});
        QCOMPARE(check.code, 1);
        COMPARE_TEXT(kindsIn(check), "stuck");
        QCOMPARE(runShakedown({"set", scene, "PIT_DEPTH=1"}).code, 0);
        QCOMPARE(runShakedown({"check", kept}).code, 0);
    }

    void nothingFoundSaysHowFarItLooked() {
        Scratch scratch;
        const Finished clean = runShakedown({"explore", writeRunnerGame(scratch), "--plays=200", "--set=PIT_DEPTH=1"});
        QCOMPARE(clean.code, 0);
        VERIFY_CONTAINS(clean.out, "Nothing found.");
        VERIFY_CONTAINS(clean.out, "200 plays and ");
        VERIFY_CONTAINS(clean.out, " places of 0.75 m across");
    }

    void theEndOfTheGameIsNoTrap() {
        Scratch scratch;
        QCOMPARE(explored(writeRunnerGame(scratch), {"--set=PIT_IS_GOAL=true"}).code, 0);
    }

    void aBodyThatTheControlsOnlyNudgeIsNotStuck() {
        REQUIRE_SAMPLES();
        Scratch scratch;
        const Finished found = explored(copySampleGame(scratch, "stack-creep") + "/mended", {}, "40");
        QVERIFY2(found.code == 0, found.out.c_str());
    }

    void aFallAndAnExceptionAreFound_data() {
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<int>("code");
        QTest::newRow("a fall") << "HAS_END_WALL=false"
                                << "fell_out" << 1;
        QTest::newRow("an exception") << "THROWS=true"
                                      << "exception" << 2;
    }
    void aFallAndAnExceptionAreFound() {
        QFETCH(const QString, change);
        QFETCH(const QString, kind);
        QFETCH(const int, code);
        Scratch scratch;
        const Finished found = explored(
            writeRunnerGame(scratch), {"--set=PIT_DEPTH=1", "--set", change.toStdString(), "--out", scratch.path("")});
        COMPARE_TEXT(kindsIn(found), kind.toStdString());
        QCOMPARE(runShakedown({"check", sceneOf(found)}).code, code);
    }

    void aCheckThatAnyInputMustPassIsWatchedAndAGoalIsNot() {
        Scratch scratch;
        const std::string scene = writeRunnerGame(
            scratch, "values: {PIT_DEPTH: 1}\nprobe: [{for: 3, input: {right: 1}}]\nexport: tuning.json\n"
                     "checks: {gets_going: max(x) > 10, stays_low: y < 2.3}\n");
        const Finished found = explored(scene, {"--out", scratch.path("kept")});
        QCOMPARE(found["findings"].toArray().size(), 1);
        QCOMPARE(found["findings"][0]["check"].toString(), "stays_low");
        VERIFY_CONTAINS(found.err, "'gets_going'");
        COMPARE_TEXT(failuresIn(runShakedown({"check", sceneOf(found), "--json"})), "stays_low\n");
        QCOMPARE(runShakedown({"check", sceneOf(found), "--set=JUMP_SPEED=6"}).code, 0);
        QVERIFY(contentOf(sceneOf(found)).find("export") == std::string::npos);
    }

    void theSeedDecidesAndNotTheJobs() {
        Scratch scratch;
        const std::string scene = writeRunnerGame(scratch);
        const Finished one = explored(scene, {"--jobs=1"});
        COMPARE_TEXT(explored(scene, {"--jobs=5"}).out, one.out);
        QVERIFY(explored(scene, {"--seed=1"})["played"] != one["played"]);
        const Finished shard = explored(scene, {"--shard=2/3"});
        QCOMPARE(shard["plays"].toInt(), 67);
        QVERIFY(explored(scene, {"--shard=1/3"})["played"] != shard["played"]);
    }

    void noFileOfTheUsersIsReplacedAndReportsKeepTextAsText() {
        Scratch scratch;
        const std::string scene = scratch.path("<b>.yaml");
        std::filesystem::rename(writeRunnerGame(scratch), scene);
        const std::string theirs = scratch.write("kept/stuck.yaml", "mine\n");
        const Texts flags{"--out",   scratch.path("kept"), "--html", scratch.path("r.html"),
                          "--junit", scratch.path("r.xml")};
        COMPARE_TEXT(sceneOf(explored(scene, flags)), scratch.path("kept/stuck-2.yaml"));
        COMPARE_TEXT(sceneOf(explored(scene, flags)), scratch.path("kept/stuck-2.yaml"));
        COMPARE_TEXT(contentOf(theirs), "mine\n");
        VERIFY_CONTAINS(contentOf(scratch.path("r.html")), "&lt;b&gt;.yaml");
        VERIFY_CONTAINS(contentOf(scratch.path("r.html")), "data:image/png");
        VERIFY_CONTAINS(contentOf(scratch.path("r.xml")), "name=\"no_stuck\"");
        QCOMPARE(explored(scene, {"--out", theirs}).code, 2);
        QCOMPARE(explored(scene, {"--html", scratch.write("index.html", "mine")}).code, 2);
    }

    void whatCannotBePlayedIsRefused() {
        Scratch scratch;
        VERIFY_CONTAINS(explored(scratch.write("log.csv", "t,x\n0,1\n1,2\n")).err, "there is no game here to play");
        VERIFY_CONTAINS(explored(sourceFile("web/games/rope/scene.yaml")).err, "takes no input");
        VERIFY_CONTAINS(runShakedown({"check", writeRunnerGame(scratch, "escape: {at: 89, distance: 3}\n")}).err,
                        "raise `seconds`");
        VERIFY_CONTAINS(runShakedown({"check", writeRunnerGame(scratch, "escape: {at: 1}\n")}).err, "runner.yaml:5");
    }

    void aBuiltInSimulationIsPlayed() {
        const Finished found = explored(sourceFile("scenes/hill.yaml"), {}, "150");
        QCOMPARE(found.code, 0);
        QVERIFY(found["places"].toInt() > 100);
        VERIFY_CONTAINS(explored(sourceFile("scenes/hill.yaml"), {"--preset=hard-mercy"}, "8").out,
                        "rival_never_parks");
    }

    void aPagesFaultIsShrunkAndItsSceneMovesWithItsFiles() {
        Scratch scratch;
        copyWeb(scratch);
        const std::string scene =
            scratch.write("web/fence.yaml",
                          "page: games/fence\nroot: games\nfiles: {'https://cdn.example/a.js': games/fence/game.js}\n");
        const Finished found = explored(scene, {"--out", scratch.path("far/away")}, "8");
        COMPARE_TEXT(kindsIn(found), "tunnelling");
        QVERIFY2(QRegularExpression("^(tap Space|hold Space for 0\\.\\d s)$")
                     .match(found["findings"][0]["input"].toString())
                     .hasMatch(),
                 found.out.c_str());
        QCOMPARE(runShakedown({"check", sceneOf(found)}).code, 1);
        QCOMPARE(runShakedown({"check", sceneOf(found), "--set=DASH_SPEED=9"}).code, 0);
    }

    void aPlayerIsTurnedByTheMouseAndStartedByTheProbesClick() {
        Scratch scratch;
        scratch.write(
            "game/index.html",
            "<canvas></canvas><i id=level2 style='position:fixed;right:0'>2</i><script type=module>\n"
            "const player = { x: 0, y: 0, z: 0 }, keys = {}; let heading = 0, isOn = false, before = 0\n"
            "level2.onclick = () => isOn = !isOn\n"
            "onkeydown = (e) => keys[e.code] = 1; onkeyup = (e) => keys[e.code] = 0\n"
            "onmousemove = (e) => heading += e.movementX / 500\n"
            "const loop = (now) => { const pace = isOn && keys.KeyW ? (now - before) / 100 : 0; before = now\n"
            "  player.x += pace * Math.cos(heading); player.z += pace * Math.sin(heading); requestAnimationFrame(loop) "
            "}\n"
            "requestAnimationFrame(loop)</script>");
        const Finished found = explored(
            scratch.write(
                "scene.yaml",
                "page: game\nseconds: 1\nprobe: [{at: 0.2, click: '#level2'}, {at: 0.5, for: 0.2, keys: [KeyW]}]\n"
                "checks: {stays_on_the_road: abs(player.z) < 20}\n"),
            {}, "16");
        QCOMPARE(found["controls"].toString(), "W, mouse look");
        VERIFY_CONTAINS(found["findings"][0]["input"].toString().toStdString(), "click #level2");
        VERIFY_CONTAINS(found["findings"][0]["input"].toString().toStdString(), "move the mouse");
    }
};

SHAKEDOWN_SUITE(ExploreTest)

} // namespace shakedown::testing

#include "explore_test.moc"
