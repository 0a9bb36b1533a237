#include "panels/explore/explore_page.h"
#include "tests/app/window/user.h"
#include "tests/support/runner_game.h"
#include "tests/support/suite.h"

#include <QPushButton>

namespace shakedown::testing {

/// The whole loop in the real window: explore, replay, keep, repair, compare, apply and undo.
class ExploringTest : public QObject {
    Q_OBJECT

private slots:
    void aFaultIsFoundKeptAndMended() {
        constexpr int patience = 120'000; // ms
        Scratch scratch;
        const std::string scene = writeRunnerGame(scratch);
        const std::string source = replaced(contentOf(scratch.path("runner.js")), "PIT_IS_GOAL &&", "false &&");
        overwrite(scratch.path("runner.js"), source);
        User user;
        user.willAnswer({"Run It"});
        user.drop({scene});
        Studies& studies = user.bench.studies();
        user.press(Qt::Key_F4);
        QTRY_VERIFY_WITH_TIMEOUT(user.listed("Explore", "1. ").title.contains("is stuck"), patience);
        QTest::mouseClick(&user.find<QPushButton>("start", &user.find<ExplorePage>()), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(!studies.isRunning(Studies::Kind::Exploration), patience);
        QVERIFY(studies.exploration().result->wasCancelled);
        const Finding found = studies.exploration().result->found.front().finding;

        user.clickRow("Explore", "1. ");
        QCOMPARE(findingsOf(user.settle(), "stuck").size(), 1U);
        VERIFY_NEAR(user.bench.cursor().time(), *found.time, 0.02);
        QVERIFY(!user.bench.document()->hasUnsavedEdits());

        user.willAnswer({QString::fromStdString(scratch.path("pit.yaml"))});
        user.clickRow("Explore", "Keep as Test");
        QVERIFY(user.hasAnswered());
        user.bench.writing().finish();
        COMPARE_TEXT(kindsIn(runShakedown({"check", scratch.path("pit.yaml"), "--json"})), "stuck");

        user.clickRow("Checks", "Repair");
        QTRY_VERIFY_WITH_TIMEOUT(studies.repair().result && !studies.isRunning(Studies::Kind::Repair), patience);
        QTRY_VERIFY(user.window.findChild<QPushButton*>("preview 1") &&
                    user.find<QPushButton>("preview 1").isEnabled());
        user.click("preview 1");
        QVERIFY(findingsOf(user.settle(), "stuck").empty());
        QCOMPARE(user.settle().references.size(), 1U);
        QCOMPARE(user.number("PIT_DEPTH"), 5.0);

        user.click("apply 1");
        QVERIFY(user.number("PIT_DEPTH") < 1.67);
        QVERIFY(user.settle().references.empty());
        QVERIFY(findingsOf(user.settle(), "stuck").empty());
        COMPARE_TEXT(contentOf(scratch.path("runner.js")), source);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!user.bench.document()->hasUnsavedEdits());
        QCOMPARE(findingsOf(user.settle(), "stuck").size(), 1U);
        user.bench.closePlay();
        QVERIFY(findingsOf(user.settle(), "stuck").empty());
    }
};

SHAKEDOWN_SUITE(ExploringTest)

} // namespace shakedown::testing

#include "exploring_test.moc"
