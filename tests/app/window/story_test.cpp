#include "core/base/text.h"
#include "panels/plots/lane_plot.h"
#include "panels/viewport/viewport_panel.h"
#include "tests/app/window/user.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

/// What a new user does first, from the start page to an export.
class StoryTest : public QObject {
    Q_OBJECT

    static const ViewFrame& pictureIn(const User& user) {
        auto& viewport = user.find<ViewportPanel>();
        if (!QTest::qWaitFor([&] { return viewport.settled(); }, 60'000))
            qFatal("the viewport never settled");
        return viewport.frame().value();
    }
    static double shareOfPixels(const QImage& image, const std::function<bool(QColor)>& matches) {
        double count = 0;
        for (int y = 0; y < image.height(); y += 2)
            for (int x = 0; x < image.width(); x += 2)
                count += matches(image.pixelColor(x, y)) ? 4 : 0;
        return count / (image.width() * image.height());
    }
    static double redIn(const QImage& image) {
        return shareOfPixels(image, [](QColor colour) { return colour.red() > 170 && colour.green() < 90; });
    }
    static auto redBandsIn(const User& user) {
        return std::ranges::count(user.find<LanePlot>({}, &user.dock("Profile")).bands(), Severity::Failure,
                                  &Band::severity);
    }

private slots:
    void theStartPageOpensTheHillAndItRuns() {
        User user;
        user.click("hill.yaml");
        QTRY_VERIFY(user.bench.cursor().time() > 0.1);
        user.press(Qt::Key_Space);
        QVERIFY(!user.bench.cursor().running());
        const QImage picture = pictureIn(user).image;
        QVERIFY(shareOfPixels(picture, [](QColor colour) {
                    return colour.green() > colour.blue() + 30 && colour.green() > colour.red();
                }) > 0.15);
        QVERIFY(shareOfPixels(picture, [](QColor colour) { return colour.blue() > 200 && colour.red() < 190; }) > 0.02);
        user.press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(!user.bench.document());
        QTRY_COMPARE(user.window.findChildren<QPushButton*>("hill.yaml").size(), 2); // It is a recent file now, too.
    }

    void liftTheCeilingSeeTheBandsFixItAndExport() {
        Scratch scratch;
        User user;
        user.drop({scratch.copyHill()});
        user.bench.cursor().seek(20);
        QVERIFY(user.listed("Checks", "no_stall_bands").glyph == Glyph::Pass);

        user.dragSlider("road.grade_ceiling", 0.12);
        QCOMPARE(redBandsIn(user), 9);
        QCOMPARE(user.bench.cursor().time(), 20.0);
        QCOMPARE(user.bench.document()->undoStack().count(), 1);
        QVERIFY(user.listed("Checks", "no_stall_bands").glyph == Glyph::Fail);
        QVERIFY(redIn(pictureIn(user).image) < 0.001);

        user.clickRow("Checks", "Stall band, 2718");
        QVERIFY(user.listed("Checks", "Stall band, 2718")
                    .more.contains("To fix it: Lower road.grade_ceiling below -0.0042 (-0.42%)"));
        VERIFY_NEAR(findSeries(user.settle().run, "distance").at(user.bench.cursor().time()), 2718, 1);
        const Range view = user.find<LanePlot>({}, &user.dock("Profile")).view();
        QVERIFY(view.contains(2718));
        QVERIFY(view.contains(2746));
        QVERIFY(view.width() < 500);
        QVERIFY(redIn(pictureIn(user).image) > 0.03);

        user.willAnswer({"Cancel"});
        user.click("Export");
        VERIFY_CONTAINS(user.asked(), "fail 2 checks");

        user.dragSlider("road.grade_ceiling", -0.03);
        QCOMPARE(redBandsIn(user), 0);
        QVERIFY(user.listed("Checks", "no_stall_bands").glyph == Glyph::Pass);
        QVERIFY(redIn(pictureIn(user).image) < 0.001);
        user.willAnswer({QString::fromStdString(scratch.path("game.ts"))});
        user.click("Export");
        VERIFY_CONTAINS(contentOf(scratch.path("game.ts")), "grade_ceiling: -0.03,");
        user.click("Save");
        COMPARE_TEXT(contentOf(scratch.path("tuning/hill.yaml")),
                     replaced(contentOf(sourceFile("tuning/hill.yaml")), "-0.02 ", "-0.03 "));
        QCOMPARE(runShakedown({"export", scratch.path("scenes/hill.yaml"), "--check"}).code, 0);

        user.find<QAction>("Export on Every Save").trigger();
        user.type("cart.brake", "17");
        user.press(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(contentOf(scratch.path("game.ts")), "brake: 17,");
    }

    void thenTheSameWithOnesOwnRoadAndTuning() {
        Scratch scratch;
        User user;
        user.drop({scratch.write("mine.yaml", "cart:\n  rolling: 0.50  # sticky\ncamera: {fov: 60}\n"),
                   scratch.write("pass.csv", "distance;height\n0;40\n200;20\n300;19,0\n600;0\n")});
        QCOMPARE(redBandsIn(user), 1);
        user.dragSlider("cart.rolling", 0.2);
        QCOMPARE(user.settle().failedChecks(), 0U);
        user.willAnswer(
            {QString::fromStdString(scratch.path("t.json")), QString::fromStdString(scratch.path("pass.yaml"))});
        user.click("Export");
        user.click("Save");
        VERIFY_CONTAINS(contentOf(scratch.path("t.json")), "\"fov\": 60");
        COMPARE_TEXT(contentOf(scratch.path("mine.yaml")), "cart:\n  rolling: 0.2  # sticky\ncamera: {fov: 60}\n");
        QCOMPARE(runShakedown({"check", scratch.path("pass.yaml")}).code, 0);
    }

    void camerasAndLayersChangeThePicture() {
        User user;
        user.drop({sourceFile("scenes/hill.yaml")});
        const QImage chase = pictureIn(user).image;
        user.press(Qt::Key_2);
        QVERIFY(pictureIn(user).image != chase);
        user.press(Qt::Key_3);
        QVERIFY(pictureIn(user).camera.eye.y > 500);
        user.press(Qt::Key_1);
        QVERIFY(pictureIn(user).image == chase);
        QMenu* layers = user.find<ViewportPanel>().layersMenu();
        emit layers->aboutToShow();
        for (QAction* layer : layers->actions())
            if (layer->text() == "Trees")
                layer->trigger();
        QVERIFY(pictureIn(user).image != chase);
    }

    void shotsHaveTheirSizeWithAndWithoutOpenGl() {
        Scratch scratch;
        for (const Texts& environment : {Texts{}, Texts{"DISPLAY=", "QT_QPA_PLATFORM="}}) {
            const Finished shot = runShakedown({"shot", sourceFile("scenes/hill.yaml"), "--size", "1366x768", "--at",
                                                "9", "--out", scratch.path("s.png")},
                                               environment);
            QCOMPARE(shot.code, 0);
            const QImage picture(QString::fromStdString(scratch.path("s.png")));
            QCOMPARE(picture.size(), QSize(1366, 768));
            const double grass = shareOfPixels(picture, [](QColor colour) {
                return colour.green() > colour.blue() + 40 && colour.green() > colour.red() + 20;
            });
            QCOMPARE(grass > 0.03, environment.empty());
        }
    }
};

SHAKEDOWN_SUITE(StoryTest)

} // namespace shakedown::testing

#include "story_test.moc"
