#include "panels/common/widgets.h"
#include "panels/plots/lane_plot.h"
#include "panels/plots/plots_panel.h"
#include "panels/timeline/probe_track.h"
#include "panels/tunables/list_editor.h"
#include "panels/tunables/value_slider.h"
#include "tests/app/window/user.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"
#include "workbench/changes.h"

namespace shakedown::testing {

/// A scene is made and kept with no text editor.
class MakingScenesTest : public QObject {
    Q_OBJECT

    static void pressOk(QDialog& dialog) {
        QTest::mouseClick(dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok), Qt::LeftButton);
    }

private slots:
    void aNewSceneGetsItsFilesAndSettings() {
        Scratch scratch;
        const std::string tuning = scratch.write("mine.yaml", "cart: {drag: 0.002}\n");
        User user;
        user.find<QAction>("A New hill Scene").trigger();
        user.bench.opening().finish();
        user.settle();
        QVERIFY(user.dock("Scene").isVisible());
        user.fill("scene.seed", "7");
        user.fill("scene.seconds", "0.5 min");
        user.fill("scene.rate", "60");
        user.willAnswer({qt(tuning)});
        user.click("browse.tuning");
        QCOMPARE(user.number("cart.drag"), 0.002);
        user.fill("scene.rate", "fast");
        QVERIFY(user.banner("message").contains("rate"));

        user.willAnswer({qt(scratch.path("made.yaml"))});
        QVERIFY(user.window.files().save());
        const Setup saved = setupOf(scratch.path("made.yaml"));
        QCOMPARE(saved.scene.seed, 7U);
        QCOMPARE(saved.scene.seconds, 30.0);
        QCOMPARE(saved.scene.rate, 60);
        QCOMPARE(saved.scene.tuning.front().text, tuning);
    }

    void aNewSourceRunsOnlyIfItIsAllowed() {
        Scratch scratch;
        const std::string game = scratch.write(
            "ball.mjs", "export const reset = () => ({y: 0});\nexport function step(state) { state.y += 1; }\n");
        User user;
        user.drop({scratch.write("scene.yaml", "simulation: hose\nseconds: 1\n")});
        user.press(Qt::Key_F2);
        const QList<QAction*> sources = user.find<QPushButton>("scene.source").menu()->actions();
        user.willAnswer({qt(game), "Cancel"});
        (*std::ranges::find(sources, "My Module…", &QAction::text))->trigger();
        VERIFY_CONTAINS(user.asked(), "ball.mjs");
        QVERIFY(!user.bench.setup()->traits().isUserCode);
        (*std::ranges::find(sources, "The hill", &QAction::text))->trigger();
        QVERIFY(findSeries(user.settle().run, "rival.speed"));
        QVERIFY(user.dock("Profile").isVisible());
    }

    void aProbeIsWrittenAndMovedOnTheTimeline() {
        Scratch scratch;
        const std::string scene = scratch.write(
            "race.yaml", "simulation: hill\nseconds: 20\nprobe:\n  - {at: 1, force: {speed: 9}}  # Off we go.\n");
        User user;
        user.drop({scene});
        auto& timeline = user.find<TimelineTrack>();
        user.willHandle([&](QDialog& dialog) {
            user.fill("at", "5", &dialog);
            user.fill("for", "soon", &dialog);
            user.find<QComboBox>("name", &dialog).setCurrentText("brake");
            pressOk(dialog);
            QVERIFY(user.find<QLabel>("error", &dialog).text().contains("not a time"));
            user.fill("for", "3", &dialog);
            pressOk(dialog);
        });
        User::chooseFromMenu(timeline, {100, 15}, "Add a Probe Step");
        QCOMPARE(findSeries(user.settle().run, "brake").at(6), 1.0);

        auto& steps = user.find<ProbeTrack>();
        const QPoint from = steps.bars().at(1).box.center().toPoint();
        const QPoint to = from + QPoint(qRound(timeline.xOf(10) - timeline.xOf(5)), 0);
        QTest::mousePress(&steps, Qt::LeftButton, {}, from);
        QTest::mouseMove(&steps, (from + to) / 2);
        QTest::mouseMove(&steps, to);
        QTest::mouseRelease(&steps, Qt::LeftButton, {}, to);
        VERIFY_NEAR(user.bench.setup()->scene.probe.at(1).at, 10, 0.1);
        user.bench.document()->undoStack().undo();
        QVERIFY(user.window.files().save());
        COMPARE_TEXT(contentOf(scene), "simulation: hill\nseconds: 20\nprobe:\n  - {at: 1, force: {speed: 9}}  # Off "
                                       "we go.\n  - {at: 5, for: 3, input: {brake: 1}}\n");
    }

