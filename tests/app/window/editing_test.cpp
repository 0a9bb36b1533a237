#include "panels/tunables/tunable_row.h"
#include "panels/tunables/value_slider.h"
#include "tests/app/window/user.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QtWidgets>
#include <filesystem>

namespace shakedown::testing {

class EditingTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_scratch;
    std::optional<User> m_user;
    std::string m_tuning;
    std::string m_shipped = contentOf(sourceFile("tuning/hill.yaml"));

    User& onTheHill() {
        m_user.value().drop({m_scratch.value().copyHill()});
        return m_user.value();
    }
    static TunableRow& rowOf(const User& user, const QString& key) { return dynamic_cast<TunableRow&>(user.row(key)); }

private slots:
    void init() {
        m_tuning = m_scratch.emplace().path("tuning/hill.yaml");
        m_user.emplace();
    }
    void cleanup() { m_user.reset(); }

    void everyKindOfValueIsEditedUndoneAndSaved() {
        User& user = onTheHill();
        user.type("cart.brake", "16");
        user.type("crash.crates_lost", "3");
        user.type("crates.thrust", "1, 2.5");
        QTest::mouseClick(&user.find<QCheckBox>({}, &user.row("road.taper_crests")), Qt::LeftButton, {}, {6, 8});
        QTest::keyClick(&user.find<QComboBox>({}, &user.row("driver.line")), Qt::Key_Down);
        QCOMPARE(metricOf(user.settle(), "creases"), 0.0);
        for (int step = 0; step < 5; ++step)
            user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!user.window.isWindowModified());
        for (int step = 0; step < 5; ++step)
            user.press(Qt::Key_Y, Qt::ControlModifier);
        user.press(Qt::Key_S, Qt::ControlModifier);
        for (const char* line :
             {"brake: 16.0 ", "crates_lost: 3 ", "thrust: [1.0, 2.5]\n", "taper_crests: true ", "line: centre "})
            VERIFY_CONTAINS(contentOf(m_tuning), line);
    }

    void aBadValueIsExplainedAtItsRow() {
        User& user = onTheHill();
        user.type("crash.crates_lost", "1.5");
        VERIFY_CONTAINS(user.find<QLabel>("error", &user.row("crash.crates_lost")).text().toStdString(),
                        "must be a whole number");
        QVERIFY(!user.window.isWindowModified());
    }

    void marksAndResetGoToTheFileAndThenTheDefault() {
        User& user = onTheHill();
        user.type("cart.rolling", "0.2");
        user.click("Save");
        QVERIFY(!rowOf(user, "cart.rolling").differsFromFile());
        QVERIFY(rowOf(user, "cart.rolling").differsFromDefault());
        user.type("cart.rolling", "0.3");
        QVERIFY(rowOf(user, "cart.rolling").differsFromFile());
        for (const double value : {0.2, 0.14}) {
            QTest::mouseClick(&user.find<QToolButton>("reset", &user.row("cart.rolling")), Qt::LeftButton);
            QCOMPARE(user.number("cart.rolling"), value);
        }
    }

    void searchFindsByKeyOrMeaning() {
        User& user = onTheHill();
        user.press(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), "full brake");
        const auto rows = user.find<QScrollArea>({}, &user.dock("Tunables")).widget()->findChildren<TunableRow*>();
        QCOMPARE(rows.size(), 1);
        QCOMPARE(rows.front()->objectName(), "cart.brake");
    }

    void changesBecomeAPreset() {
        User& user = onTheHill();
        user.type("cart.drag", "0.004");
        user.willAnswer({"slippery"});
        user.click("Save Changes as a Preset…");
        QCOMPARE(user.find<QComboBox>("presets").currentText(), "slippery");
        user.choosePreset("None");
        QCOMPARE(user.number("cart.drag"), 0.0052);
        user.choosePreset("slippery");
        QCOMPARE(user.number("cart.drag"), 0.004);
    }

    void hotReloadMergesReportsAndAsks() {
        User& user = onTheHill();
        user.type("cart.brake", "16");
        const std::string lifted = replaced(m_shipped, "grade_ceiling: -0.02", "grade_ceiling: 1.0");
        std::filesystem::rename(m_scratch.value().write("new", lifted), m_tuning);
        QTRY_VERIFY(user.listed("Checks", "no_stall_bands").glyph == Glyph::Fail);
        QCOMPARE(user.find<QLineEdit>({}, &user.row("road.grade_ceiling")).text(), "1");
        QCOMPARE(user.number("cart.brake"), 16.0);

        overwrite(m_tuning, replaced(lifted, "grade_ceiling", "grade_cieling"));
        QTRY_VERIFY(user.banner("status").contains(
            "hill.yaml:5: unknown key 'road.grade_cieling'; did you mean 'road.grade_ceiling'?"));
        QCOMPARE(user.number("road.grade_ceiling"), 1.0);

        user.willAnswer({"Take the File's"});
        overwrite(m_tuning, replaced(lifted, "brake: 15.0", "brake: 20.0"));
        QTRY_COMPARE(user.number("cart.brake"), 20.0);
        VERIFY_CONTAINS(user.asked(), "cart.brake: yours is '16', and tuning/hill.yaml now has '20'");
        QCOMPARE(user.banner("status"), "");
    }

    void closingWithEditsAsks() {
        User& user = onTheHill();
        user.type("cart.brake", "16");
        user.willAnswer({"Cancel", "Save"});
        QVERIFY(!user.window.close());
        COMPARE_TEXT(contentOf(m_tuning), m_shipped);
        QVERIFY(user.window.close());
        VERIFY_CONTAINS(contentOf(m_tuning), "brake: 16.0");
    }

    void aBadDropLeavesTheOpenSceneAlone() {
        User& user = onTheHill();
        user.type("cart.brake", "16");
        user.drop({m_scratch.value().write("bad.yaml", "a: 1\na: 2\n")});
        QVERIFY(user.banner("message").contains("bad.yaml:2: duplicate key"));
        QCOMPARE(user.number("cart.brake"), 16.0);
        user.type("cart.brake", "17");
        QCOMPARE(user.banner("message"), "");
    }

    void twoStepsOfATenthSaveAsThreeTenths() {
        User& user = m_user.value();
        const std::string before = contentOf(sourceFile("tests/data/slider_noise.yaml"));
        const std::string file = m_scratch.value().write("t.yaml", before);
        user.drop({file});
        QVERIFY(!user.dock("Plots").isVisible());
        user.find<ValueSlider>({}, &user.row("lift")).setFocus();
        user.press(Qt::Key_Right);
        user.press(Qt::Key_Right);
        user.press(Qt::Key_S, Qt::ControlModifier);
        COMPARE_TEXT(contentOf(file), replaced(before, "lift: 0.1", "lift: 0.3"));
    }

    void aFormulaShowsItsErrorAtItsPlaceAndThenApplies() {
        User& user = onTheHill();
        QWidget& panel = user.raise("Formulas");
        user.click("new");
        QTest::keyClicks(&user.find<QLineEdit>("name", &panel), "slowest");
        auto& formula = user.find<QPlainTextEdit>({}, &panel);
        QTest::keyClicks(&formula, "min(sped)");
        QCOMPARE(formula.extraSelections().value(0).cursor.selectedText(), "sped");
        QVERIFY(user.find<QLabel>("result", &panel).text().contains("did you mean 'speed'?"));
        QVERIFY(!user.find<QPushButton>("apply", &panel).isEnabled());
        formula.selectAll();
        QTest::keyClicks(&formula, "min(speed)");
        QTest::keyClick(&formula, Qt::Key_Return);
        QCOMPARE(metricOf(user.settle(), "slowest"), 6.0);

        user.clickRow("Formulas", "keeps_air_time");
        formula.selectAll();
        QTest::keyClicks(&formula, "speed < 40");
        user.press(Qt::Key_S, Qt::ControlModifier); // With no Apply.
        VERIFY_CONTAINS(contentOf(user.bench.setup()->scene.file), "formula: speed < 40");
        QVERIFY(!user.settle().failedSpans().empty());
        user.click("remove");
        QCOMPARE(user.settle().checks.size(), 3U);
    }
};

SHAKEDOWN_SUITE(EditingTest)

} // namespace shakedown::testing

#include "editing_test.moc"
