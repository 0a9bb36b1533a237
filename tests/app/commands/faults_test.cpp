#include "core/base/text.h"
#include "tests/support/pages.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace shakedown::testing {

/// Each rule finds its fault in a real engine, and finds nothing in the healthy games that look like it.
class FaultsTest : public QObject {
    Q_OBJECT

    static inline const QStringList kinds{"snag",  "flicker", "tunnelling",    "explosion",         "non_finite",
                                          "creep", "jitter",  "joint_stretch", "collider_mismatch", "fell_out"};
    static constexpr auto holdsRight = "seconds: 6\nprobe: [{at: 1, for: 4, keys: [ArrowRight]}]\n";
    static constexpr auto readsKeys = "const keys = {}; let before = 0\n"
                                      "addEventListener('keydown', (e) => keys[e.code] = 1)\n"
                                      "addEventListener('keyup', (e) => keys[e.code] = 0)\n";

    /// Writes a scene for one of the games in `web/faults`.
    static std::string sceneFor(Scratch& scratch, const std::string& game, const std::string& more) {
        std::filesystem::create_directory_symlink(sourceFile("web/node_modules"), scratch.path("node_modules"));
        std::filesystem::copy(sourceFile("web/faults"), scratch.path("game"));
        scratch.write("game/index.html", "<script type=module src=" + game + ".js></script>");
        return scratch.write("scene.yaml", "page: game\n" + (holdsRight + more));
    }

    /// `check` on a game whose `update` is given the frame's length in seconds.
    static Finished checkHomeMade(const std::string& state, const std::string& update,
                                  const std::string& more = holdsRight) {
        Scratch scratch;
        const std::string scene = writeBrowserGame(
            scratch, readsKeys + state + "\nfunction update(now) { const dt = (now - before) / 1000; before = now\n" +
                         update + "\n}");
        overwrite(scene, "page: .\n" + more);
        return runShakedown({"check", scene, "--json"});
    }

private slots:
    void eachCaseHasItsOwnFaultAndNoOther_data() {
        QTest::addColumn<QString>("game");
        QTest::addColumn<QString>("scales");
        QTest::addColumn<int>("dimensions");
        QTest::newRow("Matter") << "matter"
                                << "1,3" << 2;
        QTest::newRow("cannon-es") << "cannon"
                                   << "1,10" << 3;
        QTest::newRow("cannon.js in a worker") << "worker"
                                               << "1" << 3;
        QTest::newRow("Planck") << "planck"
                                << "0.5,3" << 2;
        QTest::newRow("Rapier 3D") << "rapier"
                                   << "1,30" << 3;
        QTest::newRow("Rapier 2D") << "rapier"
                                   << "0.3,1"
                                   << 2; // At larger scales its snap to the ground fails, and the flag does flicker.
        QTest::newRow("Phaser Arcade") << "arcade"
                                       << "1,2" << 2;
    }
    void eachCaseHasItsOwnFaultAndNoOther() {
        QFETCH(const QString, game);
        QFETCH(const QString, scales);
        QFETCH(const int, dimensions);
        const std::string file = game == "cannon" || game == "worker" ? "cannon_cases" : game.toStdString();
        QStringList cases;
        const QRegularExpression name("(?m)^ +((?:not|" + kinds.join('|') + ")_\\w+)[:(]");
        for (const auto& match :
             name.globalMatch(QString::fromStdString(contentOf(sourceFile("web/faults/" + file + ".js")))))
            if (!match.captured(1).contains(QRegularExpression("mismatch|mesh|figure")) ||
                (dimensions == 3 && game != "worker"))
                cases << match.captured(1);
        QVERIFY(cases.size() > 5);
        std::string metrics = "metrics:\n";
        for (const QString& kind : kinds)
            metrics += QString("  %1: findings.%1\n").arg(kind).toStdString();
        Scratch scratch;
        Texts command{"sweep", sceneFor(scratch, game.toStdString(), metrics), "--json",
                      "--vary=CASE=" + cases.join(',').toStdString(), "--vary=SCALE=" + scales.toStdString()};
        if (game == "rapier")
            command.push_back("--set=DIMENSIONS=" + std::to_string(dimensions));
        const Finished sweep = runShakedown(command);
        const QJsonArray runs = sweep["runs"].toArray();
        QVERIFY2(runs.size() == cases.size() * (scales.count(',') + 1), sweep.err.c_str());
        QStringList wrong;
        for (const QJsonValue run : runs) {
            const QString title = run["values"]["CASE"].toString();
            for (const QString& kind : kinds)
                if (run["metrics"][kind].toDouble(-1) != (title.startsWith(kind) ? 1 : 0))
                    wrong << QString("%1 at scale %2: %3").arg(title).arg(run["values"]["SCALE"].toDouble()).arg(kind);
        }
        QCOMPARE(wrong.join("; "), "");
    }

