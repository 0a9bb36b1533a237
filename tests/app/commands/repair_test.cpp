#include "core/base/text.h"
#include "runner/explore/known_faults.h"
#include "tests/support/pages.h"
#include "tests/support/runner_game.h"
#include "tests/support/suite.h"
#include "tests/support/web.h"

namespace shakedown::testing {

class RepairTest : public QObject {
    Q_OBJECT

    /// The budget is so large that no result depends on the machine's speed.
    static Finished repaired(const std::string& file, Texts flags = {}) {
        flags.insert(flags.begin(), {"repair", file, "--json", "--budget=3000"});
        return runShakedown(flags);
    }

    static std::string keysIn(const QJsonValue& changes) {
        Texts keys;
        for (const QJsonValue change : changes.toArray())
            keys.push_back(change["key"].toString().toStdString());
        return joined(keys, " ");
    }

private slots:
    void theChangeThatKeepsTheFeelComesFirstAndIsWritten() {
        Scratch scratch;
        const std::string scene = writeRunnerGame(scratch);
        const std::string source = contentOf(scratch.path("runner.js"));
        overwrite(scratch.path("runner.js"), replaced(source, "PIT_IS_GOAL &&", "false &&"));
        const std::string before = contentOf(scratch.path("runner.js"));
        const Finished offered = repaired(scene);
        QCOMPARE(offered.code, 0);
        COMPARE_TEXT(contentOf(scratch.path("runner.js")), before);
        COMPARE_TEXT(keysIn(offered["changes"]), "PIT_DEPTH");
        QCOMPARE(offered["repaired"].toArray(), QJsonArray{"stuck"});
        // A jump is 1.67 m high. The change is the least that is enough, and a margin.
        const double depth = offered["changes"][0]["to"].toDouble();
        VERIFY_NEAR(depth, 1.667 / 1.25, 0.12);
        const QJsonValue jump = offered["offers"][0]["feel"]["jump height"];
        VERIFY_NEAR(jump["from"].toDouble(), 1.667, 0.01);
        QCOMPARE(jump["to"], jump["from"]);
        QVERIFY(offered["findings"][0]["bearing"].toArray().contains("JUMP_SPEED"));

        QCOMPARE(repaired(scene, {"--write"}).code, 0);
        COMPARE_TEXT(contentOf(scratch.path("runner.js")),
                     replaced(before, "PIT_DEPTH = 5", "PIT_DEPTH = " + exactText(depth)));
    }

    void aLongerFloorOrAStillPlayerIsNoRepair() {
        Scratch scratch;
        const std::string scene = writeRunnerGame(scratch, "values: {PIT_DEPTH: 1}\n");
        const std::string source = replaced(replaced(contentOf(scratch.path("runner.js")), "x > 120", "x > LENGTH"),
                                            "HAS_END_WALL ? Infinity : -Infinity", "-Infinity");
        overwrite(
            scratch.path("runner.js"),
            replaced(replaced(source, "const THROWS", "const LENGTH = 20\nconst THROWS"), "THROWS &&", "false &&"));
        const Finished declined = repaired(scene, {"--write"});
        QCOMPARE(declined.code, 1);
        COMPARE_TEXT(keysIn(declined["changes"]), "");
        QCOMPARE(declined["left"].toArray(), QJsonArray{"fell_out"});
    }

    void aChangeThatOnlySpoilsAKeptInputIsNoRepair() {
        Scratch scratch;
        const std::string scene = writeRunnerGame(scratch);
        QCOMPARE(runShakedown({"explore", scene, "--plays=200", "--out", scratch.path("")}).code, 1);
        const Finished offered = repaired(scratch.path("stuck.yaml"));
        QVERIFY(!offered["offers"].toArray().isEmpty());
        for (const QJsonValue offer : offered["offers"].toArray())
            QVERIFY2(keysIn(offer["changes"]) != "RUN_SPEED" || offer["changes"][0]["to"].toDouble() > 6,
                     offered.out.c_str());
    }

    void aWayOutThatIsNoTunnellingStillKeepsAWallFromCountingAsMended() {
        REQUIRE_SAMPLES();
        using namespace explore;
        Scratch scratch;
        Playground playground(setupOf(copySampleGame(scratch, "ground-flag-flicker")), 1, {});
        Play falls{Drive(), 25};
        holdInput(*falls.drive, "ArrowRight", 1, 0, 25);
        KnownFaults faults(playground);
        faults.add({{.kind = "tunnelling"}, falls});
        QVERIFY(faults.isRemoved("tunnelling", {}));
        faults.addSqueeze(falls);
        QVERIFY(!faults.isRemoved("tunnelling", {}));
    }

    void movingTheGoalIsNoRepair() {
        Scratch scratch;
        scratch.write("limits.yaml", "ceiling: 1.2\n");
        writeRunnerGame(scratch);
        const Finished offered = repaired(scratch.write(
            "low.yaml",
            "game: runner.js\ntuning: [runner.js, limits.yaml]\nrate: 60\nseconds: 3\nchecks: {low: y < ceiling}\n"));
        QVERIFY(!offered["offers"].toArray().isEmpty());
        for (const QJsonValue offer : offered["offers"].toArray())
            QVERIFY2(keysIn(offer["changes"]).find("ceiling") == std::string::npos, offered.out.c_str());
    }

    void theBuiltInFaultsAreMended_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("preset");
        QTest::addColumn<QString>("keys");
        QTest::newRow("the hill") << "hill"
                                  << "uncapped"
                                  << "road.grade_ceiling";
        QTest::newRow("the hose") << "hose"
                                  << "both-bugs"
                                  << "fix.direction fix.mass";
    }
    void theBuiltInFaultsAreMended() {
        QFETCH(const QString, name);
        QFETCH(const QString, preset);
        QFETCH(const QString, keys);
        Scratch scratch;
        std::filesystem::copy(sourceFile("scenes"), scratch.path("scenes"));
        std::filesystem::copy(sourceFile("tuning"), scratch.path("tuning"));
        const std::string scene = scratch.path("scenes/" + name.toStdString() + ".yaml");
        const Finished written = repaired(scene, {"--preset", preset.toStdString(), "--write"});
        QVERIFY2(keysIn(written["changes"]).starts_with(keys.toStdString()), written.out.c_str());
        QCOMPARE(runShakedown({"check", scene, "--preset", preset.toStdString()}).code, 0);
    }

    void aLoopThatIsTiedToTheDisplayIsDeclinedWithItsLine() {
        Scratch scratch;
        writeBrowserGame(scratch, "const SPEED = 3, hero = { x: 0, y: 0 }, keys = {}\n"
                                  "onkeydown = (e) => keys[e.code] = 1; onkeyup = (e) => keys[e.code] = 0\n"
                                  "function update() { if (keys.ArrowRight) hero.x += SPEED }");
        const std::string page = contentOf(scratch.path("game/index.html"));
        const Finished declined = runShakedown({"repair", scratch.path("game/index.html"), "--write", "--budget=120"});
        QCOMPARE(declined.code, 1);
        VERIFY_CONTAINS(declined.out, "No constant mends it");
        VERIFY_CONTAINS(declined.out, "index.html:4");
        COMPARE_TEXT(contentOf(scratch.path("game/index.html")), page);
    }
};

SHAKEDOWN_SUITE(RepairTest)

} // namespace shakedown::testing

#include "repair_test.moc"
