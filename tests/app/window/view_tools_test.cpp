#include "panels/common/widgets.h"
#include "panels/plots/lane_plot.h"
#include "panels/profile/profile_panel.h"
#include "panels/viewport/viewport_panel.h"
#include "tests/app/window/user.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace shakedown::testing {

/// The 3D view's room, looks and tools.
class ViewToolsTest : public QObject {
    Q_OBJECT

    static const ViewFrame& pictureOf(const User& user) {
        auto& viewport = user.find<ViewportPanel>();
        if (!QTest::qWaitFor([&] { return viewport.settled() && viewport.frame(); }, 60'000))
            qFatal("the view was never drawn");
        return viewport.frame().value();
    }
    static QPoint pixelOf(const User& user, glm::vec3 point) {
        return pictureOf(user).camera.project(point, user.find<ViewportPanel>().size()).value().toPoint();
    }
    static QColor colourAt(const User& user, glm::vec3 point) {
        const QPoint pixel = pixelOf(user, point);
        return pictureOf(user).image.pixelColor(pixel);
    }
    /// A walled yard whose floor has a picture: red on its west half, and blue on its east half.
    static std::string texturedYard(Scratch& scratch) {
        QImage picture(64, 64, QImage::Format_RGB32);
        picture.fill(Qt::blue);
        QPainter(&picture).fillRect(0, 0, 32, 64, Qt::red);
        picture.save(qt(scratch.path("floor paint.png")));
        scratch.write("yard.mtl", "newmtl floor\nmap_Kd floor paint.png\n");
        Yard yard;
        yard.walls();
        scratch.write("yard.obj", "mtllib yard.mtl\n" + yard.obj() +
                                      "usemtl floor\nv -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nvt 0 0\nvt 0 "
                                      "1\nvt 1 1\nvt 1 0\nf -4/1 -3/2 -2/3 -1/4\n");
        return scratch.write("yard.yaml", "mesh: yard.obj\nseconds: 2\nstart: [0, 0, 15]\nvalues: {launch.places: 2, "
                                          "launch.drops: 0, launch.seconds: 1, launch.bearing_step: 90}\n");
    }

private slots:
    void theViewHasRoomAndAnyPanelFillsTheWindow_data() {
        QTest::addColumn<QString>("scene");
        for (const char* name : {"hill", "slide", "circuit", "ground"})
            QTest::newRow(name) << name;
    }
    void theViewHasRoomAndAnyPanelFillsTheWindow() {
        QFETCH(const QString, scene);
        User user;
        user.window.resize(1366, 730);
        user.drop({sourceFile("scenes/" + scene.toStdString() + ".yaml")});
        auto& viewport = user.find<ViewportPanel>();
        const QSize usual = viewport.size();
        QCOMPARE(user.window.size(), QSize(1366, 730));
        QVERIFY2(usual.height() >= 310 && usual.width() >= 770,
                 qPrintable(QString("%1×%2").arg(usual.width()).arg(usual.height())));
        for (QWidget* part : {static_cast<QWidget*>(&viewport), &user.raise("Checks")}) {
            QCursor::setPos(part->mapToGlobal(part->rect().center()));
            user.press(Qt::Key_F11);
            QTRY_VERIFY(part->width() > 1300 && part->height() > 520);
            user.press(Qt::Key_F11);
            QTRY_COMPARE(viewport.size(), usual);
        }
    }

    void aTrackShowsItsTextureItsEdgesAndWhatIsChosen() {
        Scratch scratch;
        User user;
        user.drop({texturedYard(scratch)});
        user.press(Qt::Key_3);
        const glm::vec3 west(-10, 0, -3);
        const QColor red = colourAt(user, west);
        QVERIFY2(red.red() > 2 * red.blue(), qPrintable(red.name()));
        const QColor blue = colourAt(user, {10, 0, -3});
        QVERIFY2(blue.blue() > 2 * blue.red(), qPrintable(blue.name()));
        for (const Qt::Key key : {Qt::Key_Z, Qt::Key_X}) {
            const QImage plain = pictureOf(user).image;
            user.press(key);
            QVERIFY(pictureOf(user).image != plain);
            user.press(key);
            QCOMPARE(pictureOf(user).image, plain);
        }
        auto& names = user.find<QTreeWidget>({}, &user.raise("Roles"));
        QTRY_VERIFY(names.topLevelItemCount() > 0);
        QTest::mouseClick(names.viewport(), Qt::LeftButton, {},
                          names.visualItemRect(names.findItems("floor", Qt::MatchExactly).front()).topLeft() +
                              QPoint(9, 9));
        QVERIFY(colourAt(user, west).green() > 180);
        QTest::keyClick(&names, Qt::Key_Escape);
        QVERIFY(colourAt(user, west).green() < 90);
    }

    void aWindowThatShrinksKeepsItsViewAndItsVerdict() {
        Scratch scratch;
        User user;
        user.window.resize(1900, 1050);
        user.drop({scratch.write("a.yaml", "simulation: ground\ntitle: The long way round the old town by night\n"
                                           "seconds: 1\ninputs: {throttle: [0, 1]}\n")});
        QCOMPARE(user.find<QAction>("Record…").priority(), QAction::NormalPriority);
        user.window.resize(1366, 730);
        QTRY_VERIFY(user.find<ViewportPanel>().height() >= 310);
        QTRY_VERIFY(user.find<QAbstractButton>("Export").isVisible());
    }

    void aTownOnAVastPlainFillsTheMap() {
        Scratch scratch;
        Yard yard;
        yard.floor("grass", {-300, -300}, {300, 300});
        for (int x = -10; x < 10; ++x)
            for (int z = -10; z < 10; ++z)
                yard.floor("street", {x, z}, {x + 1, z + 1});
        scratch.write("town.obj", yard.obj());
        User user;
        user.drop({scratch.write("town.yaml", "mesh: town.obj\nseconds: 0.1\nstart: [0, 0, 0]\n")});
        QVERIFY(user.bench.map()->start);
        VERIFY_NEAR(user.bench.map()->high.x, 10, 1);
    }

    void aDistanceIsMeasuredAndLaunchesAreDrawn() {
        Scratch scratch;
        User user;
        user.drop({texturedYard(scratch)});
        auto& viewport = user.find<ViewportPanel>();
        user.press(Qt::Key_3);
        user.press(Qt::Key_R);
        for (const glm::vec3& end : {glm::vec3(-6, 0, -4), glm::vec3(6, 0, 5)})
            QTest::mouseClick(&viewport, Qt::LeftButton, {}, pixelOf(user, end));
        VERIFY_NEAR(viewport.ruler().text(pictureOf(user)).section(' ', 0, 0).toDouble(), 15, 0.3);

        const QImage before = pictureOf(user).image;
        user.bench.launch(false);
        QTRY_VERIFY_WITH_TIMEOUT(!user.bench.launches().busy(), 60'000);
        QVERIFY(pictureOf(user).layers.contains("Launches: contained"));
        QVERIFY(pictureOf(user).image != before);
    }

    void theOverlayFollowsTheFindingsCart() {
        Scratch scratch;
        User user;
        user.drop({scratch.copyHill()});
        user.choosePreset("hard-mercy");
        user.settle();
        QCOMPARE(pictureOf(user).ownerTitle, "Your cart");
        user.clickRow("Checks", "rival_never_parks fails from");
        const ViewFrame& frame = pictureOf(user);
        QCOMPARE(frame.ownerTitle, "The rival");
        QCOMPARE(frame.drawing.arrows.front().channel, "rival.accel.gravity");
        QVERIFY(glm::distance(frame.camera.target, frame.drawing.arrows.front().from) < 4);
    }

    void aPictureAndAClipAreSaved() {
        Scratch scratch;
        User user;
        user.drop({scratch.copyHill()});
        const QSize size = pictureOf(user).image.size();
        user.bench.cursor().setLoop({3, 3.2});
        user.willAnswer({qt(scratch.path("view.png")), qt(scratch.path("clip.webp"))});
        user.find<QAction>("Save the View as PNG…").trigger();
        user.find<QAction>("Save a Clip…").trigger();
        user.bench.writing().finish();
        QCOMPARE(QImage(qt(scratch.path("view.png"))).size(), size * 2);
        const QByteArray clip = QByteArray::fromStdString(contentOf(scratch.path("clip.webp")));
        QCOMPARE(clip.mid(8, 4), "WEBP");
        QCOMPARE(clip.count("ANMF"), 6);
    }

    void aScansSectionShowsTheCarAndItsExportIsTheFloor() {
        Scratch scratch;
        User user;
        user.drop({scratch.write("town.yaml", "simulation: ground\nseconds: 8\n")});
        user.bench.cursor().seek(user.bench.outcome()->run.bestTime.value());
        const Marker car = user.find<ProfilePanel>().plot().markers().at(0);
        VERIFY_NEAR(car.position, 30, 3);
        const Table& section = user.bench.outcome()->run.profiles.front().table;
        double lowest = unbounded;
        for (const QPolygonF& face : car.silhouette)
            lowest = std::min(lowest, face.boundingRect().top());
        VERIFY_NEAR(lowest, sampleAt(section.axis, section.find("ground")->values, car.position), 0.2);

        user.willAnswer({qt(scratch.path("town.floor.json"))});
        user.click("Export");
        user.bench.writing().finish();
        VERIFY_CONTAINS(contentOf(scratch.path("town.floor.json")), "columns");
    }

    void aRecordingHasItsMap() {
        Scratch scratch;
        for (const std::string& scene :
             {texturedYard(scratch), scratch.write("town.yaml", "simulation: ground\nseconds: 1\n")}) {
            QCOMPARE(runShakedown({"run", scene, "--out", scene + ".shake"}).code, 0);
            User user;
            user.drop({scene});
            const std::shared_ptr<const Map> live = user.bench.map();
            user.drop({scene + ".shake"});
            QVERIFY(!user.dock("Map").visibleRegion().isEmpty());
            QVERIFY(!user.find<QPushButton>("setStart").isVisible());
            QCOMPARE(user.bench.map()->tiles.size(), live->tiles.size());
            QCOMPARE(user.bench.map()->backdrop->triangles.size(), live->backdrop->triangles.size());
            QCOMPARE(user.bench.map()->start, live->start);
        }
    }
};

SHAKEDOWN_SUITE(ViewToolsTest)

} // namespace shakedown::testing

#include "view_tools_test.moc"
