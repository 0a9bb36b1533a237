#include "tests/app/window/user.h"
#include "tests/support/suite.h"
#include "tests/support/web.h"

#include <QAction>

namespace shakedown::testing {

/// Playable builds and replays, made in the real window.
class SharingTest : public QObject {
    Q_OBJECT

private slots:
    void aBuildHasTheValuesOnScreenAndIsKeptFresh() {
        Scratch scratch;
        const std::string scene = scratch.write("race.yaml", "simulation: hill\nseconds: 5\n");
        const std::string page = scratch.path("race.html");
        const auto isFreshFor = [&](const std::string& rolling) {
            return runShakedown({"export", scene, "--to", page, "--check", "--set=cart.rolling=" + rolling}).code == 0;
        };
        User user;
        user.drop({scene});
        user.type("cart.rolling", "0.1");
        user.willAnswer({QString::fromStdString(page)});
        user.find<QAction>("Playable Build…").trigger();
        QVERIFY(user.hasAnswered());
        QVERIFY(isFreshFor("0.1"));

        user.find<QAction>("Export on Every Save").trigger();
        user.type("cart.rolling", "0.12");
        QVERIFY(!isFreshFor("0.12"));
        QVERIFY(user.window.files().save());
        QVERIFY(isFreshFor("0.12"));
    }

    void shareOpensAtTheChosenFinding() {
        Scratch scratch;
        User user;
        user.drop({scratch.copyHill()});
        user.choosePreset("hard-mercy");
        user.settle();
        user.clickRow("Checks", "Crease at 1032");
        const double time = user.bench.cursor().time();
        user.willAnswer({QString::fromStdString(scratch.path("bug.html"))});
        user.click("share");
        QVERIFY(user.hasAnswered());
        user.bench.writing().finish();
        const Finished visit = visitPage(scratch.path("bug.html"), R"([["text","details[open]"],["text","output"]])");
        QVERIFY2(visit["results"][0].toString().startsWith("Crease at 1032"), visit.out.c_str());
        VERIFY_NEAR(visit["results"][1].toString().chopped(2).toDouble(), time, 0.05);
    }
};

SHAKEDOWN_SUITE(SharingTest)

} // namespace shakedown::testing

#include "sharing_test.moc"
