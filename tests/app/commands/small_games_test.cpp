#include "tests/support/suite.h"
#include "tests/support/web.h"

#include <QJsonArray>

namespace shakedown::testing {

/// Each game in web/games has one fault, which is named, and a preset that fixes it.
class SmallGamesTest : public QObject {
    Q_OBJECT

    static Finished judge(const std::string& command, const std::string& game, Texts more = {}) {
        more.insert(more.begin(), {command, sourceFile("web/games/" + game + "/scene.yaml"), "--json"});
        return runShakedown(more);
    }

private slots:
    void theGeneratorClimbs() {
        const Finished broken = judge("check", "climb", {"--seeds", "200"});
        COMPARE_TEXT(failuresIn(broken), "no_stall_bands\nno_creases\n");
        QVERIFY(metricIn(broken, "stall_bands") > 1);
        VERIFY_CONTAINS(findingsIn(judge("check", "climb", {"--seed", "1"})), "stall_band: ");
        COMPARE_TEXT(failuresIn(judge("check", "climb", {"--seeds", "1000", "--preset", "mended"})), "");
    }

    void theRopeHasBothBugs() {
        const Finished broken = judge("check", "rope");
        COMPARE_TEXT(failuresIn(broken), "it_thrashes\n");
        VERIFY_CONTAINS(findingsIn(broken), "acts along a constraint, so the solver undoes the push");
        VERIFY_CONTAINS(findingsIn(broken), "acts as heavy as everything that it is linked to");
        const Finished mended = judge("check", "rope", {"--preset", "mended"});
        COMPARE_TEXT(failuresIn(mended) + findingsIn(mended), "");
    }

    void theRidesAreTooShort() {
        const Finished broken = judge("check", "rides");
        COMPARE_TEXT(failuresIn(broken), "rides_can_be_seen\n");
        QVERIFY(broken["tables"]["ride"].toArray().size() > 15);
        COMPARE_TEXT(failuresIn(judge("check", "rides", {"--preset", "mended"})), "");
    }

    void theCarLeavesTheYardOnItsOwnPhysics() {
        const Texts launches{"--launches", "--quick", "--set", "launch.places=16", "--set", "launch.seconds=3"};
        const Finished broken = judge("audit", "yard", launches);
        QCOMPARE(broken.code, 1);
        QCOMPARE(broken["leaks"].toArray().size(), 2);
        QVERIFY(broken["launches"]["escaped"].toInt() > 0);
        Texts sealed = launches;
        sealed.insert(sealed.end(), {"--preset", "mended"});
        const Finished mended = judge("audit", "yard", sealed);
        QVERIFY(mended["launches"]["total"].toInt() > 20);
        QCOMPARE(mended["launches"]["escaped"].toInt(-1), 0);
        QCOMPARE(mended.code, 0);
    }

    void theCarSpawnsBeforeItsGround() {
        const Finished broken = judge("check", "street");
        VERIFY_CONTAINS(failuresIn(broken), "on_the_road\n");
        QCOMPARE(broken["tables"]["place"].toArray().size(), 2);
        VERIFY_CONTAINS(findingsIn(broken), "under");
        const Finished mended = judge("check", "street", {"--preset", "mended"});
        COMPARE_TEXT(failuresIn(mended), "");
        QVERIFY(std::abs(metricIn(mended, "wheel_gap")) < 0.03);
    }

    void theExampleRollsAsTheHillDoes() {
        Scratch scratch;
        const std::string example = copyWeb(scratch) + "/example/soapbox.yaml";
        for (const Texts& assignments : {Texts(), Texts{"cart.drag=0.008", "cart.rolling=0.2", "road.length=2500"}}) {
            const Outcome hill =
                runOnce(setupOf(scratch.path("scenes/hill.yaml"), {.assignments = assignments, .seconds = 240}));
            const Outcome game = runOnce(setupOf(example, {.assignments = assignments}));
            VERIFY_NEAR(game.run.end(), hill.run.end(), 0.02);
            for (const char* name : {"speed", "distance", "rival.distance"}) {
                double worst = 0;
                for (double time = 1; time < hill.run.end() - 1; time += 0.25)
                    worst = std::max(
                        worst, std::abs(findSeries(game.run, name).at(time) - findSeries(hill.run, name).at(time)));
                VERIFY_NEAR(worst, 0, 1e-6);
            }
        }
        QCOMPARE(runShakedown({"export", sourceFile("web/example/soapbox.yaml"), "--check"}).code, 0);
    }
};

SHAKEDOWN_SUITE(SmallGamesTest)

} // namespace shakedown::testing

#include "small_games_test.moc"
