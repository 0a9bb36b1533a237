#include "core/base/png_mark.h"
#include "tests/support/project.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

/// What an output may replace.
class OutputsTest : public QObject {
    Q_OBJECT

    /// The message, if it was refused and changed no file.
    static std::string refusalOf(Project& project, const std::string& line) {
        const auto before = project.files();
        const Finished ended = project.run(line);
        return ended.code == 2 && project.files() == before ? ended.err : "(not refused whole) " + line;
    }

private slots:
    void noneReplacesAnInputEvenByForce() {
        namespace fs = std::filesystem;
        Project project;
        fs::create_symlink("a.csv", project.path("soft.csv"));
        fs::create_hard_link(project.path("a.csv"), project.path("hard.csv"));
        fs::create_directory_symlink(".", project.path("here"));
        fs::create_symlink("tuning.yaml", project.path("tuning.xml"));
        project.write("compares.yaml", "log: b.csv\ncompare: [a.csv]\n");
        project.write("indirect.yaml", "log: b.csv\ncompare: [over-a.yaml]\n");
        project.write("over-a.yaml", "log: a.csv\n");
        project.write("place.yaml", "capture: scan.xyz\ntuning: tuning.yaml\n");
        project.write("constants.json", "{\"gravity\": 1}");
        project.write("own.yaml", "tuning: constants.json\nexport: constants.json\n");
        project.write("helper.js", "export const half = 0.5");
        project.write("game.js",
                      "import { half } from './helper.js'\nexport const create = () => ({ step: () => ({ half }) })");
        project.write("game.yaml", "game: game.js\ntuning: tuning.yaml\nseconds: 0.1\n");
        QCOMPARE(project.run("run a.csv --out r.shake").code, 0);
        QCOMPARE(project.run("bake scan.xyz --out floor.json").code, 0);
        for (const char* line : {"run a.csv --out a.csv",
                                 "run a.csv --out new/../a.csv",
                                 "run a.csv --out soft.csv",
                                 "run soft.csv --out a.csv",
                                 "run a.csv --out hard.csv",
                                 "run a.csv --out new/../here/here/a.csv",
                                 "run yard.yaml --out lap.csv",
                                 "run compares.yaml --out a.csv",
                                 "run indirect.yaml --out a.csv",
                                 "run r.shake --out r.shake",
                                 "compare b.csv over-a.yaml --out a.csv",
                                 "bake place.yaml --labels tuning.yaml",
                                 "bake place.yaml --labels place.yaml",
                                 "bake scan.xyz --floor floor.json --map floor.png",
                                 "check place.yaml --junit tuning.xml",
                                 "check hill.yaml a.csv --junit a.csv",
                                 "export own.yaml",
                                 "export game.yaml --to helper.js",
                                 "export game.yaml --to game.js",
                                 "sweep yard.yaml --seeds 2 --out lap.csv",
                                 "audit yard.yaml --launches --out lap.csv"})
            VERIFY_CONTAINS(refusalOf(project, line + std::string(" --force")), "never overwrites its input");
        VERIFY_CONTAINS(refusalOf(project, "bake scan.xyz --out f.json --map f.png"), "two outputs");
        QCOMPARE(project.run("run hill.yaml --out kept.shake").code, 0);
        VERIFY_CONTAINS(refusalOf(project, "check hill.yaml --junit kept.shake"), "end this name in .xml");
    }

