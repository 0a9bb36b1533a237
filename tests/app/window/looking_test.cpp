#include "core/base/numbers.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/formulas/formula_field.h"
#include "panels/plots/lane_plot.h"
#include "panels/plots/plots_panel.h"
#include "panels/viewport/viewport_panel.h"
#include "tests/app/window/user.h"
#include "tests/support/fixtures.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

#include <numbers>

namespace shakedown::testing {

/// The panels that look at frames, on a log of a ball that circles twice a second.
class LookingTest : public QObject {
    Q_OBJECT

    static std::string circlingBall(Scratch& scratch) {
        return scratch.write("ball.csv", csvOf("ramp (m),pos.x,pos.y,pos.z,note", 1001, 0.01, [](double time) {
                                 const double angle = 4 * std::numbers::pi * time;
                                 return exactText(withoutNoise(2 * time)) + "," + exactText(3 * std::cos(angle)) +
                                        ",1," + exactText(3 * std::sin(angle)) + (time < 5 ? ",early" : ",=late()");
                             }));
    }
    static LanePlot& lanesOf(const User& user) { return user.find<PlotsPanel>().plot(); }
    static QPoint pointAt(const LanePlot& plot, double time) {
        return {qRound(plot.axisRect(0)->axis(QCPAxis::atBottom)->coordToPixel(time)), 40};
    }

private slots:
    void aLogOpensWithItsPathItsStatesAndLiveValues() {
        Scratch scratch;
        User user;
        user.drop({circlingBall(scratch)});
        QVERIFY(lanesOf(user).lanes().back().isStates());
        user.bench.cursor().seek(0.25);
        auto& viewport = user.find<ViewportPanel>();
        QTRY_VERIFY_WITH_TIMEOUT(viewport.settled() && viewport.frame(), 60'000);
        QVERIFY(viewport.frame().value().drawing.subject.position.x < -49); // Half a turn, in a picture 100 wide.

        auto& tree = user.find<QTreeWidget>({}, &user.raise("Channels"));
        QTRY_COMPARE(tree.topLevelItem(0)->text(1), "0.5 m");
        QTest::keyClicks(&user.find<QLineEdit>({}, &user.dock("Channels")), "POS z");
        QTRY_COMPARE(tree.topLevelItemCount(), 1);
        QCOMPARE(tree.topLevelItem(0)->childCount(), 1);
        tree.setCurrentItem(tree.topLevelItem(0)->child(0));
        QTest::keyClick(&tree, Qt::Key_Return);
        COMPARE_TEXT(lanesOf(user).lanes().back().curves.front().channel.info.name, "pos.z");
    }

    void aRightClickOnAPlotOffersToRemoveItsChannel() {
        Scratch scratch;
        User user;
        user.drop({circlingBall(scratch)});
        lanesOf(user).replot(); // Lays out the axes.
        const QPoint at = pointAt(lanesOf(user), 5);
        QContextMenuEvent click(QContextMenuEvent::Mouse, at, lanesOf(user).mapToGlobal(at));
        QApplication::sendEvent(&lanesOf(user), &click);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        QVERIFY(menu->actions().front()->text() == "Remove ramp");
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().front()).center());
        QCOMPARE(std::ranges::count(user.bench.selection().plotted(), "ramp"), 0);
    }

    void twoCursorsGiveARangeItsFiguresAndItsCsv() {
        Scratch scratch;
        User user;
        user.drop({circlingBall(scratch)});
        lanesOf(user).replot(); // Lays out the axes.
        QTest::mouseClick(&lanesOf(user), Qt::LeftButton, Qt::ControlModifier, pointAt(lanesOf(user), 7));
        VERIFY_NEAR(user.bench.cursor().second().value_or(0), 7, 0.05);
        user.press(Qt::Key_M);
        user.bench.cursor().seek(4);
        user.press(Qt::Key_M);
        user.bench.cursor().seek(5);
        QWidget& range = user.raise("Range");
        QTRY_COMPARE(user.find<QLabel>("heading", &range).text(), "4.000 to 5.000 s: Δ 1.000 s, 101 frames");
        const QTreeWidgetItem* ramp = user.find<QTreeWidget>({}, &range).findItems("ramp, m", Qt::MatchExactly).at(0);
        QCOMPARE(ramp->text(3).trimmed() + " " + ramp->text(6).trimmed(), "2 9");

        user.willAnswer({qt(scratch.path("range.csv"))});
        user.click("saveRange");
        user.bench.writing().finish();
        const std::string csv = contentOf(scratch.path("range.csv"));
        QCOMPARE(std::ranges::count(csv, '\n'), 102);
        QVERIFY(csv.ends_with(",'=late()\n"));
    }

