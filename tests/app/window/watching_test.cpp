#include "panels/channels/channels_panel.h"
#include "panels/plots/curve_painter.h"
#include "panels/plots/lane_plot.h"
#include "panels/timeline/timeline_track.h"
#include "panels/viewport/viewport_panel.h"
#include "tests/app/window/user.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <tuple>

namespace shakedown::testing {

class WatchingTest : public QObject {
    Q_OBJECT

    static LanePlot& plotsOf(const User& user) { return user.find<LanePlot>({}, &user.dock("Plots")); }

    static void dropChannel(LanePlot& plot, const char* name, QPoint at) {
        QMimeData data;
        data.setData(channelMimeType, name);
        QDragEnterEvent enter(at, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent release(at, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&plot, &enter);
        QApplication::sendEvent(&plot, &release);
        QCoreApplication::processEvents();
    }

private slots:
    void theTimelineAnswersToKeysAndTheMouse() {
        User user;
        user.drop({sourceFile("scenes/hill.yaml")});
        TimeCursor& cursor = user.bench.cursor();
        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Right, Qt::Key_Left})
            user.press(key);
        QCOMPARE(cursor.time(), 2 / 120.0);
        user.press(Qt::Key_N);
        QCOMPARE(cursor.time(), std::get<double>(user.settle().run.records.back().rows.front().front()));

        auto& track = user.find<TimelineTrack>();
        QTest::mouseClick(&track, Qt::LeftButton, {}, {qRound(track.xOf(60)), 15});
        VERIFY_NEAR(cursor.time(), 60, 0.1);
        QCOMPARE(plotsOf(user).markers().front().position, cursor.time());
        user.press(Qt::Key_I);
        user.press(Qt::Key_Right, Qt::ShiftModifier);
        user.press(Qt::Key_O);
        user.press(Qt::Key_Plus);
        QCOMPARE(cursor.speed(), 2.0);
        int wraps = 0;
        bool stayedInside = true;
        connect(&cursor, &TimeCursor::moved, &track, [&, last = cursor.time()]() mutable {
            wraps += std::exchange(last, cursor.time()) > cursor.time() ? 1 : 0;
            stayedInside &= cursor.loop().contains(cursor.time());
        });
        user.press(Qt::Key_Space);
        QTRY_VERIFY(wraps >= 2);
        user.press(Qt::Key_Space);
        QVERIFY(stayedInside);
        VERIFY_NEAR(cursor.loop().width(), 1, 1e-9);
    }

