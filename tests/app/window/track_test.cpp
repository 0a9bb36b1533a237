#include "core/run/map.h"
#include "panels/map/map_canvas.h"
#include "panels/map/map_picture.h"
#include "panels/viewport/viewport_panel.h"
#include "tests/app/window/user.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>

namespace shakedown::testing {

class TrackTest : public QObject {
    Q_OBJECT

    static std::string yardWithGap(double gap) {
        Yard yard;
        yard.floor("asphalt", {-20, -20}, {20, 20});
        yard.ring("lawn", 40, 70);
        yard.walls(gap);
        return yard.obj();
    }

    static void clickMap(User& user, glm::vec3 place, Qt::MouseButton button = Qt::LeftButton) {
        auto& canvas = user.find<MapCanvas>("map");
        QTest::mouseClick(&canvas, button, {}, canvas.view().pixelOf(place).toPoint());
        user.settle();
    }

    static void typeInto(User& user, const char* name, const char* text) {
        auto& field = user.find<QLineEdit>(name, &user.raise("Roles"));
        field.selectAll();
        QTest::keyClicks(&field, text);
        QTest::keyClick(&field, Qt::Key_Return);
        user.settle();
    }

    static QAction* actionIn(const QMenu& menu, const QString& text) {
        for (QAction* action : menu.actions())
            if (action->text() == text)
                return action;
        qFatal("the menu has no '%s'", qPrintable(text));
    }

private slots:
    void theStartsBadgeAndAFindingsLeaveEachOtherInSight() {
        const auto pixelsIn = [](const Map& map, QColor colour) {
            const QImage image = pictureOf(map, {.size = {300, 300}, .layer = std::nullopt}, 1, {}, false);
            int count = 0;
            for (int y = 100; y < 200; ++y)
                for (int x = 100; x < 200; ++x)
                    count += image.pixelColor(x, y) == colour ? 1 : 0;
            return count;
        };
        const Map bare{.backdrop = std::make_shared<const TriangleMesh>()};
        Map started = bare;
        Map marked = bare;
        Map both = bare;
        started.start = both.start = glm::vec3(0);
        marked.marks = both.marks = {{.spot = Spot{.at = {6, 0, 4}, .label = "1"}}};
        for (const auto& [alone, colour] : {std::pair(&started, QColor(0x14171c)), {&marked, QColor(0xd92d24)}}) {
            QVERIFY(pixelsIn(*alone, colour) > 100);
            QVERIFY(pixelsIn(bare, colour) == 0);
            VERIFY_NEAR(pixelsIn(both, colour), pixelsIn(*alone, colour), 20);
        }
    }

