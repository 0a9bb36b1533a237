#include "tests/app/window/user.h"
#include "tests/support/pages.h"
#include "tests/support/suite.h"

#include <QLabel>
#include <QMenu>
#include <QTreeWidget>

namespace shakedown::testing {

/// A page in the real window, and a player in the real browser.
class BrowserWindowTest : public QObject {
    Q_OBJECT

    static double lastOf(User& user, const std::string& channel) {
        const Series series = user.bench.outcome() ? findSeries(user.bench.outcome()->run, channel) : Series();
        return series ? series.channel->values[series.channel->values.size() - 1] : missing;
    }

    static void xdotool(const Texts& words) {
        const std::string display = "DISPLAY=" + qEnvironmentVariable("DISPLAY").toStdString();
        QCOMPARE(runProgram("xdotool", words, {display}).code, 0);
    }

private slots:
    void aFolderIsTunedSavedAndReloaded() {
        Scratch scratch;
        const std::string folder = copyWeb(scratch) + "/games/ledges";
        const std::string source = contentOf(folder + "/game.js");
        User user;
        user.willAnswer({"Cancel", "Run It"});
        user.drop({folder});
        QVERIFY(!user.bench.document());
        user.drop({folder});
        QVERIFY(user.settle().run.complete); // Its window was closed unplayed, so it has our own drive.
        QVERIFY(!user.bench.document()->hasUnsavedEdits());
        user.window.activateWindow(); // There is no window manager to give the focus back.
        QCOMPARE(user.bench.selection().plotted().front(), "player.x");
        VERIFY_CONTAINS(user.find<QLabel>("code", &user.row("JUMP_SPEED")).toolTip().toStdString(), "game.js:3");
        const auto highest = [&] {
            return findSeries(user.bench.outcome()->run, "player.y").channel->values.extent().low;
        };
        const double before = highest();
        user.dragSlider("JUMP_SPEED", 900);
        QVERIFY(highest() < before - 50);

        user.type("JUMP_SPEED", "700");
        user.press(Qt::Key_S, Qt::ControlModifier);
        COMPARE_TEXT(contentOf(folder + "/game.js"), replaced(source, "620", "700"));
        user.settle();
        overwrite(folder + "/game.js", source);
        QTRY_COMPARE_WITH_TIMEOUT(highest(), before, 30'000);

        QContextMenuEvent click(QContextMenuEvent::Mouse, {}, {});
        QApplication::sendEvent(&user.row("SIZE"), &click);
        QApplication::activePopupWidget()->actions().at(2)->trigger();
        QApplication::activePopupWidget()->close();
        QCOMPARE(user.bench.setup()->scene.starred, Texts{"SIZE"});
        QTRY_VERIFY(user.row("SIZE").y() < user.row("GRAVITY").y());
        QVERIFY(!user.bench.document()->saveSceneAs(scratch.path("kept.yaml")));
        COMPARE_TEXT(contentOf(scratch.path("kept.yaml")), "page: \"web/games/ledges/index.html\"\nstarred: [SIZE]\n");
    }

    void aFaultIsShownWithItsBodyItsConstantAndTheGamesPicture() {
        Scratch scratch;
        std::filesystem::create_directory_symlink(sourceFile("web/node_modules"), scratch.path("node_modules"));
        const std::string scene = writeBrowserGame(
            scratch,
            "import Matter from 'matter-js'\nconst SHOT_SPEED = 47, engine = Matter.Engine.create({ gravity: { y: 0 } "
            "})\n"
            "const puck = Matter.Bodies.circle(10, 150, 5, { frictionAir: 0 })\n"
            "const wall = Matter.Bodies.rectangle(400, 150, 4, 300, { isStatic: true })\n"
            "Matter.Composite.add(engine.world, [puck, wall]); Matter.Body.setVelocity(puck, { x: SHOT_SPEED, y: 0 })\n"
            "const pen = document.querySelector('canvas').getContext('2d')\n"
            "function update() { Matter.Engine.update(engine, 1000 / 60)\n"
            "  pen.fillStyle = puck.position.x > 300 ? 'red' : 'blue'; pen.fillRect(0, 0, 400, 300) }",
            "probe: [{keys: [Space]}]\nsize: [400, 300]");
        User user;
        user.willAnswer({"Run It"});
        user.drop({scene});
        const auto pictured = [&] {
            const QImage image = user.raise("Picture").grab().toImage();
            const QColor middle = image.pixelColor(image.rect().center());
            return middle.red() - middle.blue();
        };
        QTRY_VERIFY_WITH_TIMEOUT(pictured() < -200, 60'000);

        user.clickRow("Checks", "'puck'");
        QCOMPARE(user.bench.selection().body(), "puck");
        QCOMPARE(user.find<ReportList>({}, &user.dock("Checks")).currentRow(), 3); // The finding, and not its check.
        VERIFY_NEAR(user.bench.cursor().time(), 390.0 / 47 / 60, 2.0 / 60);
        QTRY_VERIFY_WITH_TIMEOUT(pictured() > 200, 60'000);
        VERIFY_CONTAINS(user.listed("Checks", "SHOT_SPEED").title.toStdString(), "index.html:3");

        auto& list = user.find<QTreeWidget>("bodies", &user.raise("Bodies"));
        QTRY_COMPARE(list.topLevelItemCount(), 2);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.topLevelItem(1)).center());
        QCOMPARE(user.bench.selection().body(), "wall");
        QTRY_COMPARE(user.find<QTreeWidget>("facts").findItems("4 × 300", Qt::MatchContains, 1).size(), 1);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.topLevelItem(0)).center());
        user.click("plotBody");
        QTRY_VERIFY(std::ranges::count(user.bench.selection().plotted(), "puck.speed") == 1);