    void aPinnedRunIsADashedCurveAGhostAndAColumn() {
        User user;
        user.drop({sourceFile("scenes/hill.yaml")});
        user.click("Pin");
        user.type("cart.drag", "0.008");
        user.settle();
        const std::vector<Curve>& curves = plotsOf(user).lanes().front().curves;
        QVERIFY(curves.size() == 4);
        QVERIFY(curves[0].reference == 1);
        QVERIFY(curves[2].reference == 0);
        QVERIFY(curves[0].channel.values[1200] > curves[2].channel.values[1200]);
        QCOMPARE(penOf(Qt::red, curves[0].reference).style(), Qt::CustomDashLine);
        const QTreeWidgetItem* metric =
            dynamic_cast<QTreeWidget&>(user.dock("Metrics")).findItems("finish_time", Qt::MatchExactly).at(0);
        COMPARE_TEXT(metric->text(2).toStdString(), quantityText(metricOf(shippedHill(), "finish_time"), "s"));
        QVERIFY(metric->text(1) != metric->text(2));
        auto& viewport = user.find<ViewportPanel>();
        QTRY_VERIFY_WITH_TIMEOUT(viewport.settled(), 60'000);
        QCOMPARE(std::ranges::count(viewport.frame().value().drawing.shapes, Shape::Finish::Ghost, &Shape::finish), 1);
    }

    void aDriveIsRecordedAndReplayedUnderNewConstants() {
        Scratch scratch;
        User user;
        const std::string scene = scratch.copyHill();
        user.drop({scene});
        user.click("Drive");
        const auto live = [&](const char* channel) {
            return findSeries(user.bench.outcome()->run, channel).at(user.bench.cursor().time());
        };
        QTRY_VERIFY(!user.bench.outcome()->run.complete);
        QVERIFY(user.listed("Checks", "no_stall_bands").glyph == Glyph::Pending);
        for (const auto& [key, channel, value] :
             {std::tuple(Qt::Key_Left, "steer", -1.0), std::tuple(Qt::Key_Space, "brake", 1.0)}) {
            QTest::keyPress(user.window.windowHandle(), key);
            QTRY_COMPARE(live(channel), value);
            QTest::keyRelease(user.window.windowHandle(), key);
            QTRY_COMPARE(live(channel), 0.0);
        }
        const Table driven = user.bench.outcome()->run.tables.front();
        user.press(Qt::Key_Escape);
        QTRY_VERIFY(!user.bench.runs().live());

        const auto replays = [&](const std::string& name) {
            const Column& before = driven.find(name)->values;
            const Column now = findSeries(user.settle().run, name).channel->values;
            for (std::size_t frame = 0; frame < before.size(); ++frame)
                if (before[frame] != now[frame])
                    return false;
            return true;
        };
        QVERIFY(replays("speed"));
        QVERIFY(replays("offset"));
        QVERIFY(metricOf(user.settle(), "finish_time") < 150); // The scripted driver takes over where the drive ends.
        user.type("cart.brake", "5");
        QVERIFY(replays("steer"));
        QVERIFY(replays("brake"));
        QVERIFY(!replays("speed"));
        user.click("Save");
        COMPARE_TEXT(runShakedown({"run", scene, "--json"}).json()["hash"].toString().toStdString(),
                     user.settle().run.hash);
        user.click("Back to the Scripted Driver");
        QVERIFY(!replays("steer"));
    }

    void channelsAreDroppedInAndZoomTogether() {
        User user;
        user.drop({sourceFile("scenes/hill.yaml")});
        LanePlot& plot = plotsOf(user);
        dropChannel(plot, "kmh", {200, 50});
        dropChannel(plot, "gauge", {200, plot.height() - 5});
        QCOMPARE(plot.lanes().size(), 3U);
        COMPARE_TEXT(plot.lanes().front().curves.back().channel.info.name, "kmh");
        QWheelEvent wheel({200, 50}, {}, {}, {0, 600}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&plot, &wheel);
        QVERIFY(plot.view().width() < 50);
        for (const QCPAxisRect* lane : plot.axisRects())
            QCOMPARE(lane->axis(QCPAxis::atBottom)->range().size(), plot.view().width());
    }

    void docksAndPlotsAreRemembered() {
        {
            User user;
            user.drop({sourceFile("scenes/hill.yaml")});
            user.find<QDockWidget>("Profile").setFloating(true);
            user.window.addDockWidget(Qt::TopDockWidgetArea, &user.find<QDockWidget>("Checks"));
            dropChannel(plotsOf(user), "gauge", {200, 50});
            QVERIFY(user.window.close());
        }
        User user(true);
        user.drop({sourceFile("scenes/hill.yaml")});
        QVERIFY(user.find<QDockWidget>("Profile").isFloating());
        QCOMPARE(user.window.dockWidgetArea(&user.find<QDockWidget>("Checks")), Qt::TopDockWidgetArea);
        QCOMPARE(plotsOf(user).lanes().front().curves.size(), 3U);
        user.find<QAction>("Reset the Layout").trigger();
        QVERIFY(!user.find<QDockWidget>("Profile").isFloating());
    }

    void theWindowClosesInTheMiddleOfAFrame() {
        for (const int framesBefore : {0, 1, 2}) {
            int shown = 0;
            User user;
            user.drop({sourceFile("scenes/hill.yaml")});
            auto& viewport = user.find<ViewportPanel>();
            connect(&viewport, &ViewportPanel::frameShown, &viewport, [&] { ++shown; });
            user.bench.cursor().setRunning(true);
            QTRY_VERIFY_WITH_TIMEOUT(shown >= framesBefore, 60'000);
            user.bench.cursor().seek(1); // So a picture is still to come as the window closes.
            QVERIFY(!viewport.settled());
        }
    }

    void theTablesOpenOnOneWithRows() {
        User user;
        user.drop({sourceFile("scenes/hill.yaml")});
        QVERIFY(user.find<QTreeView>({}, &user.raise("Tables")).model()->rowCount() > 0);
    }

    void aPausedWindowDrawsNothing() {
        User user;
        user.drop({sourceFile("scenes/hill.yaml")});
        auto& viewport = user.find<ViewportPanel>();
        QTRY_VERIFY_WITH_TIMEOUT(viewport.settled(), 60'000);
        int drawn = 0;
        connect(&viewport, &ViewportPanel::frameShown, &viewport, [&] { ++drawn; });
        connect(&plotsOf(user), &QCustomPlot::afterReplot, &viewport, [&] { ++drawn; });
        QTest::qWait(600);
        QCOMPARE(drawn, 0);
    }
};

SHAKEDOWN_SUITE(WatchingTest)

} // namespace shakedown::testing

#include "watching_test.moc"