    void dropClickNameFlyAndSeal() {
        Scratch scratch;
        User user;
        user.drop({scratch.write("yard.obj", yardWithGap(3))});
        VERIFY_CONTAINS(user.banner("status").toStdString(), "Click the map");
        clickMap(user, {-5, 0, 5});
        QVERIFY(user.banner("status").isEmpty());
        QVERIFY(user.listed("Checks", "Leak 1").title.contains("an open edge"));

        clickMap(user, {28, 0, 10}, Qt::RightButton);
        auto& menu = user.find<QMenu>("trackMenu");
        actionIn(*actionIn(menu, "lawn is")->menu(), "outside")->trigger();
        menu.close();
        user.settle();
        QVERIFY(user.listed("Checks", "Leak 1").title.contains("3.0 m wide"));

        clickMap(user, {20, 0, 0});
        auto& viewport = user.find<ViewportPanel>();
        QTRY_VERIFY_WITH_TIMEOUT(viewport.settled() && viewport.frame(), 60'000);
        QVERIFY(glm::distance(viewport.frame()->camera.target, glm::vec3(20, 0, 0)) < 0.1);
        QVERIFY(viewport.frame()->layers.contains("Route"));
        QVERIFY(viewport.frame()->layers.contains("Reach"));

        user.willAnswer({QString::fromStdString(scratch.path("sealed.glb"))});
        user.click("Seal…");
        QTRY_VERIFY(QFile::exists(QString::fromStdString(scratch.path("sealed.net.json"))));
        QCOMPARE(metricOf(user.settle(), "leaks"), 0.0);
        auto& maps = user.find<QComboBox>("maps");
        QCOMPARE(maps.currentText(), "Sealed");
        QTest::keyClick(&maps, Qt::Key_Up);
        QCOMPARE(user.bench.map()->marks.size(), 1U);

        user.willAnswer({QString::fromStdString(scratch.path("scenes/yard.yaml"))});
        user.press(Qt::Key_S, Qt::ControlModifier);
        QTRY_VERIFY(user.hasAnswered() && !user.bench.document()->hasUnsavedEdits());
        VERIFY_CONTAINS(contentOf(scratch.path("scenes/yard.yaml")), "^lawn$");
        QCOMPARE(runShakedown({"check", scratch.path("scenes/yard.yaml"), "--set", "seal.apply=false"}).code, 1);
    }

    void aLeakUnderTheGrassShowsThroughIt() {
        Scratch scratch;
        Yard yard;
        yard.floor("asphalt", {-20, -20}, {20, 20});
        yard.floor("grass", {-300, -300}, {300, 300}, 3);
        User user;
        user.drop({scratch.write("yard.obj", yard.obj())});
        typeInto(user, "track.start", "0, 0, 0");
        auto& viewport = user.find<ViewportPanel>();
        const auto pixelsOf = [&](QColor colour) {
            const QImage image = viewport.grab().toImage();
            int count = 0;
            for (int y = 0; y < image.height(); ++y)
                for (int x = 0; x < image.width(); ++x)
                    count += image.pixelColor(x, y) == colour ? 1 : 0;
            return count;
        };
        QCOMPARE(pixelsOf(QColor(0xffe14d)), 0);
        user.clickRow("Checks", "Leak 1");
        QTRY_VERIFY_WITH_TIMEOUT(pixelsOf(QColor(0xffe14d)) > 60, 60'000);  // The route.
        QTRY_VERIFY_WITH_TIMEOUT(pixelsOf(QColor(0xff3b30)) > 200, 60'000); // The edge.
    }

    void aRuleAPatternOrAnExportRedrawsIt() {
        Scratch scratch;
        User user;
        const std::string mesh = scratch.write("yard.obj", yardWithGap(3));
        user.drop({mesh});
        typeInto(user, "track.start", "0, 9, 0");
        VERIFY_CONTAINS(user.banner("status").toStdString(), "in the air");
        typeInto(user, "track.start", "0, 0, 0");
        typeInto(user, "track.outside", "lwan");
        VERIFY_CONTAINS(user.banner("message").toStdString(), "did you mean 'lawn'");
        typeInto(user, "track.outside", "lawn");
        QCOMPARE(user.bench.map()->marks.size(), 1U);
        std::ignore = user.raise("Tunables");
        user.type("reach.car_width", "3.2");
        user.settle();
        QVERIFY(user.bench.map()->marks.empty());
        overwrite(mesh, yardWithGap(6) + "f 1 2");
        QTRY_VERIFY(user.banner("status").contains("last good"));
        overwrite(mesh, yardWithGap(6));
        QTRY_VERIFY(user.listed("Checks", "Leak 1").title.contains("6.0 m wide"));
    }

    void theMapReadsEachLevelOfTheBridge() {
        User user;
        user.drop({sourceFile("scenes/circuit.yaml")});
        auto& canvas = user.find<MapCanvas>("map");
        const auto heightAtTheCrossing = [&] {
            return readMap(*user.bench.map(), canvas.view(), canvas.view().pixelOf({20, 0, 49})).position.y;
        };
        const float over = heightAtTheCrossing();
        QTest::keyClick(&user.find<QComboBox>("mapLevels"), Qt::Key_Down);
        VERIFY_NEAR(over - heightAtTheCrossing(), 9, 0.1);
        QMouseEvent hover(QEvent::MouseMove, canvas.view().pixelOf(*user.bench.map()->start + glm::vec3(40, 0, 0)),
                          QPointF(), Qt::NoButton, Qt::NoButton, Qt::NoModifier);
        QCoreApplication::sendEvent(&canvas, &hover);
        VERIFY_CONTAINS(user.find<QLabel>("underPointer").text().toStdString(), "Road  ·  track / asphalt (road)");
    }
};

SHAKEDOWN_SUITE(TrackTest)

} // namespace shakedown::testing

#include "track_test.moc"
