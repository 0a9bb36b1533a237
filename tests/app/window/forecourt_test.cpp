#include "panels/plots/lane_plot.h"
#include "panels/plots/plots_panel.h"
#include "panels/viewport/viewport_panel.h"
#include "tests/app/window/user.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

class ForecourtTest : public QObject {
    Q_OBJECT

    static ViewportPanel& settledView(const User& user) {
        auto& viewport = user.find<ViewportPanel>();
        std::ignore = QTest::qWaitFor([&] { return viewport.settled() && viewport.frame(); }, 60'000);
        return viewport;
    }
    static QPoint onScreen(const ViewportPanel& viewport, glm::vec3 point) {
        return viewport.frame().value().camera.project(point, viewport.size()).value().toPoint();
    }
    static QString pickedAt(const User& user, glm::vec3 point) {
        ViewportPanel& viewport = settledView(user);
        QTest::mouseClick(&viewport, Qt::LeftButton, {}, onScreen(viewport, point));
        return user.find<QLabel>("picked").text();
    }

private slots:
    void bothBugsAreNamedAndEachFixClearsItsOwn() {
        User user;
        user.drop({sourceFile("scenes/hose.yaml")});
        user.choosePreset("both-bugs");
        QVERIFY(metricOf(user.settle(), "mean_tip_height") < 0.1);
        const auto lists = [&](const char* start) { return !user.listed("Checks", start).title.isEmpty(); };
        QVERIFY(lists("The push on the nozzle"));
        QVERIFY(lists("When pushed along its links"));
        for (const char* fix : {"fix.direction", "fix.mass"}) {
            auto& box = user.find<QCheckBox>({}, &user.row(fix));
            QTest::keyClick(&box, Qt::Key_Space);
            user.settle();
            QCOMPARE(lists("When pushed along its links"), fix == std::string("fix.direction"));
            QVERIFY(!lists("The push on the nozzle"));
        }
        QVERIFY(metricOf(user.settle(), "mean_tip_height") > 2);
    }

    void aClickPicksAThingAndAnotherPlotsIt() {
        User user;
        user.drop({sourceFile("scenes/hose.yaml")});
        const Drawing drawing = settledView(user).frame().value().drawing;
        QCOMPARE(pickedAt(user, std::ranges::find(drawing.strokes, "link 4", &Strokes::id)->lines.front().to),
                 "Link 4 of the hose");
        QCOMPARE(pickedAt(user, {3.3F, 0.5F, -0.2F}), "The car");
        user.click("dropPicked");
        QCOMPARE(pickedAt(user, {-0.5F, 0.4F, 0.28F}), "The pump");

        user.bench.cursor().seek(6);
        auto& values = user.find<QTreeWidget>({}, &settledView(user));
        QTreeWidgetItem* gallons = values.findItems("gallons", Qt::MatchExactly).at(0);
        QCOMPARE(gallons->text(1), "1 gal");
        QTest::mouseClick(values.viewport(), Qt::LeftButton, {}, values.visualItemRect(gallons).center());
        COMPARE_TEXT(user.bench.selection().plotted().back(), "gallons");
        user.click("plotPicked");
        QCOMPARE(std::ranges::count(user.bench.selection().plotted(), "spilt.dollars"), 1);
    }

    void pickingWorksOnEverySource() {
        User user;
        user.drop({sourceFile("scenes/hill.yaml")});
        QCOMPARE(pickedAt(user, settledView(user).frame().value().drawing.subject.position + glm::vec3(0, 1.25F, 0)),
                 "Your cart");
        Scratch scratch;
        user.drop({scratch.write("ball.csv", "t,x,y,z\n0,0,1,0\n1,5,2,9\n2,9,1,3\n")});
        QCOMPARE(pickedAt(user, settledView(user).frame().value().drawing.subject.position), "position");
    }

    void inPlayTheNozzleIsDraggedSeatedAndLetGo() {
        User user;
        user.drop({sourceFile("scenes/hose.yaml")});
        ViewportPanel& viewport = settledView(user);
        const auto live = [&](const char* channel) {
            return findSeries(user.bench.outcome()->run, channel).at(user.bench.cursor().time());
        };
        const auto carryTo = [&](glm::vec3 place) {
            QTest::mousePress(&viewport, Qt::LeftButton, {}, onScreen(viewport, place));
            QTRY_VERIFY(live("state") == 1 &&
                        std::hypot(live("grip.x") - place.x, live("grip.height") - place.y) < 0.05);
            QTest::mouseRelease(&viewport, Qt::LeftButton, {}, onScreen(viewport, place));
        };
        user.click("Drive");
        QTRY_COMPARE(live("state"), 0.0);
        VERIFY_CONTAINS(user.banner("status").toStdString(), "Hold the mouse down");
        carryTo({1, 2, 0});
        QTRY_COMPARE(live("state"), 2.0);
        carryTo({2.1F, 1, 0});
        QTRY_COMPARE(live("state"), 0.0);
        const double until = user.bench.cursor().time();
        const double spilt = live("spilt.dollars");
        user.press(Qt::Key_Escape);
        QTRY_VERIFY(!user.bench.runs().live());
        QVERIFY(spilt > 0);
        QVERIFY(findSeries(user.settle().run, "spilt.dollars").at(until) == spilt);
    }
};

SHAKEDOWN_SUITE(ForecourtTest)

} // namespace shakedown::testing

#include "forecourt_test.moc"
