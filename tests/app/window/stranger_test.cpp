#include "app/window/command_palette.h"
#include "core/base/files.h"
#include "core/platform/installation.h"
#include "panels/plots/short_names.h"
#include "panels/tunables/value_slider.h"
#include "tests/app/window/user.h"
#include "tests/support/suite.h"
#include "workbench/recovery.h"

namespace shakedown::testing {

/// What someone new leans on: the palette, the edits that a crash left, and scenes that are not theirs to change.
class StrangerTest : public QObject {
    Q_OBJECT

    static void order(User& user, const QString& typed) {
        user.press(Qt::Key_K, Qt::ControlModifier);
        auto& search = user.find<QLineEdit>({}, QApplication::activePopupWidget());
        QTest::keyClicks(&search, typed);
        QTest::keyClick(&search, Qt::Key_Return);
        user.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&user.window));
    }

    /// Edits in a window that ends as if it had been killed: all that is left is its store.
    static void crashAfter(const std::function<void(User&)>& edit) {
        const QDir folder(qEnvironmentVariable("XDG_DATA_HOME") + "/shakedown/unsaved");
        std::string kept;
        {
            User user;
            edit(user);
            // Remove what was stored part way, so that the file that appears next has every edit.
            for (const QFileInfo& stored : folder.entryInfoList({"*.json"}))
                QVERIFY(QFile::remove(stored.filePath()));
            emit user.bench.documentChanged();
            QTRY_COMPARE(folder.entryList({"*.json"}).size(), 1);
            QVERIFY(Recovery::leftovers().empty()); // Its window is still open.
            kept = contentOf(folder.entryInfoList({"*.json"}).front().filePath().toStdString());
        }
        QVERIFY(folder.entryList({"*.json"}).empty());
        overwrite(folder.filePath("left.json").toStdString(), kept);
    }