    void eachReplacesItsOwnFileAndNoOther_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("foreign");
        QTest::addColumn<QString>("change"); // Flags that give the file other content.
        const auto row = [](const char* line, const char* file, const char* foreign, const char* change) {
            QTest::newRow(file) << line << file << foreign << change;
        };
        row("export tuning.yaml --to package.json", "package.json", "{\"name\": \"game\", \"gravity\": 1}",
            "--set gravity=2");
        row("export tuning.yaml --to game.ts", "game.ts", "export function jump() {}", "--set gravity=2");
        row("export tuning.yaml --to game.h", "game.h", "#pragma once", "--set gravity=2");
        row("check hill.yaml --junit pom.xml", "pom.xml", "<project/>", "--seconds 0.001");
        row("check hill.yaml --junit jest.xml", "jest.xml",
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n    <testsuite name=\"a\" tests=\"1\" "
            "time=\"1\"/>",
            "a.csv");
        row("run hill.yaml --out mine.csv", "mine.csv", "time,mood\n0,1\n", "--seed 2");
        row("run hill.yaml --out mine.jsonl", "mine.jsonl", "{\"time\": 0, \"mood\": 1}\n", "--seed 2");
        row("run hill.yaml --out mine.shake", "mine.shake", "SQLite format 3", "--seed 2");
        row("compare a.csv a.csv --out d.csv", "d.csv", "x\n1\n", "--tolerance 1");
        row("sweep hill.yaml --seeds 2 --out s.json", "s.json", "{\"runs\": []}", "--seed 5");
        row("sweep hill.yaml --seeds 2 --fresh --out s.part", "s.part", "a download", "--seed 5");
        row("audit yard.yaml --seal s.glb", "s.glb", "glTF of an artist", "--set seal.height=9");
        row("audit yard.yaml --seal s.glb", "s.net.json", "{\"port\": 80}", "--set net.out_for=1");
        row("audit yard.yaml --map m.png", "m.png", "a texture", "--set reach.car_width=3");
        row("audit yard.yaml --html index.html", "index.html", "<!DOCTYPE html>", "--set reach.car_width=3");
        row("bake scan.xyz --out f.json", "f.png", "a texture", "--scale 2");
        row("bake scan.xyz --out g.json", "g.json", "{\"format\": \"shakedown-heightfield\", \"png\": \"mine.png\"}",
            "--scale 2");
        row("bake scan.xyz --labels notes.txt", "notes.txt", "my notes", "--scale 2");
        row("shot tuning.yaml --size 320x240 --out s.png", "s.png", "a photograph", "--theme light");
    }

    void eachReplacesItsOwnFileAndNoOther() {
        QFETCH(QString, line);
        QFETCH(QString, file);
        QFETCH(QString, foreign);
        QFETCH(QString, change);
        Project project;
        project.write(file.toStdString(), foreign.toStdString());
        const std::string refusal = refusalOf(project, line.toStdString());
        VERIFY_CONTAINS(refusal, file.toStdString() + ": Shakedown did not write this file");
        for (const QString& more : {QString(" --force"), QString(), " " + change}) {
            if (more == " " + change)
                project.forgetWritten();
            const Finished ended = project.run((line + more).toStdString());
            QVERIFY2(ended.code == 0 || ended.code == 1, ended.err.c_str());
            QVERIFY(project.read(file.toStdString()) != foreign.toStdString());
        }
    }

    void aFileOfAnotherShapeIsKnownByItsHash() {
        Project project;
        project.write("other.yaml", "wind: 3\n");
        for (const auto& [first, second] : {std::pair("run a.csv --out o.csv", "run hill.yaml --out o.csv"),
                                            {"export tuning.yaml --to t.json", "export other.yaml --to t.json"}}) {
            QCOMPARE(project.run(first).code, 0);
            QCOMPARE(project.run(second).code, 0);
            project.forgetWritten();
            VERIFY_CONTAINS(refusalOf(project, first), "did not write");
        }
        QCOMPARE(project.run("run a.csv --out edited.csv").code, 0);
        project.write("edited.csv", "now the user's\n");
        VERIFY_CONTAINS(refusalOf(project, "run a.csv --out edited.csv"), "did not write");
    }

    void savingAFileOrMakingAProjectDoesNotMakeItOurs() {
        Project project;
        project.write("settings.json", "{\"volume\": 1}");
        QCOMPARE(project.run("set settings.json volume=2").code, 0);
        project.write("scene.yaml", "tuning: tuning.yaml\nexport: [out.ts, settings.json]\n");
        VERIFY_CONTAINS(refusalOf(project, "export scene.yaml"), "settings.json: Shakedown did not write");
        QCOMPARE(project.run("new game").code, 0);
        VERIFY_CONTAINS(refusalOf(project, "export tuning.yaml --to game/game.ts"), "did not write");
        VERIFY_CONTAINS(refusalOf(project, "bake scan.xyz --labels game/README.md"), "did not write");
    }

    void whatTheLastReleaseWroteNeedsNoFlag() {
        Project project;
        project.write("j.xml", contentOf(sourceFile("tests/data/released/junit.xml")));
        project.write("r.html", contentOf(sourceFile("tests/data/released/report_start.html")));
        project.write("old.shake", contentOf(sourceFile("tests/data/version1.shake")));
        QCOMPARE(project.run("audit yard.yaml --junit j.xml --html r.html --map m.png").code, 0);
        QCOMPARE(project.run("run a.csv --out old.shake").code, 0);
        std::string unmarked = project.read("m.png");
        QVERIFY(hasPngMark(unmarked));
        project.write("m.png", unmarked.erase(33, 30));
        QCOMPARE(project.run("audit yard.yaml --map m.png").code, 0);
    }

    void aScenesOwnOutputsAreWrittenThoughItsGameImportsThem() {
        Project project;
        QCOMPARE(project.run("export tuning.yaml --to listed.js --to unlisted.js --to unlisted.json").code, 0);
        QCOMPARE(project.run("audit yard.yaml --seal sealed.glb").code, 0);
        project.write("game.js", "import './listed.js'\nimport './unlisted.js'\nimport './unlisted.json'\n"
                                 "import './sealed.glb'\nimport './sealed.net.json'\n"
                                 "const at = { x: 0, y: 0.6, z: 0 }\n"
                                 "export const create = () => ({ place() {}, step: () => ({}),\n"
                                 "  pose: () => ({ position: at, rotation: { x: 0, y: 0, z: 0, w: 1 } }) })");
        project.write("game.yaml",
                      "game: game.js\ntuning: tuning.yaml\nmesh: yard.obj\nstart: [0, 0, 0]\nseconds: 0.1\n"
                      "export: listed.js\nsealed_file: sealed.glb\n");
        for (const char* line :
             {"export game.yaml --set gravity=2", "export game.yaml --set gravity=2 --to unlisted.js",
              "audit game.yaml --seal sealed.glb --set seal.height=9"}) {
            const auto before = project.files();
            const Finished ended = project.run(line);
            QVERIFY2(ended.code == 0, ended.err.c_str());
            QVERIFY(project.files() != before);
        }
    }

    void aRefusedSweepKeepsItsRuns() {
        Project project;
        project.write("s.csv", "mine\n");
        QCOMPARE(project.run("sweep hill.yaml --seeds 4 --out s.csv").code, 2);
        VERIFY_CONTAINS(project.run("sweep hill.yaml --seeds 4 --out s.csv --force").err, "resumed after 4 runs");
    }

    void aSweepDoesNotResumeOnceAPackageHasChanged() {
        Project project;
        project.write("s.csv", "mine\n");
        project.write("game.js", "import { g } from 'engine'\nexport const create = () => ({ step: () => ({ g }) })");
        project.write("game.yaml", "game: game.js\nseconds: 0.1\nmetrics: {most: max(g)}\n");
        project.write("node_modules/engine/index.js", "export const g = 11");
        QCOMPARE(project.run("sweep game.yaml --seeds 4 --out s.csv").code, 2);
        project.write("node_modules/engine/index.js", "export const g = 22");
        QCOMPARE(project.run("sweep game.yaml --seeds 4 --json")["runs"][3]["metrics"]["most"].toInt(), 22);
    }
};

SHAKEDOWN_SUITE(OutputsTest)

} // namespace shakedown::testing

#include "outputs_test.moc"