        user.type("SHOT_SPEED", "3");
        QVERIFY(findingsOf(user.settle(), "tunnelling").empty());
    }

    void aDriveIsTunedWhileItIsPlayedAndThenReplaysExactly() {
        Scratch scratch;
        const std::string scene = writeBrowserGame(
            scratch,
            "document.title = 'Played'\nconst SPEED = 1, START = 5\nconst ball = { x: 0, y: START }, keys = {}; let "
            "pace = 0, clicks = 0\n"
            "onkeydown = (e) => keys[e.code] = 1; onkeyup = (e) => keys[e.code] = 0; onclick = () => clicks++\n"
            "function update() { pace = SPEED; ball.x += keys.ArrowRight ? 1 + Math.random() : 0 }",
            "watch: {x: ball.x, y: ball.y, now: pace, clicked: clicks}\n");
        overwrite(scene, replaced(contentOf(scene), "seconds: 1\n", ""));
        User user;
        user.willAnswer({"Run It"});
        user.drop({scene});
        user.press(Qt::Key_F5);
        QTRY_VERIFY_WITH_TIMEOUT(!user.bench.outcome()->run.complete && user.bench.outcome()->run.end() > 0.2, 60'000);
        xdotool({"search", "--sync", "--name", "Played", "windowraise", "windowfocus", "mousemove", "--window", "%1",
                 "100", "100"});
        xdotool({"click", "1"});
        QTRY_COMPARE_WITH_TIMEOUT(lastOf(user, "clicked"), 1.0, 20'000);
        xdotool({"keydown", "Right"});
        QTRY_VERIFY_WITH_TIMEOUT(lastOf(user, "x") > 20, 20'000);
        xdotool({"keyup", "Right"});

        const auto firstOf = [&](const char* name) {
            return findSeries(user.bench.outcome()->run, name).channel->values[0];
        };
        user.type("SPEED", "2"); // The game reads it in every frame, so its past stays as it was.
        QTRY_COMPARE_WITH_TIMEOUT(lastOf(user, "now"), 2.0, 20'000);
        QCOMPARE(firstOf("now"), 1.0);
        const double present = user.bench.outcome()->run.end();
        user.type("START", "9"); // The game has copied it, so the drive is replayed.
        QTRY_VERIFY_WITH_TIMEOUT(lastOf(user, "y") == 9 && user.bench.outcome()->run.end() > present + 0.3, 30'000);
        QCOMPARE(firstOf("now"), 2.0);
        const double reached = lastOf(user, "x");
        QVERIFY(reached > 20);

        user.bench.runs().live()->finish();
        QTRY_COMPARE_WITH_TIMEOUT(user.bench.setup()->scene.driveName, "drive1", 20'000);
        QVERIFY(user.settle().run.complete);
        QCOMPARE(lastOf(user, "x"), reached);
        QCOMPARE(lastOf(user, "clicked"), 1.0);
        QVERIFY(!user.bench.document()->save());
        QCOMPARE(runPage(scene)["hash"].toString().toStdString(), hashOf(*user.settle().simulated));
    }
};

SHAKEDOWN_SUITE(BrowserWindowTest)

} // namespace shakedown::testing

#include "browser_window_test.moc"
