#include "core/base/text.h"
#include "tests/support/project.h"
#include "tests/support/suite.h"
#include "tests/support/web.h"

#include <QJsonArray>

namespace shakedown::testing {

/// Whatever is recorded opens again, and so does all that a release has written.
class ReopeningTest : public QObject {
    Q_OBJECT

    /// What differs between a run and its recording, opened in another folder.
    static std::string lossIn(const std::string& scene, Texts flags) {
        Scratch scratch;
        flags.insert(flags.begin(), {"run", scene, "--json", "--out", scratch.path("run.shake")});
        const Finished made = runShakedown(flags);
        const Finished inspected = runShakedown({"inspect", scratch.path("run.shake"), "--json"});
        const Finished opened = runShakedown({"run", scratch.path("run.shake"), "--json"});
        if (made.code != 0 || inspected.code != 0 || opened.code != 0)
            return made.err + inspected.err + opened.err;
        if (inspected["rows"] != made["frames"] || !inspected["complete"].toBool())
            return "frames";
        for (const char* key : {"hash", "metrics", "passed"})
            if (opened[key] != made[key])
                return key;
        return failuresIn(opened) == failuresIn(made) ? "" : "checks: " + failuresIn(opened);
    }

private slots:
    void everyShippedSceneAndPreset_data() {
        QTest::addColumn<QString>("scene");
        QTest::addColumn<QString>("preset");
        for (const std::string name :
             {"scenes/hill", "scenes/hose", "scenes/slide", "scenes/circuit", "scenes/ground", "web/starter/scene",
              "web/example/soapbox", "web/games/rope/scene", "web/games/rides/scene", "web/games/yard/scene",
              "web/games/street/scene", "web/games/ledges/jump"}) {
            const std::string file = sourceFile(name + ".yaml");
            Texts presets{""};
            std::ranges::transform(readSetup(contentOf(file), file).scene.presets, std::back_inserter(presets),
                                   &Preset::name);
            for (const std::string& preset : presets)
                QTest::newRow(joined({name, preset}, " ").c_str()) << file.c_str() << preset.c_str();
        }
    }

    void everyShippedSceneAndPreset() {
        QFETCH(QString, scene);
        QFETCH(QString, preset);
        Texts flags{"--seconds", "1.5"};
        if (!preset.isEmpty())
            flags.push_back("--preset=" + preset.toStdString());
        COMPARE_TEXT(lossIn(scene.toStdString(), flags), "");
    }

    void theOtherExamples() {
        Scratch scratch;
        std::filesystem::copy(std::filesystem::path(shakedownProgram()).replace_filename("bounce"),
                              scratch.path("bounce"));
        COMPARE_TEXT(lossIn(scratch.write("bounce.yaml", contentOf(sourceFile("examples/bounce/scene.yaml"))), {}), "");
        const Vite vite(copyWeb(scratch) + "/games/strict");
        const std::string page =
            replaced(contentOf(sourceFile("web/games/strict/scene.yaml")), "http://localhost:5173", vite.url());
        COMPARE_TEXT(lossIn(scratch.write("page.yaml", page), {"--seconds", "1.5"}), "");
        // A generator has profiles and no frames, so nothing is written.
        VERIFY_CONTAINS(lossIn(sourceFile("web/games/climb/scene.yaml"), {}), "no frames to write");
    }

    void aNewProjectsRecordingReplays() {
        Project project;
        QCOMPARE(project.run("new game").code, 0);
        QCOMPARE(project.run("run game/scene.yaml --out game/run.shake").code, 0);
        QCOMPARE(project.run("replay game/run.shake").code, 0);
        project.write("swept.yaml", "simulation: hill\nseconds: 1\nsweeps: {all: {seeds: 2}}\n"
                                    "checks: {moves: {formula: max(speed) > 0, across: all}}\n");
        QCOMPARE(project.run("run swept.yaml --out swept.shake").code, 0);
        QCOMPARE(project.run("check swept.shake").code, 0);
        QCOMPARE(project.run("replay swept.shake").code, 0);
    }

    void oneWithABrokenFormulaOpensAndDoesNotPass() {
        Project project;
        writeGame(project, "game.js", "export const create = () => ({ step: () => ({ x: 1 }) })",
                  "checks: {c: y > 0}\n");
        QCOMPARE(project.run("run scene.yaml --out r.shake").code, 2);
        QCOMPARE(project.run("inspect r.shake --json")["rows"].toInt(), 120);
        QCOMPARE(project.run("check r.shake").code, 1);
    }

    void oneThatIsCutShortIsKeptBesideTheOld() {
        Project project;
        QCOMPARE(project.run("run a.csv --out r.shake").code, 0);
        const std::string old = project.read("r.shake");
        writeGame(
            project, "game.js",
            "let n = 0\nexport const create = () => ({ step() { if (++n > 60) throw Error('boom'); return { n } } })",
            "tuning: tuning.yaml\nchecks: {small: n < 100, heavy: car.mass > 1000}\n");
        for (const std::string kept : {"r.incomplete.shake", "r.incomplete-2.shake"}) {
            const Finished ended = project.run("run scene.yaml --out r.shake");
            QCOMPARE(ended.code, 2);
            const std::string remark = "is beside it as " + kept;
            VERIFY_CONTAINS(ended.err, remark);
            QVERIFY(project.read("r.shake") == old);
            const Finished checked = project.run("check " + kept + " --json");
            QCOMPARE(checked["frames"].toInt(), 60);
            COMPARE_TEXT(failuresIn(checked), "small\n");
        }
        QCOMPARE(project.run("run r.incomplete.shake --out copy.shake").code, 0);
        QCOMPARE(project.run("check copy.shake").code, 1);
    }

    void allThatTheReleaseWroteOpens() {
        REQUIRE_SAMPLES();
        Project project;
        std::filesystem::copy(sampleFile("released"), project.path("old"), std::filesystem::copy_options::recursive);
        std::filesystem::remove(project.path("old/README.md"));
        for (const auto& [name, bytes] : project.files()) {
            if (!name.starts_with("old/") || name.ends_with(".part") || name.ends_with("game.ts"))
                continue;
            const Finished ended = project.run((name.starts_with("old/scenes/") ? "check " : "inspect ") + name);
            QVERIFY2(ended.code == 0, (name + ": " + ended.out + ended.err).c_str());
        }
        const Finished hose = project.run("inspect old/hose.shake --json");
        QCOMPARE(hose["rows"].toInt(), 145);
        QCOMPARE(hose["channels"].toArray().size(), 112);
        QCOMPARE(hose["hash"].toString(), "09924cf9bd00ac9a");
        QCOMPARE(project.run("inspect old/project/run.shake --json")["rows"].toInt(), 390);
        QCOMPARE(project.run("merge old/hill-1.part old/hill-2.part --json")["runs"].toArray().size(), 4);
        for (const char* line :
             {"check old/project/scene.yaml", "check old/project/run.shake", "replay old/project/run.shake",
              "export old/project/scene.yaml --check", "check old/scenes/slide.yaml --preset empty"})
            QVERIFY2(project.run(line).code == 0, line);
    }
};

SHAKEDOWN_SUITE(ReopeningTest)

} // namespace shakedown::testing

#include "reopening_test.moc"