    void aValueMayHaveAUnitAndASliderItsOwnRange() {
        Scratch scratch;
        const std::string scene = scratch.copyHill();
        User user;
        user.drop({scene});
        user.type("road.grade_ceiling", "-2.5%");
        QCOMPARE(user.number("road.grade_ceiling"), -0.025);
        user.type("driver.top_speed", "90 km/h");
        QCOMPARE(user.number("driver.top_speed"), 25.0);
        user.type("driver.top_speed", "3 cm");
        QVERIFY(user.find<QLabel>("error", &user.row("driver.top_speed")).text().contains("in m/s"));
        user.type("road.grade_ceiling", "-2%");
        QVERIFY(user.find<QLabel>("error", &user.row("driver.top_speed")).isHidden());

        user.willHandle([&](QDialog& dialog) {
            user.fill("from", "-3%", &dialog);
            user.fill("to", "0", &dialog);
            pressOk(dialog);
        });
        User::chooseFromMenu(user.row("road.grade_ceiling"), {30, 8}, "Set the Slider");
        QTest::keyClick(&user.find<ValueSlider>({}, &user.row("road.grade_ceiling")), Qt::Key_Home);
        QCOMPARE(user.number("road.grade_ceiling"), -0.03);
        QVERIFY(user.window.files().save());
        QCOMPARE(setupOf(scene).tuning.at("road.grade_ceiling").about.slider, (Range{-0.03, 0}));
    }

    void aListIsEditedAsATableAndAsACurve() {
        Scratch scratch;
        const std::string file = scratch.write("engine.yaml", "torque: [100, 180, 150]  # By gear\n");
        User user;
        user.drop({file});
        user.click("table");
        auto& editor = user.find<ListEditor>();
        user.find<QTableWidget>({}, &editor).item(0, 0)->setText("90");
        QTest::mouseClick(&user.find<QPushButton>("Add", &editor), Qt::LeftButton);
        auto& curve = user.find<ListCurve>();
        const QPoint to(curve.pointOf(3).toPoint().x(), curve.pointOf(0).toPoint().y());
        QTest::mousePress(&curve, Qt::LeftButton, {}, curve.pointOf(3).toPoint());
        QTest::mouseMove(&curve, to);
        QTest::mouseRelease(&curve, Qt::LeftButton, {}, to);
        const auto torque = std::get<Numbers>(user.bench.setup()->tuning.at("torque").value);
        QCOMPARE(Numbers(torque.begin(), torque.begin() + 3), (Numbers{90, 180, 150}));
        VERIFY_NEAR(torque.at(3), 90, 1);
    }

    void listsThatMustBeEquallyLongGrowTogether() {
        Scratch scratch;
        User user;
        user.drop({scratch.copyHill()});
        const auto lengthOf = [&](const char* key) {
            return std::get<Numbers>(user.bench.setup()->tuning.at(key).value).size();
        };
        const std::size_t before = lengthOf("road.base_grades");
        QTest::mouseClick(&user.find<QAbstractButton>("table", &user.row("road.base_grades")), Qt::LeftButton);
        QTest::mouseClick(&user.find<QPushButton>("Add", &user.find<ListEditor>()), Qt::LeftButton);
        QCOMPARE(lengthOf("road.base_grades"), before + 1);
        QCOMPARE(lengthOf("road.base_distances"), before + 1);
        QCOMPARE(user.bench.document()->undoStack().count(), 1);
    }

    void aNewProbeStepReplacesADriveThatWouldHideIt() {
        Scratch scratch;
        User user;
        user.drop({scratch.write("race.yaml", "simulation: hill\nseconds: 9\ninputs: {steer: [0, 0.1]}\n")});
        user.willHandle([&](QDialog& dialog) {
            user.fill("at", "5", &dialog);
            user.find<QComboBox>("name", &dialog).setCurrentText("brake");
            pressOk(dialog);
        });
        User::chooseFromMenu(user.find<TimelineTrack>(), {100, 15}, "Add a Probe Step");
        QCOMPARE(findSeries(user.settle().run, "brake").at(5.5), 1.0);
    }

