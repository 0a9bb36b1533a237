#include "panels/map/map_canvas.h"
#include "panels/viewport/viewport_panel.h"
#include "tests/app/window/user.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace shakedown::testing {

class LaunchTest : public QObject {
    Q_OBJECT

    static std::string lowWalledYard(Scratch& scratch, int places) {
        Yard yard;
        yard.floor("asphalt", {-20, -20}, {20, 20});
        yard.ring("lawn", 40, 300);
        yard.walls(0, 1);
        scratch.write("yard.obj", yard.obj());
        return scratch.write(
            "yard.yaml",
            "mesh: yard.obj\nstart: [0, 0, 0]\nroles: {outside: lawn}\nvalues: {launch.drops: 2, launch.places: " +
                std::to_string(places) + "}\n");
    }

    static void clickOn(MapCanvas& canvas, glm::vec3 place) {
        QTest::mouseClick(&canvas, Qt::LeftButton, {}, canvas.view().pixelOf(place).toPoint());
    }

private slots:
    void launchWatchARedOneSealAndLaunchAgain() {
        Scratch scratch;
        User user;
        user.drop({lowWalledYard(scratch, 2)});
        const auto count = [&](const char* name) { return user.find<QLabel>(name).text(); };
        user.click("Launch");
        QTRY_VERIFY_WITH_TIMEOUT(user.find<QLabel>("launchStatus").text().startsWith("284 launches and 2 drops"),
                                 60'000);
        QVERIFY(count("escaped as drawn").toInt() > 5);
        QVERIFY(count("escaped sealed") == "–");

        user.clickRow("Launches", QString::number(user.bench.launches().entry(false).tally->exits.size()) + " exit");
        QCOMPARE(user.bench.replayed(), 0);

        auto& canvas = user.find<MapCanvas>("map");
        QTest::mouseClick(&user.find<QCheckBox>("contained"), Qt::LeftButton, {}, {6, 8});
        QVERIFY(std::ranges::count(canvas.traces().groups, "Contained", &Traces::Group::label) == 0);
        const auto tally = user.bench.launches().entry(false).tally;
        clickOn(canvas, tally->exits.front().at);
        const auto watched = tally->find(user.bench.replayed());
        QVERIFY(watched);
        QVERIFY(watched->ending == launches::Ending::Escaped);
        QVERIFY(!user.bench.document()->hasUnsavedEdits());
        VERIFY_CONTAINS(findingsOf(user.settle(), "launch").front().message, watched->hashText());
        QTRY_VERIFY(user.bench.cursor().time() > 0.1);
        user.bench.cursor().setRunning(false);
        user.bench.cursor().seek(watched->escape.time);
        auto& viewport = user.find<ViewportPanel>();
        QTRY_VERIFY_WITH_TIMEOUT(viewport.settled() && viewport.frame(), 60'000);
        QVERIFY(glm::distance(viewport.frame()->camera.target, watched->escape.at) < 8);

        user.willAnswer({QString::fromStdString(scratch.path("sealed.glb"))});
        user.click("Seal…");
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(QString::fromStdString(scratch.path("sealed.net.json"))), 120'000);
        QCOMPARE(count("escaped sealed"), "0");
        QCOMPARE(
            runShakedown({"audit", scratch.path("yard.yaml"), "--launches", "--seal", scratch.path("typed.glb")}).code,
            0);
        QVERIFY(contentOf(scratch.path("typed.glb")) == contentOf(scratch.path("sealed.glb")));
        QTRY_VERIFY(checkOf(user.settle(), "sealed_file").passed);
        QVERIFY(findingsOf(user.settle(), "launch").front().severity != Severity::Failure);
        user.click("Launch");
        QTRY_VERIFY_WITH_TIMEOUT(!user.bench.launches().busy() && count("escaped sealed") == "0", 60'000);
        QVERIFY(count("escaped as drawn").toInt() > 5);
        QTest::keyClick(&user.find<QComboBox>("maps"), Qt::Key_Down);
        auto& before = user.find<MapCanvas>("mapBefore");
        QVERIFY(before.isVisible());
        QVERIFY(before.traces().groups.back().label == "Escaped");

        std::ignore = user.raise("Tunables");
        user.type("car.mass", "900");
        QTRY_VERIFY(user.find<QLabel>("launchStatus").text().contains("has changed"));
    }

    void cancelKeepsWhatHasBeenDone() {
        Scratch scratch;
        User user;
        user.drop({lowWalledYard(scratch, 2000)});
        user.click("Launch");
        QTRY_VERIFY_WITH_TIMEOUT(user.find<QLabel>("launchStatus").text().contains(" left"), 60'000);
        QVERIFY(!user.find<MapCanvas>("map").traces().groups.empty());
        QTest::mouseClick(&user.find<QPushButton>("launch"), Qt::LeftButton);
        QTRY_VERIFY(user.find<QLabel>("launchStatus").text().startsWith("Cancelled after"));
    }

    void aLapIsClickedAndTheCarIsDrivenByKeyboard() {
        Scratch scratch;
        User user;
        user.drop({lowWalledYard(scratch, 2)});
        QVERIFY(std::isnan(metricOf(user.settle(), "lap_length")));
        QTest::mouseClick(&user.find<QPushButton>("setLap"), Qt::LeftButton);
        for (const glm::vec3& point : {glm::vec3(-13, 0, -9), {13, 0, -9}, {13, 0, 13}, {-13, 0, 13}}) {
            clickOn(user.find<MapCanvas>("map"), point);
            user.settle();
        }
        QVERIFY(metricOf(user.settle(), "lap_length") > 50);

        user.click("Drive");
        const auto live = [&](const char* channel) {
            return findSeries(user.bench.outcome()->run, channel).at(user.bench.cursor().time());
        };
        QTRY_VERIFY(!user.bench.outcome()->run.complete);
        QTest::keyPress(user.window.windowHandle(), Qt::Key_Up);
        QTRY_VERIFY(live("throttle") == 1 && live("speed") > 15);
        QTest::keyRelease(user.window.windowHandle(), Qt::Key_Up);
        const double time = user.bench.cursor().time();
        const double driven = live("x");
        user.press(Qt::Key_Escape);
        QTRY_VERIFY(!user.bench.runs().live());
        QCOMPARE(findSeries(user.settle().run, "x").at(time), driven);
    }
};

SHAKEDOWN_SUITE(LaunchTest)

} // namespace shakedown::testing

#include "launch_test.moc"
