#include "core/base/text.h"
#include "panels/common/theme.h"
#include "panels/study/fit_page.h"
#include "panels/study/heat_map.h"
#include "panels/study/rank_page.h"
#include "panels/study/sweep_chart.h"
#include "panels/study/sweep_page.h"
#include "panels/study/sweep_results.h"
#include "panels/tunables/value_slider.h"
#include "tests/app/window/user.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

class StudyTest : public QObject {
    Q_OBJECT

    static void finish(User& user) {
        user.bench.studies().job().finish();
        QCoreApplication::processEvents();
        user.find<SweepResults>().job().finish();
        user.settle();
    }

    static void start(User& user, const QWidget& page) {
        QTest::mouseClick(&user.find<QPushButton>("start", &page), Qt::LeftButton);
        finish(user);
    }

    static std::string statusOf(const User& user, const QWidget& page) {
        return user.find<QLabel>("studyStatus", &page).text().toStdString();
    }

    /// Types over the named fields in the last row of a list.
    static void fill(const QWidget& list, const QString& name, const std::map<QString, QString>& fields) {
        list.findChildren<QComboBox*>("key").back()->setEditText(name);
        for (const auto& [fieldName, text] : fields) {
            QLineEdit* field = list.findChildren<QLineEdit*>(fieldName).back();
            field->selectAll();
            QTest::keyClicks(field, text);
        }
    }

