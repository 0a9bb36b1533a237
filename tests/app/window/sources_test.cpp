#include "core/base/numbers.h"
#include "panels/common/widgets.h"
#include "panels/plots/lane_plot.h"
#include "panels/plots/plots_panel.h"
#include "panels/reading/log_options_dialog.h"
#include "panels/viewport/viewport_panel.h"
#include "tests/app/window/user.h"
#include "tests/support/fixtures.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

#include <filesystem>

namespace shakedown::testing {

/// Logs and recordings as they are opened, followed, made and compared.
class SourcesTest : public QObject {
    Q_OBJECT

    static std::size_t rowsIn(const User& user) {
        return user.bench.hasFrames() ? user.bench.outcome()->run.tables.front().axis.size() : 0;
    }
    static QTreeWidgetItem* comparedRow(const User& user, const QString& start) {
        return user.find<QTreeWidget>({}, &user.raise("Compare"))
            .findItems(start, Qt::MatchStartsWith | Qt::MatchRecursive)
            .value(0);
    }

private slots:
    void thePreviewOverrulesAGuessAndTheSceneKeepsIt() {
        Scratch scratch;
        User user;
        user.drop({scratch.write("log.csv", "t,v\n0,1\n1,2\n2,3\n")});
        user.willHandle([&](QDialog& dialog) {
            auto& unit = user.find<QComboBox>("time_unit", &dialog);
            QCOMPARE(unit.currentText(), "Found: s");
            QTest::keyClick(&unit, Qt::Key_Down);
            QTest::keyClick(&unit, Qt::Key_Down);
            QCOMPARE(user.find<QTableView>({}, &dialog).model()->index(2, 0).data().toString(), "0.002");
            QTest::mouseClick(&user.find<QPushButton>("accept", &dialog), Qt::LeftButton);
        });
        user.click("How the Log Is Read…");
        QCOMPARE(user.settle().run.duration(), 0.002);
        user.willAnswer({qt(scratch.path("kept.yaml"))});
        user.click("Save");
        QCOMPARE(runOnce(setupOf(scratch.path("kept.yaml"))).run.duration(), 0.002);
    }

    void aGrowingLogIsFollowedAcrossARotation() {
        Scratch scratch;
        const std::string file = scratch.write("live.csv", "");
        User user;
        user.drop({file});
        VERIFY_CONTAINS(user.banner("status").toStdString(), "the file is empty");
        appendTo(file, "t,v\n0,1\n1,2\n");
        QTRY_COMPARE(rowsIn(user), 2U);
        appendTo(file, "2,3\n");
        QTRY_COMPARE(user.bench.cursor().time(), 2.0);
        std::filesystem::rename(file, file + ".1");
        overwrite(file, "t,v\n3,4\n");
        QTRY_COMPARE(user.bench.cursor().time(), 3.0);
        QCOMPARE(rowsIn(user), 4U);
    }