private slots:
    void thePaletteFindsScenesPresetsCommandsAndTunables() {
        User user;
        order(user, "the hose");
        COMPARE_TEXT(user.settle().setup->scene.title, "The hose");
        order(user, "preset both");
        COMPARE_TEXT(user.bench.setup()->preset, "both-bugs");
        order(user, "pin");
        QCOMPARE(user.bench.runs().pins().size(), 1U);
        order(user, "most_thr");
        QTRY_COMPARE(QApplication::focusWidget(), &user.find<ValueSlider>({}, &user.row("nozzle.most_thrust")));
        user.press(Qt::Key_Right);
        QVERIFY(user.number("nozzle.most_thrust") > 62);
    }

    void aTunableIsFoundAndSetByKeyboardAndItsEditIsNotUndone() {
        Scratch scratch;
        User user;
        user.drop({scratch.copyHill()});
        user.choosePreset("uncapped");
        for (const double value : {-0.03, 0.123}) {
            order(user, "grade_ceiling");
            QTRY_VERIFY(qobject_cast<ValueSlider*>(QApplication::focusWidget()));
            for (const QChar typed : QString::number(value) + "\r")
                QTest::keyClick(QApplication::focusWidget(), typed.toLatin1());
            QCOMPARE(user.number("road.grade_ceiling"), value);
        }
        user.willAnswer({"Overwrite"});
        user.press(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(user.find<QLabel>({}, &user.find<Banner>("message")).text().toStdString(),
                        "road.grade_ceiling went into the preset uncapped");
    }

    void theKeyboardReachesEveryPanelAndNothingOutOfSight() {
        User user;
        user.window.resize(1366, 728);
        order(user, "the hill");
        user.settle();
        for (const char* panel : {"Checks", "Tables", "Sweep"}) {
            order(user, QString("panel ") + panel);
            QTRY_VERIFY2(!user.dock(panel).visibleRegion().isEmpty() &&
                             user.dock(panel).isAncestorOf(QApplication::focusWidget()),
                         panel);
        }
        QSet<const QDockWidget*> unseen;
        for (const QDockWidget* dock : user.window.findChildren<QDockWidget*>())
            if (dock->isVisible())
                unseen << dock;
        for (auto presses = unseen.size() + 1; presses > 0; --presses) {
            user.press(Qt::Key_Tab, Qt::ControlModifier);
            QCoreApplication::processEvents();
            unseen.removeIf([](const QDockWidget* dock) {
                return !dock->visibleRegion().isEmpty() && dock->isAncestorOf(QApplication::focusWidget());
            });
        }
        QVERIFY2(unseen.empty(), unseen.empty() ? "" : qPrintable((*unseen.begin())->objectName()));
        order(user, "panel checks");
        QTRY_VERIFY(user.dock("Checks").findChild<QWidget*>("focusRing"));
        order(user, "find a tunable");
        for (int presses = 0; presses < 220; ++presses) {
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
            QVERIFY2(!QApplication::focusWidget()->visibleRegion().isEmpty(),
                     qPrintable(QApplication::focusWidget()->objectName() + QApplication::focusWidget()->toolTip()));
        }
        QCOMPARE(user.window.height(), 728);
        QVERIFY(!user.find<QDockWidget>("Launches").toggleViewAction()->isEnabled());
    }

    void aNarrowPlotStillTellsItsChannelsApart() {
        QCOMPARE(shorterFormsOf({"tip.height", "grip.height"}).back(), QStringList({"tip", "grip"}));
        QCOMPARE(shorterFormsOf({"accel.drag", "accel.brake"}).back(), QStringList({"drag", "brake"}));
        QCOMPARE(initialsOf({"gap.front_left", "gap.front_right"}), QStringList({"FL", "FR"}));
        QCOMPARE(initialsOf({"top_speed", "tip_speed"}), QStringList({"top_speed", "tip_speed"}));
    }

    void editsThatACrashLeftAreOfferedBack() {
        Scratch scratch;
        const std::string scene = scratch.copyHill();
        crashAfter([&](User& user) {
            user.drop({scene});
            user.type("cart.rolling", "0.123456789012");
            user.type("crates.thrust", "[1, 2.5]");
            user.choosePreset("tapered");
            user.press(Qt::Key_K, Qt::ControlModifier);
            QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Escape);
        });
        User user;
        user.willAnswer({"Not Now", "Restore"});
        user.window.files().offerLeftovers();
        QVERIFY(!user.bench.document());
        user.drop({scene});
        QTRY_VERIFY(user.hasAnswered() && user.bench.setup()->preset == "tapered");
        VERIFY_CONTAINS(user.asked(), "cart.rolling");
        QVERIFY(user.number("cart.rolling") == 0.123456789012);
        QVERIFY(Recovery::leftovers().empty());
        COMPARE_TEXT(valueText(user.bench.setup()->tuning.at("crates.thrust").value), "[1, 2.5]");
        user.bench.document()->undoStack().undo();
        QVERIFY(!user.bench.document()->hasUnsavedEdits());
    }

    void thoseOfABareFileComeBackAtTheStartOrAreDiscarded() {
        Scratch scratch;
        const std::string road = scratch.write("road.csv", "distance,height\n0,90\n500,40\n1000,0\n");
        for (const QString answer : {"Restore", "Discard"}) {
            crashAfter([&](User& user) {
                user.drop({road});
                user.type("cart.drag", "0.009");
            });
            User user;
            user.willAnswer({answer});
            user.window.files().offerLeftovers();
            QVERIFY(Recovery::leftovers().empty());
            QVERIFY(answer == "Restore" ? user.number("cart.drag") == 0.009 : !user.bench.document());
        }
    }

    void savingAnInstalledSceneMakesACopy() {
        Scratch scratch;
        // In a build, the scenes are links into the checkout; these are inside, as an installation's are.
        const QTemporaryDir inside(QString::fromStdString(sharedFile("host") + "/../installed-XXXXXX"));
        const std::string installed = inside.path().toStdString();
        for (const std::string file : {"/scenes/hill.yaml", "/tuning/hill.yaml"})
            overwrite(installed + file, contentOf(sourceFile(file.substr(1))));
        User user;
        user.drop({installed + "/scenes/hill.yaml"});
        user.type("cart.rolling", "0.15");
        user.willAnswer({"Save a Copy…", QString::fromStdString(scratch.path("mine.yaml"))});
        user.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(user.hasAnswered());
        QVERIFY(!user.bench.document()->hasUnsavedEdits());
        COMPARE_TEXT(contentOf(installed + "/tuning/hill.yaml"), contentOf(sourceFile("tuning/hill.yaml")));
        QCOMPARE(std::get<double>(setupOf(scratch.path("mine.yaml")).tuning.at("cart.rolling").value), 0.15);

        user.type("cart.rolling", "0.16");
        user.press(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(contentOf(scratch.path("mine.tuning.yaml")), "rolling: 0.16");
        VERIFY_CONTAINS(runShakedown({"set", installed + "/tuning/hill.yaml", "cart.rolling=1"}).err,
                        "came with Shakedown");
    }
};

SHAKEDOWN_SUITE(StrangerTest)

} // namespace shakedown::testing

#include "stranger_test.moc"
