#include "app/window/manual.h"
#include "panels/common/widgets.h"
#include "panels/tunables/value_slider.h"
#include "tests/app/window/user.h"
#include "tests/support/suite.h"

#include <QTextBlock>

namespace shakedown::testing {

/// The way from a finding to its cure.
class CuringTest : public QObject {
    Q_OBJECT

    /// Holds `key` until the drive has reached `time`, and then ends the drive.
    static void driveUntil(User& user, Qt::Key key, double time) {
        QVERIFY(user.bench.runs().live());
        QTest::keyPress(user.window.windowHandle(), key);
        QTRY_VERIFY_WITH_TIMEOUT(!user.bench.outcome()->run.complete && user.bench.outcome()->run.end() > time, 20'000);
        QTest::keyRelease(user.window.windowHandle(), key);
        user.press(Qt::Key_Escape);
        QTRY_VERIFY(!user.bench.runs().live());
    }

private slots:
    void aRemedyLeadsToItsSliderAndTheVerdictIsInSight() {
        Scratch scratch;
        User user;
        user.drop({scratch.copyHill()});
        auto& verdict = user.find<QToolButton>("verdict");
        QVERIFY(verdict.text().endsWith("passing"));
        user.choosePreset("hard-mercy");
        user.settle();
        user.find<QDockWidget>("Checks").close();
        QCOMPARE(verdict.text(), "1 failing");
        user.click("verdict");
        user.clickRow("Checks", "rival_never_parks");
        user.clickRow("Checks", "Go to rival.mercy_fade_speed");
        QVERIFY(user.find<ValueSlider>({}, &user.row("rival.mercy_fade_speed")).hasFocus());
    }

    void aDriveStartsAtTheCursorAndKeepsWhatCameBefore() {
        Scratch scratch;
        const std::string scene = scratch.write(
            "race.yaml", "simulation: hill\nseconds: 30\nprobe:\n  - {at: 2, force: {distance: 300}}\n  - {when: time "
                         "> 4, for: 1, input: {brake: 1}}\n  - {at: 25, force: {distance: 0}}\n");
        User user;
        user.drop({scene});
        const auto distanceAt = [&](double time) { return findSeries(user.settle().run, "distance").at(time); };
        const double before = distanceAt(10);
        user.bench.cursor().seek(10);
        user.press(Qt::Key_F5, Qt::ControlModifier);
        driveUntil(user, Qt::Key_Down, 10.4);
        QCOMPARE(distanceAt(10), before);
        QCOMPARE(findSeries(user.settle().run, "brake").at(10.3), 1.0);
        QVERIFY(distanceAt(26) > before); // The probe's later step is not taken.

        const double later = distanceAt(20);
        user.bench.cursor().seek(20);
        user.press(Qt::Key_F5, Qt::ControlModifier);
        driveUntil(user, Qt::Key_Left, 20.3);
        QCOMPARE(distanceAt(20), later);
        QVERIFY(user.window.files().save());
        QCOMPARE(setupOf(scene).scene.drive.handsOff.size(), 4U);
        QCOMPARE(runShakedown({"run", scene, "--json"})["hash"].toString(), qt(hashOf(user.settle().run)));
    }

    void aDriveStartsShortlyBeforeAFinding() {
        Scratch scratch;
        User user;
        user.drop({scratch.copyHill()});
        user.choosePreset("hard-mercy");
        user.settle();
        user.clickRow("Checks", "rival_never_parks fails from");
        const double time = user.bench.cursor().time();
        user.click("driveFromFinding");
        driveUntil(user, Qt::Key_Down, time - 2.8);
        VERIFY_NEAR(user.bench.setup()->scene.drive.start(), time - 3, 0.01);
    }

    void aReloadSaysWhatChangedAndMessagesAreKept() {
        Scratch scratch;
        const std::string tuning = scratch.write("cart.yaml", "mass: 80\ngrip: 1\n");
        User user;
        user.drop({tuning});
        overwrite(tuning, "mass: 95\ndrag: 2\n");
        const QString summary = "Reloaded cart.yaml: drag added, mass 80 → 95, grip removed.";
        QTRY_COMPARE(user.banner("message"), summary);
        user.type("mass", "70");
        QVERIFY(user.window.files().save());
        QCOMPARE(user.listed("Messages", "").title, "Saved.");
        QCOMPARE(user.listed("Messages", "Reloaded").title, summary);
    }

    void theManualOpensAtThePanelInHand() {
        User user;
        user.drop({sourceFile("scenes/hill.yaml")});
        QCursor::setPos(user.dock("Plots").mapToGlobal(QPoint(80, 40)));
        user.press(Qt::Key_F1);
        auto& manual = user.find<Manual>();
        auto& text = user.find<QTextBrowser>({}, &manual);
        QCOMPARE(text.textCursor().block().text(), "Plots");
        for (const auto& [panel, page] : Manual::pages()) {
            manual.openAt(panel);
            QVERIFY2(text.toPlainText().size() > 500, qPrintable(page));
            QVERIFY2(!page.contains('#') || text.textCursor().position() > 0, qPrintable(page));
        }
    }

    void aFileOpensInTheBackgroundAndCanBeGivenUp() {
        Scratch scratch;
        User user;
        user.drop({scratch.copyHill()});
        user.window.files().open({qt(sourceFile("scenes/circuit.yaml"))});
        QVERIFY(user.bench.opening().busy());
        user.click("cancel");
        user.bench.opening().finish();
        QCOMPARE(user.settle().setup->traits().name, "hill");
    }
};

SHAKEDOWN_SUITE(CuringTest)

} // namespace shakedown::testing

#include "curing_test.moc"
