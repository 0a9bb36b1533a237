#include "core/platform/system.h"
#include "tests/app/window/user.h"
#include "tests/support/project.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

#include <QLabel>
#include <QMenu>

#include <sys/resource.h>

namespace shakedown::testing {

/// The window loses no file, and shows the verdict that the commands give.
class GuardingTest : public QObject {
    Q_OBJECT

    static QString headingOf(const User& user) {
        return user.find<QListWidget>({}, &user.dock("Checks")).item(0)->text();
    }

    static void chooseOnRow(const User& user, const QString& title, const QString& choice) {
        auto& list = user.find<QListWidget>({}, &user.raise("Checks"));
        QListWidgetItem* item = list.findItems(title, Qt::MatchStartsWith).value(0);
        QVERIFY2(item, qPrintable(title));
        list.scrollToItem(item);
        const QPoint at = list.visualItemRect(item).topLeft() + QPoint(60, 8);
        QContextMenuEvent click(QContextMenuEvent::Mouse, at, list.viewport()->mapToGlobal(at));
        QApplication::sendEvent(list.viewport(), &click);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        for (QAction* action : menu->actions())
            if (action->text() == choice)
                QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
    }

private slots:
    void aRefusedSaveSaysSoAndKeepsTheEdits() {
        Project project;
        const std::string old = project.read("tuning.yaml");
        User user;
        user.drop({project.path("tuning.yaml")});
        user.type("gravity", "3");

        platform::surviveQuotas();
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit none{0, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &none);
        user.press(Qt::Key_S, Qt::ControlModifier);
        setrlimit(RLIMIT_FSIZE, &usual);
        VERIFY_CONTAINS(user.banner("message").toStdString(), "cannot be written, and was left as it is");
        COMPARE_TEXT(project.read("tuning.yaml"), old);
        QVERIFY(user.bench.document()->hasUnsavedEdits());

        user.press(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(project.read("tuning.yaml"), "gravity: 3");
    }

    void exportAsksBeforeItReplacesAStrangersFile() {
        Project project;
        project.write("package.json", "{\"name\": \"game\"}");
        User user;
        user.drop({project.write("scene.yaml", "tuning: tuning.yaml\nexport: [t.ts, package.json]\n")});
        const auto before = project.files();
        user.willAnswer({"Cancel"});
        user.press(Qt::Key_E, Qt::ControlModifier);
        VERIFY_CONTAINS(user.asked(), "Replace package.json?");
        QVERIFY(project.files() == before);

        user.willAnswer({"Replace"});
        user.press(Qt::Key_E, Qt::ControlModifier);
        VERIFY_CONTAINS(project.read("package.json"), "gravity");
        user.type("gravity", "3");
        user.window.files().exportAll(); // It is ours now, so no question comes.
        VERIFY_CONTAINS(project.read("package.json"), "\"gravity\": 3");
    }

    void sealAsksAboutItsNetAndNothingReplacesAnInput() {
        Project project;
        project.write("s.net.json", "{\"port\": 80}");
        User user;
        user.drop({project.path("yard.yaml")});
        const auto before = project.files();
        user.willAnswer({QString::fromStdString(project.path("s.glb")), "Cancel"});
        user.press(Qt::Key_L, Qt::ControlModifier);
        VERIFY_CONTAINS(user.asked(), "Replace s.net.json?");
        QVERIFY(!user.bench.document()->hasUnsavedEdits());

        const auto problem = user.bench.document()->saveSceneAs(project.path("lap.csv"));
        QVERIFY(problem);
        VERIFY_CONTAINS(problem->message, "never overwrites its input");
        QVERIFY(project.files() == before);
    }

    void aSceneSavedElsewhereStillFindsItsFiles() {
        Project project;
        User user;
        for (const std::string file : {"scan.xyz", "yard.yaml"}) {
            user.drop({project.path(file)});
            const std::string copy = project.path("elsewhere/" + file + ".yaml");
            QVERIFY(!user.bench.document()->saveSceneAs(copy));
            COMPARE_TEXT(errorOf([&] { setupOf(copy); }), "(no error)");
        }
    }

    void escapesFailTheChecksUntilTheyAreAccepted() {
        Project project;
        Yard yard;
        yard.floor("asphalt", {-20, -20}, {20, 20});
        yard.ring("lawn", 40, 300);
        yard.walls(0, 1);
        project.write("low.obj", yard.obj());
        User user;
        user.drop({project.write(
            "low.yaml", "mesh: low.obj\nstart: [0, 0, 0]\nroles: {outside: lawn}\nchecks: {tight: leaks == 0}\n"
                        "values: {launch.drops: 0, launch.places: 1, launch.seconds: 3}\n")});
        QCOMPARE(headingOf(user), "1 check, all passing");
        user.click("Launch");
        QTRY_VERIFY_WITH_TIMEOUT(!user.bench.launches().busy(), 60'000);
        QCOMPARE(headingOf(user), "2 checks, 1 failing");
        QCOMPARE(user.listed("Checks", "no_escapes").glyph, Glyph::Fail);
        QCOMPARE(project.run("audit low.yaml --launches").code, 1);

        chooseOnRow(user, "Exit 1", "Accept All of This Kind");
        user.settle();
        QCOMPARE(headingOf(user), "2 checks, all passing");
        user.window.activateWindow();
        user.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(project.run("audit low.yaml --launches").code, 0);

        user.type("car.mass", "900");
        user.settle();
        QCOMPARE(headingOf(user), "2 checks, 1 still pending");
    }
};

SHAKEDOWN_SUITE(GuardingTest)

} // namespace shakedown::testing

#include "guarding_test.moc"