    void anotherSpellingOfAMeshsPathIsNoChangeToIt() {
        Scratch scratch;
        Yard yard;
        yard.floor("asphalt", {-20, -20}, {20, 20});
        scratch.write("yard.obj", yard.obj());
        std::filesystem::create_directory_symlink(scratch.path(""), scratch.path("link"));
        User user;
        user.drop({scratch.write("yard.yaml", "mesh: link/yard.obj\nseconds: 1\nstart: [0, 0, 0]\n")});
        const auto mesh = user.bench.setup()->request().track.mesh;
        QVERIFY(user.bench.change(settingChange(*user.bench.setup(), "mesh", "yard.obj")));
        QCOMPARE(user.bench.setup()->request().track.mesh, mesh);
    }

    void thePreviewFollowsTheEditAndASliderKeepsItsEnds() {
        Scratch scratch;
        std::string text;
        for (int line = 1; line <= 300; ++line)
            text += "key" + std::to_string(line) + ": 10\n";
        User user;
        user.drop({scratch.write("robot.yaml", text)});
        auto& search = user.find<QLineEdit>("search", &user.dock("Tunables"));
        search.setText("key262");
        user.dragSlider("key262", 40);
        auto& preview = user.find<QPlainTextEdit>({}, user.window.centralWidget());
        QVERIFY(preview.viewport()->rect().contains(
            preview.cursorRect(QTextCursor(preview.document()->findBlockByNumber(261)))));
        const auto handle = [&] { return user.find<ValueSlider>({}, &user.row("key262")).pointOf(40); };
        const QPoint before = handle();
        QVERIFY(user.window.files().save());
        QCOMPARE(handle(), before);

        user.drop({scratch.write("other.yaml", "mass: 1\n")});
        QTRY_VERIFY(!search.findChild<QToolButton*>()->isVisible());
    }

    void arrangedPlotsAreSavedInTheScene() {
        Scratch scratch;
        const std::string scene =
            scratch.write("race.yaml", "simulation: hill\nseconds: 5\nplots:\n  - [speed]  # The main one.\n");
        User user;
        user.drop({scene});
        auto& plots = user.find<PlotsPanel>();
        plots.addChannels({"distance", "rival.distance"}, 1);
        QCoreApplication::processEvents();
        User::chooseFromMenu(plots.plot(), plots.plot().axisRect(1)->center(), "rival.distance: Use the Right Axis");
        QVERIFY(!user.bench.document()->hasUnsavedEdits());
        QVERIFY(user.window.files().save());
        VERIFY_CONTAINS(contentOf(scene), "  - [speed]  # The main one.\n  - [distance, rival.distance (right)]\n");
        QVERIFY(user.settle().problems.empty());
        QVERIFY(plots.plot().lanes().at(1).curves.at(1).isOnRight);
    }

    void savingKeepsABugsPresetUnlessToldNotTo() {
        Scratch scratch;
        const std::string scene = scratch.copyHill();
        const auto ceilingOf = [&](const std::string& preset) {
            return setupOf(scene, {.preset = preset}).tuning.at("road.grade_ceiling").value;
        };
        const Value bug = ceilingOf("uncapped");
        User user;
        user.drop({scene});
        user.choosePreset("uncapped");
        QVERIFY(user.find<QLabel>("destination").text().contains("uncapped"));
        user.type("road.grade_ceiling", "-0.02");
        user.willAnswer({"Cancel"});
        QVERIFY(!user.window.files().save());
        user.willAnswer({"Keep Both"});
        QVERIFY(user.window.files().save());
        QCOMPARE(ceilingOf("uncapped"), bug);
        QCOMPARE(ceilingOf("uncapped-edited"), Value(-0.02));
        QCOMPARE(user.bench.setup()->preset, "uncapped-edited");

        user.type("road.grade_ceiling", "-0.03");
        user.willAnswer({"Overwrite"});
        QVERIFY(user.window.files().save());
        QCOMPARE(ceilingOf("uncapped-edited"), Value(-0.03));
    }

    void theSlidesAdvisedDragIsTaken() {
        User user;
        user.drop({sourceFile("scenes/slide.yaml")});
        user.choosePreset("thrown");
        user.dragSlider("shove.most_speed", 3);
        VERIFY_NEAR(user.number("shove.most_speed"), 3, 0.11);
        QVERIFY(user.settle().passed());
    }
};

SHAKEDOWN_SUITE(MakingScenesTest)

} // namespace shakedown::testing

#include "making_scenes_test.moc"