    void aFindingGivesTheCauseInTheGamesNumbers() {
        Scratch scratch;
        const Finished check =
            runShakedown({"check", sceneFor(scratch, "matter", ""), "--json", "--set=CASE=tunnelling_shot"});
        QCOMPARE(check.code, 1);
        QCOMPARE(check["findings"].toArray().size(), 1);
        VERIFY_CONTAINS(check.out, "moves 47 px in a step");
        VERIFY_CONTAINS(check.out, "4 px thick");
        VERIFY_CONTAINS(check.out, "Matter has no continuous collision detection");
        VERIFY_NEAR(check["findings"][0]["time"].toDouble(), 390.0 / 47 / 60, 1.5 / 60);
        QVERIFY(!check["findings"][0]["body"].toString().isEmpty());
    }

    void aFindingLinksToTheConstantsInvolved() {
        Scratch scratch;
        const Finished check = runShakedown({"check", copyWeb(scratch) + "/games/fence", "--json"});
        COMPARE_TEXT(check["findings"][0]["constants"].toVariant().toStringList().join(' ').toStdString(),
                     "FENCE_WIDTH DASH_SPEED ROLL_SPEED");
        QCOMPARE(check["findings"][0]["source"].toString().section('/', -1), "game.js:7");
    }

    void aPeakThatASlowDisplayMissesIsNoDifference() {
        const Finished check =
            checkHomeMade("const hero = { x: 0, y: 0 }; let steps = 0, held = 0",
                          "for (; steps < Math.floor(now * 0.06); steps++) { held += keys.ArrowRight ? 1 : 0\n"
                          "  hero.x = held === 13 || held >= 20 ? 40 : Math.min(3 * held, 38) }");
        COMPARE_TEXT(findingsIn(check), "");
    }

    void motionThatCountsFramesDependsOnTheRate() {
        const Finished check = checkHomeMade("const hero = { x: 0, y: 0 }", "if (keys.ArrowRight) hero.x += 3");
        QCOMPARE(check.code, 1);
        VERIFY_CONTAINS(findingsIn(check), "'hero.x' moves 360 px at 30 Hz, 720 at 60, and 1728 at 144");
        QCOMPARE(check["findings"][0]["source"].toString().section('/', -1), "index.html:7");
    }

    void aCounterThatCountsFramesIsNamedAsTheCause() {
        const Finished check = checkHomeMade("const car = { x: 0, y: 0, fuel: 100 }",
                                             "if (keys.ArrowRight) car.x += (car.fuel > 0 ? 300 : 150) * dt\n"
                                             "if (keys.ArrowRight) car.fuel = Math.max(car.fuel - 1, 0)");
        QCOMPARE(check.code, 1);
        VERIFY_CONTAINS(findingsIn(check), "'car.fuel' takes 3.33 s at 30 Hz, 1.67 at 60, and 0.694 at 144");
        QCOMPARE(check["findings"][0]["source"].toString().section('/', -1), "index.html:8");
    }

    void motionThatCountsTimeDoesNot() {
        const Finished check =
            checkHomeMade("const hero = { x: 0, y: 0, stride: 0 }; let frames = 0",
                          "frames++; hero.stride = keys.ArrowRight ? 180 * dt : 0; hero.x += hero.stride");
        COMPARE_TEXT(findingsIn(check), "");
        QCOMPARE(check.code, 0);
    }