    void theFramesTableFollowsTheCursorAndLeadsIt() {
        Scratch scratch;
        User user;
        user.drop({circlingBall(scratch)});
        auto& table = user.find<QTableView>({}, &user.raise("Frames"));
        user.bench.cursor().seek(8);
        QTRY_COMPARE(table.selectionModel()->selectedRows().value(0).data().toString(), "8.000");
        const QModelIndex here = table.selectionModel()->selectedRows().at(0);
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualRect(here.siblingAtRow(here.row() + 2)).center());
        QCOMPARE(user.bench.cursor().time(), 8.02);
    }

    void xyHistogramAndSpectrumShowTheChosenChannel() {
        Scratch scratch;
        User user;
        user.drop({circlingBall(scratch)});
        auto& xy = user.find<QCustomPlot>({}, &user.raise("XY"));
        QTRY_COMPARE(xy.xAxis->label() + " " + xy.yAxis->label(), "pos.x pos.z");
        QTest::mouseClick(&xy, Qt::LeftButton, {},
                          QPointF(xy.xAxis->coordToPixel(-3), xy.yAxis->coordToPixel(0)).toPoint());
        VERIFY_NEAR(std::fmod(user.bench.cursor().time(), 0.5), 0.25, 1e-9);

        auto& counts = user.find<QLabel>("summary", &user.raise("Histogram"));
        QTRY_VERIFY2(counts.text().startsWith("1001 samples, mean 10 m"), qPrintable(counts.text()));
        QWidget& spectrum = user.raise("Spectrum");
        QTRY_VERIFY(user.find<QComboBox>("Channel", &spectrum).count() > 0);
        QTest::keyClick(&user.find<QComboBox>("Channel", &spectrum), Qt::Key_Down);
        auto& peak = user.find<QLabel>("summary", &spectrum);
        QTRY_COMPARE(peak.text(), "Strongest at 2 Hz, a period of 0.5\u00A0s, amplitude 3");
    }

    void aFormulaIsCompletedAndJumpsFromSpanToSpan() {
        Scratch scratch;
        User user;
        user.drop({circlingBall(scratch)});
        user.press(Qt::Key_G, Qt::ControlModifier);
        auto& field = user.find<FormulaField>("find");
        QTest::keyClicks(&field, "ra");
        QTest::keyClick(&field, Qt::Key_Tab);
        QTest::keyClicks(&field, " > 3 and pos.x > 2.999");
        COMPARE_TEXT(field.formula(), "ramp > 3 and pos.x > 2.999");
        QTest::keyClick(&field, Qt::Key_Return);
        QCOMPARE(user.bench.cursor().time(), 2.0);
        user.press(Qt::Key_F3);
        QCOMPARE(user.bench.cursor().time(), 2.5);
        user.press(Qt::Key_F3, Qt::ShiftModifier);
        QCOMPARE(user.bench.cursor().time(), 2.0);
    }

    void aBookmarkKeepsItsNoteInTheScene() {
        Scratch scratch;
        circlingBall(scratch);
        const std::string scene = scratch.write("scene.yaml", "log: ball.csv # mine\n");
        User user;
        user.drop({scene});
        user.bench.cursor().seek(2.5);
        user.press(Qt::Key_B);
        auto& note = user.find<QLineEdit>({}, &user.find<QTreeWidget>({}, &user.dock("Marks")));
        QTest::keyClicks(&note, "<b>here</b>: #1");
        user.click("Save");
        const Bookmark kept = setupOf(scene).scene.bookmarks.at(0);
        QCOMPARE(kept.time, 2.5);
        COMPARE_TEXT(kept.note, "<b>here</b>: #1");
        QVERIFY(contentOf(scene).starts_with("log: ball.csv # mine\n"));
    }

    void aSpikeOfOneRowIsOnScreenAndInTheSavedPictures() {
        Scratch scratch;
        User user;
        user.drop({scratch.write("spike.csv",
                                 csvOf("v", 300'000, 0.001, [](double time) { return time == 123.456 ? "9" : "0"; }))});
        LanePlot& plot = lanesOf(user);
        const auto showsSpike = [&](const QImage& image, int scale) {
            const QPoint at(pointAt(plot, 123.456).x(),
                            qRound(plot.axisRect(0)->axis(QCPAxis::atLeft)->coordToPixel(8.3)));
            const QRgb colour = currentTheme().of(plot.lanes().front().curves.front().channel.info).rgb();
            return std::ranges::any_of(std::array{-2, -1, 0, 1, 2},
                                       [&](int off) { return image.pixel(at * scale + QPoint(off, 0)) == colour; });
        };
        QTRY_VERIFY(showsSpike(plot.grab().toImage(), 1));
        for (const char* name : {"plot.png", "plot.pdf"}) {
            user.willAnswer({qt(scratch.path(name))});
            user.find<QAction>("Save the Plots as PNG or PDF…").trigger();
            user.bench.writing().finish();
        }
        QVERIFY(showsSpike(QImage(qt(scratch.path("plot.png"))), 2));
        const std::string pdf = contentOf(scratch.path("plot.pdf"));
        QVERIFY(pdf.starts_with("%PDF"));
        QVERIFY(pdf.find("/Subtype /Image") == std::string::npos);
    }
};

SHAKEDOWN_SUITE(LookingTest)

} // namespace shakedown::testing

#include "looking_test.moc"
