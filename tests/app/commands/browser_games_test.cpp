#include "tests/support/pages.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

/// The small sample games give the figures that plain Node gives for them.
class BrowserGamesTest : public QObject {
    Q_OBJECT

private slots:
    void eachGivesItsFigure_data() {
        QTest::addColumn<QString>("game");
        QTest::addColumn<QString>("scene");
        QTest::addColumn<QString>("formula");
        QTest::addColumn<double>("figure");
        const QString right = "probe: [{keys: [ArrowRight]}]\n";
        QTest::newRow("puck") << "tunnel-puck" << right + "seconds: 4"
                              << "max(puck.position.x)" << 10'030.0;
        QTest::newRow("its twin") << "tunnel-puck/mended" << right + "seconds: 4"
                                  << "max(puck.position.x)" << 771.4;
        QTest::newRow("frog at 30 Hz") << "refresh-rate-hop" << right + "seconds: 3\ndisplay_rate: 30"
                                       << "last(frog.position.x) - 40" << 182.0;
        QTest::newRow("frog at 144 Hz") << "refresh-rate-hop" << right + "seconds: 3\ndisplay_rate: 144"
                                        << "last(frog.position.x) - 40" << 866.0;
        QTest::newRow("crates")
            << "stack-creep"
            << "seconds: 20"
            << "hypot(last(top.position.x) - at(top.position.x, 3), last(top.position.z) - at(top.position.z, 3))"
            << 0.231;
        QTest::newRow("walker") << "ground-flag-flicker"
                                << "seconds: 6\nprobe: [{at: 1, keys: [ArrowRight]}]"
                                << "spans(grounded == \"true\") + spans(grounded == \"false\") - 2" << 101.0;
        QTest::newRow("prize") << "release-nan/mended"
                               << "seconds: 6\nprobe: [{at: 1, keys: [Space]}]"
                               << "last(prize.position.y)" << 380.3;
    }
    void eachGivesItsFigure() {
        REQUIRE_SAMPLES();
        QFETCH(const QString, game);
        QFETCH(const QString, scene);
        QFETCH(const QString, formula);
        QFETCH(const double, figure);
        Scratch scratch;
        copySampleGame(scratch, game.section('/', 0, 0).toStdString());
        const Finished run =
            runPage(scratch.write("s.yaml", QString("page: %1\naccept: [frame_rate]\n%2\nmetrics:\n  figure: %3")
                                                .arg(game, scene, formula)
                                                .toStdString()));
        QVERIFY2(run.code < 2, run.err.c_str());
        VERIFY_NEAR(metricIn(run, "figure") / figure, 1, 0.01);
    }

    void eachFailsWithItsOwnFaultAndItsTwinHasNone_data() {
        QTest::addColumn<QString>("game");
        QTest::addColumn<QString>("kind");
        QTest::newRow("puck") << "tunnel-puck"
                              << "tunnelling";
        QTest::newRow("frog") << "refresh-rate-hop"
                              << "frame_rate";
        QTest::newRow("crates") << "stack-creep"
                                << "creep";
        QTest::newRow("walker") << "ground-flag-flicker"
                                << "flicker";
        QTest::newRow("prize") << "release-nan"
                               << "non_finite";
    }
    void eachFailsWithItsOwnFaultAndItsTwinHasNone() {
        REQUIRE_SAMPLES();
        QFETCH(const QString, game);
        QFETCH(const QString, kind);
        Scratch scratch;
        const std::string folder = copySampleGame(scratch, game.toStdString());
        const Finished faulty = runShakedown({"check", folder, "--json"});
        QCOMPARE(faulty.code, 1);
        QCOMPARE(faulty["findings"][0]["kind"].toString(), kind);
        const Finished twin = runShakedown({"check", folder + "/mended", "--json"});
        COMPARE_TEXT(findingsIn(twin), "");
        QCOMPARE(twin.code, 0);
    }
};

SHAKEDOWN_SUITE(BrowserGamesTest)

} // namespace shakedown::testing

#include "browser_games_test.moc"