    void anEnginesSlowStartIsNoFaultOfTheGames_data() {
        QTest::addColumn<QString>("script");
        QTest::newRow("Matter")
            << "import M from 'matter-js'\nconst engine = M.Engine.create()\n"
               "const player = M.Bodies.rectangle(400, 200, 40, 40)\n"
               "M.Composite.add(engine.world, [player, M.Bodies.rectangle(400, 590, 900, 40, { isStatic: true })])\n"
               "onkeydown = (e) => e.code === 'Space' && M.Body.setVelocity(player, { x: 0, y: -10 })\n"
               "M.Runner.run(M.Runner.create(), engine)";
        QTest::newRow("Phaser") << "import P from 'phaser'\nlet player\n"
                                   "onkeydown = (e) => e.code === 'Space' && player.body.setVelocityY(-400)\n"
                                   "new P.Game({ type: P.CANVAS, physics: { default: 'arcade', arcade: { gravity: { y: "
                                   "900 } } }, scene: { create() {\n"
                                   "  player = this.physics.add.existing(this.add.rectangle(400, 200, 40, 40))\n"
                                   "  player.body.setCollideWorldBounds(true) } } })";
    }
    void anEnginesSlowStartIsNoFaultOfTheGames() {
        QFETCH(const QString, script);
        Scratch scratch;
        std::filesystem::create_directory_symlink(sourceFile("web/node_modules"), scratch.path("node_modules"));
        scratch.write("game/index.html", "<script type=module>" + script.toStdString() + "</script>");
        const std::string scene =
            scratch.write("scene.yaml", "page: game\nseconds: 4\nprobe: [{at: 2, for: 0.1, keys: [Space]}]");
        const Finished check = runShakedown({"check", scene});
        VERIFY_CONTAINS(check.out, "No fault was found in 2 bodies of");
    }

    void aBodyThatIsMovedWithoutItsPartnerIsNamed() {
        Scratch scratch;
        const std::string scene = sceneFor(scratch, "cannon", "accept: [frame_rate]");
        // The three.js scene needs WebGL, which a display that is not there must not take away.
        const Finished check = runShakedown({"check", scene, "--set=CASE=explosion_torn"}, {"DISPLAY=:4321"});
        VERIFY_CONTAINS(check.out + check.err, "without the body that it is joined to");
    }

    void oneLongFrameCanBeTheOnlyCause() {
        const auto check = [](const std::string& step) {
            Scratch scratch;
            std::filesystem::create_directory_symlink(sourceFile("web/node_modules"), scratch.path("node_modules"));
            const std::string scene = writeBrowserGame(
                scratch, "import * as C from 'cannon-es'\nconst world = new C.World(); let before = 0\n"
                         "const puck = new C.Body({ mass: 1, shape: new C.Sphere(0.2), linearDamping: 0 })\n"
                         "world.addBody(puck); puck.velocity.x = 4\n"
                         "world.addBody(new C.Body({ position: new C.Vec3(5, 0, 0),\n"
                         "  shape: new C.Box(new C.Vec3(0.15, 5, 5)) }))\n"
                         "function update(now) {\n"
                         "  const dt = (now - before) / 1000; before = now; if (dt > 0) " +
                             step + " }");
            overwrite(scene, "page: .\nseconds: 4");
            return findingsIn(runShakedown({"check", scene, "--json"}));
        };
        VERIFY_CONTAINS(check("world.step(dt)"), "frame_rate: After one frame of");
        COMPARE_TEXT(check("world.step(1 / 60, dt, 10)"), "");
    }

    void withNoDriveItGetsPastAStartScreenAndFindsTheKeys() {
        const Finished check = checkHomeMade(
            "document.body.insertAdjacentHTML('beforeend', '<button>Play</button>'); let started = false\n"
            "document.querySelector('button').onclick = () => started = true\n"
            "const ship = { x: 0, y: 0 }, thrust = 'Key' + String.fromCharCode(74)",
            "if (started && keys[thrust]) ship.x += 2", "");
        VERIFY_CONTAINS(check.err, "KeyJ");
        VERIFY_CONTAINS(findingsIn(check), "'ship.x' moves");
        VERIFY_CONTAINS(check.err, "no physics engine was found, so tunnelling");
    }

    void whatRestsIsNotFrozen_data() {
        QTest::addColumn<QString>("game");
        QTest::addColumn<QString>("title");
        QTest::newRow("a ball at rest") << "matter"
                                        << "not_bouncing";
        QTest::newRow("a sleeping stack") << "cannon"
                                          << "not_sleeping_stack";
        QTest::newRow("a player who stands still") << "matter"
                                                   << "not_one_floor";
    }
    void whatRestsIsNotFrozen() {
        QFETCH(const QString, game);
        QFETCH(const QString, title);
        Scratch scratch;
        const Finished run =
            runPage(sceneFor(scratch, game.toStdString(), ""), {"--seconds=12", "--set=CASE=" + title.toStdString()});
        COMPARE_TEXT(run.code == 0 ? findingsIn(run) : run.err, "");
    }
};

SHAKEDOWN_SUITE(FaultsTest)

} // namespace shakedown::testing

#include "faults_test.moc"
