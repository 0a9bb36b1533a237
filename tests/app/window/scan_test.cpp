#include "panels/map/map_canvas.h"
#include "panels/plots/lane_plot.h"
#include "panels/viewport/overlay.h"
#include "panels/viewport/viewport_panel.h"
#include "tests/app/window/user.h"
#include "tests/support/fixtures.h"
#include "tests/support/scans.h"
#include "tests/support/suite.h"

#include <QComboBox>
#include <QPainter>
#include <QPushButton>
#include <QTreeView>

namespace shakedown::testing {

class ScanTest : public QObject {
    Q_OBJECT

    static std::string yardWithShed(double height) {
        return lasOf(withZUp(
            scanOf(30, [=](double x, double z) { return std::abs(x - 8) < 2 && std::abs(z) < 2 ? height : 0; })));
    }

    /// The share of the 3D view that has about that colour.
    static double shareOf(User& user, const std::function<bool(const QColor&)>& matches) {
        auto& viewport = user.find<ViewportPanel>();
        std::ignore = QTest::qWaitFor([&] { return viewport.settled() && viewport.frame(); }, 60'000);
        const QImage image = viewport.frame()->image.scaled(200, 100);
        int count = 0;
        for (int i = 0; i < 20'000; ++i)
            count += matches(image.pixelColor(i % 200, i / 200)) ? 1 : 0;
        return count / 20'000.0;
    }

private slots:
    void dropLookCutPutACarDownAndExport() {
        Scratch scratch;
        User user;
        const std::string file = scratch.write("yard.las", yardWithShed(3));
        user.drop({file});
        QVERIFY(checkOf(user.settle(), "on_the_road").passed);
        QVERIFY(user.find<QComboBox>("mapLayers").count() == 9);
        QVERIFY(shareOf(user, [](const QColor& colour) { return colour == QColor(0x10, 0x80, 0xff); }) > 0.05);

        auto& canvas = user.find<MapCanvas>("map");
        const auto pixelOf = [&](float x, float z) { return canvas.view().pixelOf({x, 0, z}).toPoint(); };
        QTest::mouseClick(&user.find<QPushButton>("setSection"), Qt::LeftButton);
        QTest::mousePress(&canvas, Qt::LeftButton, {}, pixelOf(0, 0));
        QTest::mouseMove(&canvas, pixelOf(14, 0));
        QTest::mouseRelease(&canvas, Qt::LeftButton, {}, pixelOf(14, 0));
        user.settle();
        const auto& curves = user.find<LanePlot>({}, &user.dock("Profile")).lanes().at(0).curves;
        QVERIFY(curves.size() == 4);
        QVERIFY(!user.bench.document()->hasUnsavedEdits());
        VERIFY_NEAR(curves[0].channel.values.extent().high, 3, 0.02);
        VERIFY_NEAR(sampleAt(curves[2].axis, curves[2].channel.values, 8), 3, 0.02);
        VERIFY_NEAR(sampleAt(curves[3].axis, curves[3].channel.values, 8), 0, 0.02);

        QTest::mouseClick(&user.find<QPushButton>("setStart"), Qt::LeftButton);
        QTest::mouseClick(&canvas, Qt::LeftButton, {}, pixelOf(-9, 6));
        VERIFY_NEAR(findSeries(user.settle().run, "x").at(0), -9, 0.3);

        user.type("floor.shift", "-0.2");
        QVERIFY(!checkOf(user.settle(), "on_the_road").passed);
        QVERIFY(shareOf(user, [](const QColor& colour) { return colour.red() > 2 * colour.blue(); }) > 0.05);

        overwrite(file, yardWithShed(5));
        QTRY_VERIFY(user.bench.outcome()->run.profiles.front().table.find("top")->values.extent().high > 4.9);
        user.willAnswer({QString::fromStdString(scratch.path("floor.json"))});
        user.click("Export Floor…");
        QTRY_VERIFY(user.banner("message").contains("Wrote floor.json"));
        QVERIFY(user.banner("message").contains(".png"));
        QVERIFY(user.banner("message").contains("within 0.0 mm of the bake"));
    }

    void theSectionsLinePassesUnderTheStartsBadge() {
        Scratch scratch;
        User user;
        user.drop({scratch.write("s.yaml", "places:\n  quay: {town: 5}\n")});
        user.settle();
        auto& canvas = user.find<MapCanvas>("map");
        const glm::vec3 start = *user.bench.map()->start;
        const QPoint place = canvas.view().pixelOf(start).toPoint();
        QTest::mouseClick(&user.find<QPushButton>("setSection"), Qt::LeftButton);
        QTest::mousePress(&canvas, Qt::LeftButton, {}, place + QPoint(0, 20));
        QTest::mouseMove(&canvas, place - QPoint(0, 50));
        QTest::mouseRelease(&canvas, Qt::LeftButton, {}, place - QPoint(0, 50));
        user.settle();
        const QImage image = canvas.grab().toImage();
        const auto hasLineAt = [&](int above) {
            return std::ranges::any_of(std::array{-1, 0, 1}, [&](int across) {
                return image.pixelColor(place + QPoint(across, -above)) == QColor(0xffe14d);
            });
        };
        QVERIFY(hasLineAt(35));
        QVERIFY(!hasLineAt(18));
    }

    void aFindingShowsItsPlaceAndAClickMovesThatPlacesSpawn() {
        Scratch scratch;
        User user;
        user.drop({scratch.write("s.yaml",
                                 "places:\n  quay: {town: 5}\n  hill:\n    town: 2\nvalues: {spawn.wait: false}\n")});
        user.clickRow("Checks", "'hill'");
        user.settle();
        COMPARE_TEXT(user.bench.map()->name, "hill");
        QVERIFY(findSeries(user.settle().run, "gap.worst").at(user.bench.cursor().time()) < -2);
        auto& canvas = user.find<MapCanvas>("map");
        QTest::mouseClick(&user.find<QPushButton>("setStart"), Qt::LeftButton);
        QTest::mouseClick(&canvas, Qt::LeftButton, {},
                          canvas.view().pixelOf(user.bench.map()->backdrop->space.fromFile({27, 0, 0})).toPoint());
        QVERIFY(user.settle().setup->scene.places[1].start);
        QVERIFY(!user.bench.setup()->scene.places[0].start);
        VERIFY_NEAR(findSeries(user.settle().run, "x").at(0), 27, 1);
    }

    void aRowOfThePlacesTakesTheCameraToItsCar() {
        Scratch scratch;
        User user;
        user.drop({scratch.write("s.yaml", "places:\n  quay: {town: 5}\n  hill: {town: 2}\nviews: {table: place}\n")});
        auto& viewport = user.find<ViewportPanel>();
        const auto isSeenBy = [&](CameraRig::Mode mode) {
            return viewport.frame() && viewport.frame()->request.rig.mode == mode;
        };
        QTRY_VERIFY_WITH_TIMEOUT(isSeenBy(CameraRig::Mode::Orbit), 60'000);
        auto& table = user.find<QTreeView>({}, &user.raise("Tables"));
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(table.model()->index(1, 1)).center());
        user.settle();
        COMPARE_TEXT(user.bench.map()->name, "hill");
        QTRY_VERIFY_WITH_TIMEOUT(isSeenBy(CameraRig::Mode::Chase), 60'000);
    }

    void aCaptionWrapsInANarrowView() {
        Scratch scratch;
        User user;
        user.drop({scratch.write("yard.las", yardWithShed(3))});
        auto& viewport = user.find<ViewportPanel>();
        QTRY_VERIFY_WITH_TIMEOUT(viewport.frame(), 60'000);
        ViewFrame frame = *viewport.frame();
        const auto overlay = [&] {
            QImage image(280, 300, QImage::Format_RGB32);
            image.fill(Qt::magenta);
            QPainter painter(&image);
            paintOverlay(painter, frame, image.size(), user.bench.outcome()->run, user.bench.cursor().time());
            painter.end();
            return image;
        };
        const QImage captioned = overlay();
        frame.drawing.caption.clear();
        QVERIFY(captioned != overlay());
    }
};

SHAKEDOWN_SUITE(ScanTest)

} // namespace shakedown::testing

#include "scan_test.moc"
