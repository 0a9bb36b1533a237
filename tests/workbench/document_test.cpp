#include "runner/load/open_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "workbench/changes.h"
#include "workbench/workbench.h"

#include <QSignalSpy>
#include <filesystem>

namespace shakedown::testing {

namespace fs = std::filesystem;

class DocumentTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_scratch;
    std::unique_ptr<Document> m_document;
    std::string m_scene;
    std::string m_tuning;
    std::string m_shippedTuning = contentOf(sourceFile("tuning/hill.yaml"));
    std::string m_shippedScene;

    [[nodiscard]] const Setup& setup() const { return *m_document->setup(); }
    [[nodiscard]] double number(const std::string& key) const { return std::get<double>(setup().tuning.at(key).value); }
    [[nodiscard]] std::string withRolling(const std::string& value) const {
        return replaced(m_shippedTuning, "rolling: 0.14", "rolling: " + value);
    }
    void set(const std::string& key, double value, int gesture = 0) {
        QVERIFY(!m_document->change(tunableChange(setup(), key, value, gesture)));
    }

private slots:
    void init() {
        m_scene = m_scratch.emplace().copyHill();
        m_shippedScene = contentOf(m_scene);
        m_tuning = m_scratch->path("tuning/hill.yaml");
        m_document = std::make_unique<Document>(openFile(m_scene), Overrides{});
    }

    void everyWayOfSavingIsSeenEveryTime() {
        const std::string folder = m_scratch->path("tuning");
        const std::vector<std::function<void(const std::string&)>> ways{
            [&](const std::string& text) { overwrite(m_tuning, text); },
            [&](const std::string& text) { fs::rename(m_scratch->write("tuning/new", text), m_tuning); },
            [&](const std::string& text) {
                fs::rename(m_tuning, m_tuning + "~");
                overwrite(m_tuning, text);
            },
            [&](const std::string& text) {
                fs::remove(m_tuning);
                QTRY_VERIFY(m_document->diskProblem());
                overwrite(m_tuning, text);
            },
            [&](const std::string& text) {
                overwrite(m_tuning, "");
                QTRY_VERIFY(m_document->diskProblem());
                overwrite(m_tuning, text);
            },
            [&](const std::string& text) {
                fs::remove_all(folder + ".old");
                fs::rename(folder, folder + ".old");
                overwrite(m_tuning, text);
            }};
        for (int save = 0; save < 12; ++save) {
            ways[save / 2](withRolling(std::to_string(save + 1)));
            QTRY_COMPARE(number("cart.rolling"), save + 1.0);
            QVERIFY(!m_document->diskProblem());
        }
    }

    void aBrokenFileKeepsValuesAndEditsAndIsNotOverwritten() {
        set("cart.brake", 16);
        overwrite(m_tuning, "cart:\n  rolling: fast\n");
        QTRY_VERIFY(m_document->diskProblem());
        QCOMPARE(m_document->diskProblem().value().location.line, 2);
        QCOMPARE(number("cart.rolling"), 0.14);
        VERIFY_CONTAINS(m_document->save().value().message, "Your edits are kept");
        COMPARE_TEXT(contentOf(m_tuning), "cart:\n  rolling: fast\n");
        overwrite(m_tuning, withRolling("0.2"));
        QVERIFY(!m_document->save()); // Before the watcher has looked.
        COMPARE_TEXT(contentOf(m_tuning), replaced(withRolling("0.2"), "brake: 15.0", "brake: 16.0"));
    }

    void aClashBlocksSavingUntilItIsSettled() {
        for (const bool keepMine : {true, false}) {
            const QSignalSpy conflicts(m_document.get(), &Document::conflicted);
            set("cart.rolling", keepMine ? 0.5 : 0.6);
            overwrite(m_tuning, withRolling("0.3"));
            QTRY_COMPARE(conflicts.count(), 1);
            VERIFY_CONTAINS(m_document->save().value().message, "changed both here and on disk");
            m_document->resolveConflicts(keepMine);
            QVERIFY(!m_document->save());
            COMPARE_TEXT(contentOf(m_tuning), withRolling(keepMine ? "0.5" : "0.3"));
        }
        m_document->undoStack().undo();
        QCOMPARE(number("cart.rolling"), 0.6);
    }

    void aDragIsOneStepAndOneThatComesBackIsNone() {
        for (const double value : {0.2, 0.3, 0.4})
            set("cart.rolling", value, 1);
        for (const double value : {0.5, 0.4})
            set("cart.rolling", value, 2);
        QCOMPARE(m_document->undoStack().count(), 1);
        QVERIFY(!m_document->save());
        m_document->undoStack().undo();
        QVERIFY(!m_document->save());
        COMPARE_TEXT(contentOf(m_tuning), m_shippedTuning);
    }

    void aKeyOfTheActivePresetIsEditedThere() {
        QVERIFY(!m_document->choosePreset("uncapped"));
        set("road.grade_ceiling", 0.5);
        set("cart.rolling", 0.2);
        QVERIFY(!m_document->save());
        COMPARE_TEXT(contentOf(m_scene), replaced(m_shippedScene, "grade_ceiling: 1}", "grade_ceiling: 0.5}"));
        COMPARE_TEXT(contentOf(m_tuning), withRolling("0.2"));
    }

