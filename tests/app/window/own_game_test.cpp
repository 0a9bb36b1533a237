#include "panels/plots/lane_plot.h"
#include "panels/plots/plots_panel.h"
#include "panels/viewport/viewport_panel.h"
#include "runner/protocol/browser.h"
#include "tests/app/window/user.h"
#include "tests/support/suite.h"
#include "tests/support/web.h"
#include "workbench/known_files.h"

#include <QWebSocket>

namespace shakedown::testing {

/// The user's own game in the window: run here, and linked from real Chromium.
class OwnGameTest : public QObject {
    Q_OBJECT

    static bool plots(const User& user, const std::string& channel) {
        return user.bench.hasFrames() && std::ranges::count(user.bench.selection().plotted(), channel) > 0 &&
               findSeries(user.bench.outcome()->run, channel);
    }
    static double speedIn(game::Browser& page) {
        return QByteArray::fromStdString(page.evaluate("Number(document.getElementById('speed')?.textContent)"))
            .toDouble();
    }

private slots:
    void aPrivateConstantBendsTheCurvesAndIsSavedAlone() {
        Scratch scratch;
        const std::string example = copyWeb(scratch) + "/example";
        const std::string driver = contentOf(example + "/src/driver.ts");
        User user;
        user.willAnswer({"Run It"});
        user.drop({example + "/soapbox.yaml"});
        VERIFY_CONTAINS(user.asked(), "Run this scene's code?");
        const double before = user.settle().run.end();
        user.press(Qt::Key_P);
        user.dragSlider("PLANNED_LOCK", 0.3);
        QVERIFY(user.settle().run.end() > before + 1);
        QCOMPARE(user.bench.runs().pins().size(), 1);
        QVERIFY(plots(user, "speed"));
        COMPARE_TEXT(contentOf(example + "/src/driver.ts"), driver);
        user.press(Qt::Key_S, Qt::ControlModifier);
        COMPARE_TEXT(contentOf(example + "/src/driver.ts"), replaced(driver, "LOCK = 0.8", "LOCK = 0.3"));

        user.press(Qt::Key_W, Qt::ControlModifier);
        user.drop({example + "/soapbox.yaml"}); // A second question would fail the test.
        QVERIFY(user.bench.hasFrames());
    }

    void recentFilesDoNotHoldTheWindowOpen() {
        Scratch scratch;
        QSettings().clear();
        for (const char* name : {"a.yaml", "b.yaml", "c.yaml", "d.yaml", "e.yaml"})
            noteRecentFile(QString::fromStdString(scratch.write(name, "")));
        const User user(true);
        QVERIFY(user.window.minimumSizeHint().height() < 400);
    }

    void noCodeRunsUntilItIsAllowed() {
        Scratch scratch;
        User user;
        user.willAnswer({"Cancel"});
        user.drop({scratch.write("scene.yaml", "game: {command: [touch, ran]}\n")});
        QVERIFY(user.hasAnswered());
        QVERIFY(!user.bench.document());

        user.drop({scratch.write("scene.yaml", "simulation: hill\nseconds: 1\n")});
        scratch.write("scene.yaml", "game: {command: [touch, ran]}\n");
        QTRY_VERIFY(user.bench.document()->diskProblem());
        QVERIFY(!std::filesystem::exists(scratch.path("ran")));
    }

    void itReloadsWithItsImportsAndOutlivesAnException() {
        Scratch scratch;
        scratch.write("rate.ts", "export const rate = () => 1\n");
        User user;
        user.willAnswer({"Run It"});
        user.drop({writeGame(scratch, "game.ts",
                             "import { rate } from './rate'\nexport const inputs = { gas: { keys: ['W'] } }\n"
                             "export const create = () => ({ step: (dt, { gas }) => ({ v: rate() + gas }) })\n")});
        const auto value = [&] { return findSeries(user.bench.outcome()->run, "v").at(0.1); };
        QCOMPARE(value(), 1.0);
        scratch.write("rate.ts", "export const rate = () => (\n");
        QTRY_VERIFY(user.bench.document()->diskProblem());
        VERIFY_CONTAINS(user.bench.document()->diskProblem().value().text(), "rate.ts:2: ");
        QCOMPARE(value(), 1.0);
        scratch.write("rate.ts", "export const rate = () => 20\n");
        QTRY_VERIFY(user.bench.hasFrames() && value() == 20);

        user.press(Qt::Key_F5);
        QTRY_VERIFY(user.bench.runs().live());
        QTest::keyPress(user.window.windowHandle(), Qt::Key_W);
        const auto latest = [&] {
            return findSeries(user.bench.outcome()->run, "v").at(user.bench.outcome()->run.end());
        };
        QTRY_VERIFY(user.bench.hasFrames() && latest() == 21);
        QTest::keyRelease(user.window.windowHandle(), Qt::Key_W);
        user.press(Qt::Key_Escape);
        QTRY_COMPARE(user.bench.setup()->scene.drive.tracks.size(), 1);
    }