    static QColor trackAt(const User& user, const QString& key, double value) {
        auto& slider = user.find<ValueSlider>({}, &user.row(key));
        return slider.grab().toImage().pixelColor(slider.pointOf(value));
    }

private slots:
    void aClickOpensThatVeryRunAndOneMoreAdoptsIt() {
        User user;
        user.drop({sourceFile("scenes/hose.yaml")});
        user.click("Sweep…");
        auto& page = user.find<SweepPage>();
        user.find<QSpinBox>("seeds", &page).setValue(2);
        start(user, page);
        VERIFY_CONTAINS(statusOf(user, page), "54 runs in");

        user.type("rope.gravity", "5");
        user.settle();
        VERIFY_CONTAINS(statusOf(user, page), "The scene has changed");
        auto& chart = user.find<SweepChart>();
        QCOMPARE(chart.summary()->up.size(), 3U);
        const study::Summary::Dot dot = *std::ranges::find_if(chart.summary()->dots, [](const auto& each) {
            return each.row->text() == "pump.price=6.6, preset=direction-fix-only, seed 0";
        });
        QTest::mouseClick(chart.viewport(), Qt::LeftButton, {}, chart.pointOf(dot).toPoint());
        const auto opened = user.bench.openedRun();
        QVERIFY(opened);
        QVERIFY(opened->values == dot.row->values);
        COMPARE_TEXT(user.settle().run.hash, opened->hash);
        QCOMPARE(user.number("pump.price"), 7.87);

        user.window.resize(1366, 728);
        QTRY_COMPARE(user.window.width(), 1366);
        QTRY_VERIFY(!user.find<QPushButton>("adopt").visibleRegion().isEmpty());
        user.click("adopt");
        QVERIFY(!user.bench.openedRun());
        QVERIFY(user.number("pump.price") == 6.6);
        QVERIFY(user.number("rope.gravity") == 5);
        COMPARE_TEXT(user.settle().setup->preset, "direction-fix-only");
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user.number("pump.price") == 7.87);
        QVERIFY(user.bench.setup()->preset.empty());
        QVERIFY(user.number("rope.gravity") == 5);
    }

    void twoKeysGiveAHeatMapAndATableThatSortsAndSaves() {
        Scratch scratch;
        User user;
        user.drop({scratch.copyHill()});
        user.press(Qt::Key_F7);
        auto& page = user.find<SweepPage>();
        QTest::keyClick(&user.find<QComboBox>("names", &page), Qt::Key_Down);
        start(user, page);
        auto& map = user.find<HeatMap>();
        QVERIFY(map.isVisible());
        QTest::mouseClick(&map, Qt::LeftButton, {},
                          QPointF(map.xAxis->coordToPixel(13), map.yAxis->coordToPixel(0)).toPoint());
        COMPARE_TEXT(user.bench.openedRun()->text(), "cart.rolling=0.3, cart.drag=0.001, seed 0");
        QVERIFY(!checkOf(user.settle(), "no_stall_on_grass").passed);
        user.click("Back to Your Own Values");
        QCOMPARE(user.settle().failedChecks(), 0U);

        auto& table = user.find<QTableView>({}, &page);
        table.horizontalHeader()->setSortIndicator(5, Qt::DescendingOrder);
        finish(user);
        const auto cell = [&](int row, int column) { return table.model()->index(row, column).data().toString(); };
        QVERIFY(cell(0, 5).toDouble() > 30);
        QVERIFY(cell(167, 5).toDouble() < 25);
        QVERIFY(cell(167, 2) == "0.02");
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualRect(table.model()->index(table.rowAt(5), 0)).center());
        QCOMPARE(QString::number(user.bench.openedRun()->number), cell(table.currentIndex().row(), 0));

        user.willAnswer({QString::fromStdString(scratch.path("runs.csv"))});
        user.click("saveRuns");
        user.bench.writing().finish();
        QCOMPARE(split(contentOf(scratch.path("runs.csv")), '\n').size(), 170U);
    }

    void aCancelledSweepKeepsItsRunsAndResumes() {
        User user;
        user.drop({sourceFile("scenes/hill.yaml")});
        user.press(Qt::Key_F7);
        auto& page = user.find<SweepPage>();
        fill(user.find<PairList>("vary", &page), "cart.drag", {{"from", "0"}, {"to", "nine"}});
        start(user, page);
        VERIFY_CONTAINS(statusOf(user, page), "must be a number");

        fill(user.find<PairList>("vary", &page), "cart.drag", {{"from", "0.001"}, {"to", "0.01"}, {"count", "60"}});
        auto& button = user.find<QPushButton>("start", &page);
        QTest::mouseClick(&button, Qt::LeftButton);
        QVERIFY(QTest::qWaitFor([&] { return user.find<SweepChart>().summary() != nullptr; }, 60'000));
        QCOMPARE(button.text(), "Cancel");
        start(user, page);
        VERIFY_CONTAINS(statusOf(user, page), "Stopped after");
        const std::size_t done = user.bench.studies().sweep().result->rows.size();
        start(user, page);
        VERIFY_CONTAINS(statusOf(user, page), std::to_string(done) + " were done before");

        fill(user.find<PairList>("vary", &page), "cart.drag", {{"count", "9000"}});
        QTest::mouseClick(&button, Qt::LeftButton);
        user.drop({sourceFile("scenes/slide.yaml")});
        finish(user);
        QVERIFY(!user.bench.studies().sweep().result);
    }

    void aSlidersTrackIsColouredWhereItIsSafeAndGreysWhenStale() {
        User user;
        user.drop({sourceFile("scenes/hill.yaml")});
        QTest::keyClicks(&user.find<QLineEdit>({}, &user.dock("Tunables")), "grade_ceiling");
        user.click("safe");
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().front()).center());
        finish(user);
        VERIFY_CONTAINS(user.find<QLabel>("safety", &user.row("road.grade_ceiling")).text().toStdString(),
                        "above -1.26 %, no_stall_on_grass fails");
        QCOMPARE(trackAt(user, "road.grade_ceiling", -0.05), currentTheme().success);
        QVERIFY(trackAt(user, "road.grade_ceiling", 0.05) != currentTheme().success);

        user.dragSlider("road.grade_ceiling", 0.1);
        QCOMPARE(trackAt(user, "road.grade_ceiling", -0.05), currentTheme().success);
        user.choosePreset("tapered");
        QVERIFY(trackAt(user, "road.grade_ceiling", -0.05) != currentTheme().success);
        user.choosePreset("None");
        QCOMPARE(trackAt(user, "road.grade_ceiling", -0.05), currentTheme().success);
    }

    void aFitEndsAsOneEditAndOneThatIsNotMetAsNone() {
        User user;
        user.drop({sourceFile("scenes/slide.yaml")});
        user.choosePreset("empty");
        user.type("lattice.node_mass", "30");
        user.type("pump.full_swing", "0.12");
        user.press(Qt::Key_F8);
        auto& page = user.find<FitPage>();
        start(user, page);
        VERIFY_CONTAINS(statusOf(user, page), "These are your values now");
        VERIFY_NEAR(metricOf(user.settle(), "lip_period"), 1.24, 0.01);
        user.bench.document()->undoStack().undo();
        QVERIFY(user.number("lattice.node_mass") == 30);
        QVERIFY(user.number("pump.full_swing") == 0.12);

        fill(user.find<PairList>("targets", &page), "lip_travel", {{"value", "9"}});
        start(user, page);
        VERIFY_CONTAINS(statusOf(user, page), "The nearest that lip_travel came to 9 m");
        QCOMPARE(user.number("pump.full_swing"), 0.12);
        user.click("take");
        QVERIFY(user.number("pump.full_swing") > 0.5);
    }

    void aRankingLeadsToASweepThatCanBeNamedAndChecked() {
        Scratch scratch;
        const std::string scene = scratch.write("a.yaml", contentOf(sourceFile("scenes/hose.yaml")));
        overwrite(scene, replaced(replaced(contentOf(scene), "tuning: ../tuning/hose.yaml\n", ""), "checks:\n",
                                  "checks:\n  leaps: {formula: mean_tip_height > 1, across: price}\n"));
        User user;
        user.drop({scene});
        VERIFY_CONTAINS(user.listed("Checks", "5 checks").title.toStdString(), "1 still pending");
        user.press(Qt::Key_F7, Qt::ShiftModifier);
        auto& page = user.find<RankPage>();
        QTRY_VERIFY(page.isVisible());
        for (const char* key : {"pump.flow", "nozzle.most_thrust"}) {
            QTest::mouseClick(&user.find<QToolButton>("add", &page), Qt::LeftButton);
            page.findChild<PairList*>()->findChildren<QComboBox*>("key").back()->setEditText(key);
        }
        start(user, page);
        VERIFY_CONTAINS(statusOf(user, page), "Of 2 tunables, 1 moves it by under");
        auto& bars = user.find<QTreeWidget>({}, &page);
        const QPoint first = bars.visualItemRect(bars.topLevelItem(0)).topLeft() + QPoint(20, 5);
        QTest::mouseClick(bars.viewport(), Qt::LeftButton, {}, first);
        QTest::mouseDClick(bars.viewport(), Qt::LeftButton, {}, first);
        finish(user);
        COMPARE_TEXT(user.find<SweepChart>().summary()->across.key, "nozzle.most_thrust");

        user.willAnswer({"price", "Replace"});
        QTest::mouseClick(&user.find<QPushButton>("name", &user.find<SweepPage>()), Qt::LeftButton);
        user.settle();
        VERIFY_CONTAINS(user.listed("Checks", "leaps").detail.toStdString(),
                        "of 11 runs of price, first with nozzle.most_thrust=0");
        user.bench.document()->undoStack().undo();
        user.settle();
        QCOMPARE(user.bench.setup()->scene.sweeps.front().vary.size(), 2U);
        user.clickRow("Checks", "leaps");
        finish(user);
        VERIFY_CONTAINS(user.listed("Checks", "leaps").detail.toStdString(), "of 324 runs of price");
    }
};

SHAKEDOWN_SUITE(StudyTest)

} // namespace shakedown::testing

#include "study_test.moc"
