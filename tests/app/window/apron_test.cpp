#include "core/base/text.h"
#include "panels/viewport/viewport_panel.h"
#include "tests/app/window/user.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QTreeWidget>

namespace shakedown::testing {

class ApronTest : public QObject {
    Q_OBJECT

private slots:
    void theSceneOpensWithItsPortraitAndSpectrum() {
        User user;
        user.drop({sourceFile("scenes/slide.yaml")});
        const auto chosenIn = [&](const char* dock) {
            QStringList names;
            for (const QComboBox* box : user.dock(dock).findChildren<QComboBox*>())
                if (box->isVisible() && !user.dock(dock).visibleRegion().isEmpty())
                    names << box->currentText();
            return names.join(" ");
        };
        QTRY_COMPARE(chosenIn("XY"), "lip.displacement lip.velocity");
        QTRY_COMPARE(chosenIn("Spectrum"), "lip.displacement");
    }

    void theRidesSortSeekAndSave() {
        Scratch scratch;
        User user;
        user.drop({sourceFile("scenes/slide.yaml")});
        auto& table = user.find<QTreeView>({}, &user.raise("Tables"));
        QTRY_COMPARE(table.model()->rowCount(), 9);
        QHeaderView* header = table.header();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionViewportPosition(1) + 12, 8});
        QCOMPARE(table.model()->index(0, 1).data().toString(), "cake");
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(table.model()->index(0, 1)).center());
        VERIFY_NEAR(user.bench.cursor().time(), table.model()->index(0, 0).data().toDouble(), 0.02);
        QVERIFY(user.bench.cursor().time() > 8);
        user.willAnswer({QString::fromStdString(scratch.path("rides.csv"))});
        user.click("saveTable");
        QTRY_VERIFY(QFile::exists(QString::fromStdString(scratch.path("rides.csv"))));
        const Texts lines = split(contentOf(scratch.path("rides.csv")), '\n');
        QVERIFY(lines.at(0).starts_with("time (s),kind,phase"));
        QVERIFY(split(lines.at(1), ',').at(1) == "cake");
    }

    void theCostPanelShowsWhatTheBoundingBoxBuys() {
        User user;
        user.drop({sourceFile("scenes/slide.yaml")});
        auto& costs = user.find<QTreeWidget>({}, &user.raise("Cost"));
        const auto shown = [&](const char* row) { return costs.findItems(row, Qt::MatchExactly).at(0)->text(1); };
        QTRY_VERIFY(costs.topLevelItemCount() > 0);
        QVERIFY(shown("lattice").endsWith("µs"));
        QVERIFY(shown("work.rejected").toDouble() > 0);
        QTest::keyClick(&user.find<QCheckBox>({}, &user.row("solver.bounding_box")), Qt::Key_Space);
        user.settle();
        QTRY_COMPARE(shown("work.rejected").toDouble(), 0.0);
    }

    void inPlayEachTapShovesOneRider() {
        User user;
        user.drop({sourceFile("scenes/slide.yaml")});
        const auto shoved = [&] {
            return findSeries(user.bench.outcome()->run, "shoved").at(user.bench.cursor().time());
        };
        user.click("Drive");
        QTRY_VERIFY(user.bench.runs().live() && user.bench.cursor().time() > 0.3);
        user.press(Qt::Key_Space);
        QTRY_COMPARE(shoved(), 1.0);
        const double first = user.bench.cursor().time();
        QTRY_VERIFY(user.bench.cursor().time() > first + 0.7);
        QCOMPARE(shoved(), 1.0);
        user.press(Qt::Key_Space);
        QTRY_COMPARE(shoved(), 2.0);
        user.press(Qt::Key_Escape);
        QTRY_VERIFY(!user.bench.runs().live());
        QCOMPARE(findSeries(user.settle().run, "shoved").at(first + 0.1), 1.0);
    }

    void aLongRunShowsItsFirstFramesWhileItIsSimulated() {
        Scratch scratch;
        User user;
        bool shownEarly = false;
        connect(&user.bench, &Workbench::outcomeChanged, this, [&] {
            const Outcome* outcome = user.bench.outcome();
            shownEarly |= outcome && outcome->run.hasFrames() && !outcome->run.complete;
        });
        user.drop({scratch.write(
            "long.yaml",
            "simulation: slide\nrate: 60\nseconds: 120\nvalues: {riders.cast: delegation, solver.sleeping: false}\n")});
        QVERIFY(shownEarly);
        QVERIFY(user.settle().run.end() == 120);
    }
};

SHAKEDOWN_SUITE(ApronTest)

} // namespace shakedown::testing

#include "apron_test.moc"