    void editsMoveIntoANewPresetAndBack() {
        QVERIFY(!m_document->choosePreset("uncapped"));
        set("cart.rolling", 0.2);
        QVERIFY(!m_document->change(presetFromEdits(*m_document, "mine: 1")));
        QVERIFY(!m_document->save());
        COMPARE_TEXT(contentOf(m_tuning), m_shippedTuning);
        const Setup reopened = setupOf(m_scene, {.preset = "mine: 1"});
        QVERIFY(reopened.tuning.at("cart.rolling").value == Value(0.2));
        QVERIFY(reopened.tuning.at("road.grade_ceiling").value == Value(1.0));
        m_document->undoStack().undo();
        QVERIFY(!m_document->save());
        COMPARE_TEXT(setup().preset, "uncapped");
        COMPARE_TEXT(contentOf(m_scene), m_shippedScene);
    }

    void formulasAreChangedRemovedAndBroughtBack() {
        const auto named = [&](const std::string& name) {
            return *std::ranges::find(setup().scene.definitions, name, &Definition::name);
        };
        const Definition check = named("no_stall_bands");
        const Definition metric = named("top_speed");
        Definition withUnit = metric;
        withUnit.unit = "kph";
        QVERIFY(!m_document->change(definitionChange(setup(), &metric, &withUnit)));
        QVERIFY(!m_document->change(definitionChange(setup(), &check, nullptr)));
        COMPARE_TEXT(named("top_speed").unit, "kph");
        m_document->undoStack().setIndex(0);
        QVERIFY(!m_document->hasUnsavedEdits());
        m_document->undoStack().setIndex(2);
        QVERIFY(!m_document->save());
        QVERIFY(contentOf(m_scene).find("no_stall_bands") == std::string::npos);
        m_document->undoStack().setIndex(0);
        COMPARE_TEXT(named("no_stall_bands").why, check.why);
        COMPARE_TEXT(named("top_speed").formula + named("top_speed").unit, metric.formula);
    }

    void aChangeThatDoesNotLoadIsRefusedWhole() {
        VERIFY_CONTAINS(m_document->change(tunableChange(setup(), "road.base_grades", Numbers{0})).value().message,
                        "equally long");
        QVERIFY(!m_document->hasUnsavedEdits());
        QCOMPARE(m_document->undoStack().count(), 0);
    }

    void aReadOnlyFileKeepsTheEdits() {
        set("cart.rolling", 0.2);
        fs::permissions(m_tuning, fs::perms::owner_read);
        VERIFY_CONTAINS(m_document->save().value().text(), "hill.yaml: the file is read-only");
        QVERIFY(m_document->hasUnsavedEdits());
        COMPARE_TEXT(contentOf(m_tuning), m_shippedTuning);
    }

    void aBareRoadReloadsAndSavesAsAScene() {
        const std::string road = m_scratch->write("roads/r.csv", "distance,height\n0,9\n100,0\n");
        m_document = std::make_unique<Document>(openFile(road), Overrides{});
        set("start.speed", 12);
        overwrite(road, "distance,height\n0,9\n2000,0\n");
        QTRY_COMPARE(setup().road->length(), 2000.0);
        QVERIFY(!m_document->saveSceneAs(m_scratch->path("scenes/r.yaml")));
        const Setup saved = setupOf(m_scratch->path("scenes/r.yaml"));
        QVERIFY(saved.road);
        QVERIFY(saved.tuning.at("start.speed").value == Value(12.0));
        VERIFY_CONTAINS(contentOf(saved.scene.file), "../roads/r.csv");
    }

    void aBareTuningFileSavesBeforeItsSceneHasAName() {
        const std::string file = m_scratch->write("t.yaml", "a: 1\n");
        m_document = std::make_unique<Document>(openFile(file), Overrides{});
        set("a", 2);
        QVERIFY(!m_document->change(addedExport(*m_document, m_scratch->path("t.ts"))));
        QVERIFY(!m_document->save());
        COMPARE_TEXT(contentOf(file), "a: 2\n");
        QVERIFY(m_document->hasUnsavedEdits());
        QVERIFY(!fs::exists(setup().scene.file));
    }

    void aFloodOfEditsEndsOnTheLastAndLeavesTheCursor() {
        Workbench workbench;
        workbench.setDocument(std::move(m_document));
        workbench.runs().finish();
        workbench.cursor().seek(100);
        for (int step = 1; step <= 30; ++step)
            workbench.change(tunableChange(*workbench.setup(), "start.distance", step < 30 ? step * 100.0 : 5.0, 1));
        workbench.runs().finish();
        COMPARE_TEXT(workbench.outcome()->run.hash, shippedHill({.assignments = {"start.distance=5"}}).run.hash);
        QCOMPARE(workbench.cursor().time(), 100.0);
    }
};

SHAKEDOWN_SUITE(DocumentTest)

} // namespace shakedown::testing

#include "document_test.moc"