    void thePlotsOpenWhenFramesFollowAProfile() {
        Scratch scratch;
        const std::string port = std::to_string(freePort());
        const std::string scene = writeGame(
            scratch, "game.js", "export const create = () => ({ step: () => ({ v: 1 }) })", "port: " + port + "\n");
        for (const bool isSecondTime : {false, true}) {
            User user(isSecondTime);
            user.willAnswer(isSecondTime ? QStringList() : QStringList("Run It"));
            user.drop({scene});
            user.press(Qt::Key_F6);
            QTRY_VERIFY(user.bench.links().port() > 0);
            QWebSocket game;
            game.open(QString::fromStdString("ws://127.0.0.1:" + port));
            QTRY_COMPARE(game.state(), QAbstractSocket::ConnectedState);
            const auto send = [&](QString line) { game.sendTextMessage(line.replace('`', '"') + "\n"); };
            send("{`type`:`hello`,`protocol`:1,`name`:`g`}");
            send("{`type`:`profile`,`name`:`road`,`spacing`:1,`channels`:[{`name`:`height`,`values`:[3,2,1]}]}");
            QTRY_VERIFY(user.bench.hasOnlyProfiles());
            QVERIFY(user.find<QDockWidget>("Channels").isHidden());

            send("{`type`:`channels`,`names`:[`v`]}\n[0,1]\n[0.1,2]");
            QTRY_VERIFY(user.bench.hasFrames());
            QTRY_VERIFY(user.find<PlotsPanel>().isVisible());
            QVERIFY(!user.find<QDockWidget>("Channels").isHidden());
            QCOMPARE(user.find<QDockWidget>("Marks").isHidden(), isSecondTime); // The user's own layout comes back.
            user.find<QDockWidget>("Marks").hide();
            user.press(Qt::Key_W, Qt::ControlModifier);
        }
    }

    void aSliderReachesChromiumAndThenTheProductionBuild() {
        Scratch scratch;
        const std::string example = copyWeb(scratch) + "/example";
        const std::string port = std::to_string(freePort());
        overwrite(example + "/soapbox.yaml", contentOf(example + "/soapbox.yaml") + "port: " + port + "\n");
        const std::string prelude = "globalThis.__shakedown = { url: 'ws://127.0.0.1:" + port + "' }";
        User user;
        user.willAnswer({"Run It"});
        user.drop({example + "/soapbox.yaml"});
        QCOMPARE(user.bench.links().port(), 0);
        user.press(Qt::Key_F6);
        QTRY_VERIFY(user.bench.links().port() > 0);
        {
            const Vite vite(example);
            game::Browser page(vite.url(), prelude + "; devicePixelRatio = 0.2", {});
            QTRY_VERIFY_WITH_TIMEOUT(plots(user, "speed") && user.bench.outcome()->run.live, 90'000);
            auto& runs = user.find<QListWidget>("runs", &user.raise("Link"));
            QTRY_VERIFY(runs.count() > 0 && runs.item(0)->text().contains("soapbox, from http://127.0.0.1"));
            QTRY_VERIFY_WITH_TIMEOUT(speedIn(page) > 30, 60'000);

            user.dragSlider("cart.drag", 0.02);
            user.type("cart.rolling", "20");
            QTRY_VERIFY_WITH_TIMEOUT(speedIn(page) == 0, 60'000);
            QTRY_VERIFY(std::ranges::count(user.bench.outcome()->run.records, "edit", &Records::name) == 1);

            user.bench.cursor().seek(user.bench.cursor().whole().high);
            QTRY_COMPARE(user.find<QLabel>("live").text(), "● Live");
            user.find<ViewportPanel>().setFocus();
            user.press(Qt::Key_Space);
            QVERIFY(!user.bench.cursor().running());
            QVERIFY(user.bench.cursor().time() > 1);
            QCOMPARE(user.find<QLabel>("live").text(), "End for live");
            user.bench.cursor().seek(0.5);
            const double recorded = user.bench.outcome()->run.end();
            QTRY_VERIFY_WITH_TIMEOUT(user.bench.outcome()->run.end() > recorded + 0.5, 30'000);
            QCOMPARE(user.bench.cursor().time(), 0.5);

            user.click("Pause");
            const std::size_t answered = user.bench.links().current()->status.done;
            user.click("Step"); // Its answer comes after every frame that was still on its way.
            QTRY_VERIFY_WITH_TIMEOUT(user.bench.links().current()->status.done > answered, 30'000);
            const std::size_t frames = user.bench.links().current()->status.frames;
            user.click("Step");
            QTRY_COMPARE(user.bench.links().current()->status.frames, frames + 1);

            const int run = user.bench.links().current()->number;
            page.evaluate("location.reload()");
            QTRY_VERIFY_WITH_TIMEOUT(
                user.bench.links().current()->number > run && user.bench.links().current()->status.time > 8, 90'000);
            QTRY_VERIFY(user.bench.cursor().time() > 7);
            QCOMPARE(speedIn(page), 0.0); // The unsaved values were given to it again.
            QVERIFY(user.bench.links().entries().at(user.bench.links().entries().size() - 2).status.frames > frames);
        }
        user.willAnswer({"Export Anyway"});
        user.press(Qt::Key_E, Qt::ControlModifier);
        QTRY_VERIFY(contentOf(example + "/src/tuning.ts").find("rolling: 20,") != std::string::npos);
        QCOMPARE(runProgram(sourceFile("web/node_modules/.bin/vite"), {"build"}, {}, example).code, 0);
        for (const auto& asset : std::filesystem::directory_iterator(example + "/dist/assets"))
            QVERIFY(contentOf(asset.path()).find("WebSocket") == std::string::npos);

        const Vite built(example, "preview");
        const std::size_t links = user.bench.links().entries().size();
        game::Browser page(built.url(), prelude + "; devicePixelRatio = 0.2", {});
        QTRY_VERIFY_WITH_TIMEOUT(
            page.evaluate("parseFloat(document.getElementById('time')?.textContent.slice(2)) > 6") == "true", 90'000);
        QCOMPARE(speedIn(page), 0.0); // As shipped, it would be over 30.
        QCOMPARE(user.bench.links().entries().size(), links);
    }
};

SHAKEDOWN_SUITE(OwnGameTest)

} // namespace shakedown::testing

#include "own_game_test.moc"