    void loadingShowsProgressCancelsAndReadsOn() {
        Scratch scratch;

        std::string rows;
        for (int row = 0; row < 200'000; ++row)
            rows += "5,1.25\n";
        const std::string packed = gzipped(rows);
        std::string bytes = gzipped("v,w\n");
        for (int copy = 0; copy < 100; ++copy)
            bytes += packed;
        User user;
        user.window.files().open({qt(scratch.write("long.csv.gz", bytes))});
        user.bench.opening().finish();
        QVERIFY(QTest::qWaitFor([&] { return user.find<QWidget>("progress").isVisible(); }));
        user.click("cancel");
        QVERIFY(!user.settle().run.complete);
        QVERIFY(rowsIn(user) < 20'000'000);
        QCOMPARE(user.find<QPushButton>("cancel").text(), "Read the Rest");
        user.click("cancel");
        QVERIFY(user.settle().run.complete);
        QCOMPARE(rowsIn(user), 20'000'000U);
    }

    void aRunIsRecordedScrubbedAloneAndSimulatedAgain() {
        Scratch scratch;
        const std::string scene = scratch.copyHill();
        const std::string recording = scratch.path("race.shake");
        User user;
        user.drop({scene});
        const std::shared_ptr<const Run> race = user.settle().simulated;
        user.willAnswer({qt(recording)});
        user.click("Record…");
        user.bench.writing().finish();
        user.drop({recording});
        user.bench.cursor().seek(70);
        auto& viewport = user.find<ViewportPanel>();
        QTRY_VERIFY_WITH_TIMEOUT(viewport.settled() && viewport.frame(), 60'000);
        QVERIFY(viewport.frame().value().drawing.subject.position ==
                race->animator->drawingAt(*race, 70, false).subject.position);

        runShakedown({"set", scene, "cart.brake=9"});
        user.click("Re-simulate");
        user.settle();
        QTRY_VERIFY(comparedRow(user, "First: frame"));
        QCOMPARE(comparedRow(user, "cart.brake")->text(1) + ", " + comparedRow(user, "cart.brake")->text(2),
                 "9 m/s², 15 m/s²");
        user.clickRow("Checks", "This run is not the same");
        QCOMPARE(user.bench.cursor().time(), user.settle().references.at(0).comparison.first()->time);
    }

    void aDriveIsRecordedAsItIsPlayed() {
        Scratch scratch;
        User user;
        user.drop({scratch.copyHill()});
        user.willAnswer({qt(scratch.path("drive.shake"))});
        user.find<QAction>("Drive and Record…").trigger();
        QTest::keyPress(user.window.windowHandle(), Qt::Key_Down);
        QTRY_VERIFY(!user.bench.outcome()->run.complete && user.bench.outcome()->run.end() > 1.2);
        QTest::keyRelease(user.window.windowHandle(), Qt::Key_Down);
        QVERIFY(runOnce(setupOf(scratch.path("drive.shake"))).run.end() >= 1);
        user.settle();
        const Outcome drive = runOnce(setupOf(scratch.path("drive.shake")));
        QVERIFY(!drive.run.cutShort);
        QVERIFY(findSeries(drive.run, "brake").at(1) == 1);
        QCOMPARE(runShakedown({"replay", scratch.path("drive.shake")}).code, 0);
    }

    void logsDroppedTogetherAreOverlaidAlignedAndSubtracted() {
        Scratch scratch;
        const auto lap = [&](const std::string& name, double pace) {
            return scratch.write(name, csvOf("distance,height", 500, 0.1, [=](double time) {
                                     return exactText(time * pace) + "," + exactText(time * pace / 8 + pace);
                                 }));
        };
        User user;
        user.drop({lap("a.csv", 10), lap("b.csv", 12), lap("c.csv", 15)});
        LanePlot& plot = user.find<PlotsPanel>().plot();
        QCOMPARE(plot.lanes().front().curves.size(), 3U);
        auto& align = user.find<QComboBox>("align", &user.raise("Compare"));
        QTRY_VERIFY(align.count() > 0);
        align.lineEdit()->selectAll();
        QTest::keyClicks(&align, "distance");
        QTest::keyClick(&align, Qt::Key_Return);
        user.settle();
        QTRY_VERIFY(comparedRow(user, "c.csv, aligned by distance"));
        QTreeWidgetItem* height = comparedRow(user, "height");
        height->treeWidget()->setCurrentItem(height);
        QTest::keyClick(height->treeWidget(), Qt::Key_Return);
        const std::vector<Curve>& differences = plot.lanes().back().curves;
        QCOMPARE(differences.size(), 2U);
        VERIFY_NEAR(differences.front().channel.values[200], -5, 1e-6);
        VERIFY_NEAR(differences.back().channel.values[200], -2, 1e-6);
    }
};

SHAKEDOWN_SUITE(SourcesTest)

} // namespace shakedown::testing

#include "sources_test.moc"
