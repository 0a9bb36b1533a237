#include "panels/common/widgets.h"
#include "panels/plots/curve_painter.h"
#include "panels/plots/plots_panel.h"
#include "panels/plots/pointer_values.h"
#include "tests/app/window/user.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

/// Axes, the pointer and compared runs, in the plots.
class PlottingTest : public QObject {
    Q_OBJECT

    static std::string logOf(Scratch& scratch, const std::string& name, const std::string& header, double speed) {
        return scratch.write(name, csvOf(header, 101, 0.1, [=](double time) {
                                 return exactText(withoutNoise(speed * time)) + "," +
                                        exactText(withoutNoise(5000 + 100 * time));
                             }));
    }
    static void turnWheel(QWidget& widget, QPoint at) {
        QWheelEvent event(at, widget.mapToGlobal(at), {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&widget, &event);
    }

private slots:
    void anotherUnitGetsItsOwnAxisWhichZooms() {
        Scratch scratch;
        User user;
        user.drop({logOf(scratch, "a.csv", "speed (m/s),engine (rpm)", 2)});
        auto& panel = user.find<PlotsPanel>();
        panel.addChannels({"engine"}, 0);
        LanePlot& plot = panel.plot();
        plot.repaint();
        const QCPAxisRect& rect = *plot.axisRect(0);
        QVERIFY(rect.axis(QCPAxis::atLeft)->range().upper < 25);
        QVERIFY(rect.axis(QCPAxis::atRight)->range().lower > 4000);
        QCOMPARE(rect.axis(QCPAxis::atRight)->label(), "rpm");

        const double height = rect.axis(QCPAxis::atRight)->range().size();
        turnWheel(plot, {rect.right() + 10, rect.center().y()});
        VERIFY_NEAR(rect.axis(QCPAxis::atRight)->range().size() / height, 0.512, 0.001);
        QVERIFY(!plot.isZoomed());
        QTest::mouseDClick(&plot, Qt::LeftButton, {}, rect.center());
        QCOMPARE(rect.axis(QCPAxis::atRight)->range().size(), height);

        const QPoint pointer(qRound(rect.axis(QCPAxis::atBottom)->coordToPixel(4)), rect.center().y());
        QMouseEvent hover(QEvent::MouseMove, pointer, plot.mapToGlobal(pointer), Qt::NoButton, {}, {});
        QApplication::sendEvent(&plot, &hover);
        QCOMPARE(plot.pointer(), std::optional(pointer));
        QCOMPARE(valuesUnder(plot, pointer), (QStringList{"4.000 s", "speed  8 m/s", "engine  5400 rpm"}));
    }

    void noTableCutsAValueShort() {
        Scratch scratch;
        User user;
        user.window.resize(1366, 730);
        user.drop({scratch.write(
            "race.yaml",
            "simulation: hill\nmetrics:\n  energy: {formula: 0 - max(speed) * 1234, unit: joules per kilogram}\n")});
        for (const char* title : {"Metrics", "Tables", "Channels"}) {
            auto& view = user.find<QTreeView>({}, user.raise(title).parent());
            for (int column = 1; column < view.header()->count(); ++column)
                QTRY_VERIFY2(view.isColumnHidden(column) ||
                                 view.columnWidth(column) >=
                                     static_cast<QAbstractItemView&>(view).sizeHintForColumn(column),
                             title);
        }
    }

    void channelsOfOtherNamesArePairedAndARunHasOneColour() {
        Scratch scratch;
        User user;
        user.drop({logOf(scratch, "a.csv", "speed (m/s),engine (rpm)", 2),
                   logOf(scratch, "b.csv", "kph (km/h),engine (rpm)", 7.2)});
        user.settle();
        std::ignore = user.raise("Compare");
        user.willHandle([&](QDialog& dialog) {
            user.find<QComboBox>("ours", &dialog).setCurrentText("speed");
            user.find<QComboBox>("theirs", &dialog).setCurrentText("kph");
            QTest::mouseClick(dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok), Qt::LeftButton);
        });
        user.click("pair");
        VERIFY_NEAR(findSeries(user.settle().references.front().run, "speed").at(5), 10, 1e-9);
        const std::vector<Lane>& lanes = user.find<PlotsPanel>().plot().lanes();
        QCOMPARE(lanes.at(0).curves.size(), 2U);
        QCOMPARE(colourOf(lanes.at(0).curves.front()), colourOf(lanes.at(1).curves.front()));
        QVERIFY(colourOf(lanes.at(0).curves.front()) != colourOf(lanes.at(0).curves.back()));
    }
};

SHAKEDOWN_SUITE(PlottingTest)

} // namespace shakedown::testing

#include "plotting_test.moc"
