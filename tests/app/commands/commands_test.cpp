#include "core/base/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QXmlStreamReader>

namespace shakedown::testing {

class CommandsTest : public QObject {
    Q_OBJECT

    std::string m_hill = sourceFile("scenes/hill.yaml");

private slots:
    void everyCommandHasHelpWithAnExampleThatWorks() {
        Scratch scratch;
        scratch.copyHill();
        for (const std::string command : {"run", "check", "inspect", "set", "export", "shot"}) {
            const Finished help = runShakedown({command, "--help"});
            QCOMPARE(help.code, 0);
            VERIFY_CONTAINS(runShakedown({"--help"}).out, std::string("\n  ").append(command));
            Texts words = split(trimmed(help.out.substr(help.out.find("Example:\n") + 9)), ' ');
            words.erase(words.begin());
            const Finished example =
                runProgram(shakedownProgram(), words, {"DISPLAY=", "WAYLAND_DISPLAY="}, scratch.path(""));
            QVERIFY2(example.code == 0, example.err.c_str());
            QVERIFY2(words.front() == command, example.err.c_str());
        }
    }

    void checkAnswersWithItsExitCodeAndJson() {
        QCOMPARE(runShakedown({"check", m_hill}).code, 0);
        QCOMPARE(runShakedown({"run", m_hill, "--preset", "uncapped"}).code, 0);
        const Finished failed =
            runShakedown({"check", "--set", "cart.rolling=0.14", "--set=road.grade_ceiling=1", m_hill, "--json"});
        QCOMPARE(failed.code, 1);
        QCOMPARE(std::ranges::count(failed.out, '\n'), 1);
        const QJsonObject json = failed.json();
        QCOMPARE(json["metrics"]["stall_bands"].toInt(), 9);
        QCOMPARE(json["checks"][0]["name"].toString(), "no_stall_bands");
        QCOMPARE(json["checks"][0]["passed"], QJsonValue(false));
        QCOMPARE(json["findings"][2]["kind"].toString(), "stall_band");
        QCOMPARE(json["findings"][2]["length"].toDouble(), 10.0);
        COMPARE_TEXT(json["hash"].toString().toStdString(), shippedHill({.preset = "uncapped"}).run.hash);
    }

    void junitReportsFailuresAndBadFiles() {
        Scratch scratch;
        const std::string odd =
            scratch.write("odd.yaml", "simulation: hill\nchecks:\n  \"<a> & \\x01\": max(speed) < 1\n  fine: true\n");
        const Finished checked =
            runShakedown({"check", odd, scratch.path("gone.yaml"), m_hill, "--junit", scratch.path("j.xml"), "--json"});
        QCOMPARE(checked.code, 2);
        QCOMPARE(std::ranges::count(checked.out, '\n'), 3);
        QXmlStreamReader xml(QByteArray::fromStdString(contentOf(scratch.path("j.xml"))));
        QMap<QString, int> elements;
        while (!xml.atEnd())
            if (xml.readNext() == QXmlStreamReader::StartElement)
                ++elements[xml.name().toString()];
        QVERIFY(!xml.hasError());
        QCOMPARE(elements, (QMap<QString, int>{
                               {"testsuites", 1}, {"testsuite", 3}, {"testcase", 7}, {"failure", 1}, {"error", 1}}));
    }

    void runWritesFramesAsCsvAndJsonLines() {
        Scratch scratch;
        const std::string scene =
            scratch.write("s.yaml", "simulation: hill\nchannels:\n  '=cmd(),\"x\"': 1 / (time - 0.5)\n");
        for (const char* name : {"r.csv", "r.jsonl"})
            QCOMPARE(runShakedown({"run", scene, "--seconds", "1", "--out", scratch.path(name)}).code, 0);
        const Texts csv = split(trimmed(contentOf(scratch.path("r.csv"))), '\n');
        const Texts lines = split(trimmed(contentOf(scratch.path("r.jsonl"))), '\n');
        const std::string guardedName = ",\"'=cmd(),\"\"x\"\"\"";
        QCOMPARE(csv.size(), 122U);
        QCOMPARE(lines.size(), 121U);
        QVERIFY(csv[0].starts_with("time (s),speed (m/s),"));
        QVERIFY(csv[0].ends_with(guardedName));
        QVERIFY(csv[61].starts_with("0.5,"));
        QVERIFY(csv[61].ends_with(","));
        const QJsonObject row = Finished{0, lines[60]}.json();
        QVERIFY(row["speed"].toDouble() == findSeries(outcomeOfScene("simulation: hill").run, "speed").at(0.5));
        QVERIFY(row["speed"].toDouble() == parseNumber(split(csv[61], ',')[1]));
        QCOMPARE(row["state"].toString(), "racing");
        QVERIFY(row["=cmd(),\"x\""].isNull());
    }

    void exportIsStableWarnsAndCatchesStaleFiles() {
        Scratch scratch;
        const std::string scene = scratch.copyHill();
        overwrite(scene, contentOf(scene) + "export:\n  - ../game/t.ts\n  - ../game/t.json\n");
        QCOMPARE(runShakedown({"export", scene, "--check"}).code, 1);
        COMPARE_TEXT(runShakedown({"export", scene}).err, "");
        QCOMPARE(runShakedown({"export", scene, "--check"}).code, 0);
        QCOMPARE(
            runShakedown({"export", scratch.path("tuning/hill.yaml"), "--to", scratch.path("game/t.ts"), "--check"})
                .code,
            0);
        overwrite(scratch.path("game/t.ts"),
                  replaced(contentOf(scratch.path("game/t.ts")), "/** ", "/** Older words. "));
        QCOMPARE(runShakedown({"export", scene, "--check"}).code,
                 0); // Our own wording is no reason to fail a user's CI.
        const std::string before = contentOf(scratch.path("game/t.json"));
        QCOMPARE(runShakedown({"set", scene, "road.grade_ceiling=0.05"}).code, 0);
        QCOMPARE(runShakedown({"export", scene, "--check"}).code, 1);
        COMPARE_TEXT(contentOf(scratch.path("game/t.json")), before);
        const Finished exported = runShakedown({"export", scene});
        QCOMPARE(exported.code, 0);
        VERIFY_CONTAINS(exported.err, "warning: the exported values fail 2 checks: no_stall_bands");
        COMPARE_TEXT(contentOf(scratch.path("game/t.json")), replaced(before, "-0.02,", "0.05,"));
    }

    void noOutputOverwritesAnInput() {
        Scratch scratch;
        const std::string json = scratch.write("t.json", "{\"a\": 1}");
        const std::string road = scratch.write("r.csv", "distance,height\n0,9\n100,0\n");
        QCOMPARE(runShakedown({"export", json, "--to", json}).code, 2);
        VERIFY_CONTAINS(runShakedown({"export", json, "--to", scratch.write("mine.ts", "let x")}).err, "did not write");
        QCOMPARE(runShakedown({"run", road, "--out", road}).code, 2);
        QCOMPARE(runShakedown({"check", road, "--junit", road}).code, 2);
        QCOMPARE(runShakedown({"check", "--junit", json, road}).code, 2);
        COMPARE_TEXT(contentOf(json) + contentOf(road), "{\"a\": 1}distance,height\n0,9\n100,0\n");
    }

    void badUsageExitsWithTwoAndSaysWhy() {
        const std::vector<std::pair<Texts, std::string>> cases{
            {{"chekc", m_hill}, "did you mean 'check'?"},
            {{"run"}, "FILE is required"},
            {{"run", m_hill, "--preset", "uncaped"}, "did you mean 'uncapped'?"},
            {{"run", m_hill, "--set", "rolling=1"}, "did you mean 'cart.rolling'?"},
            {{"run", m_hill, "--set", "cart.rolling"}, "write KEY=VALUE"},
            {{"run", m_hill, "--seed=-1"}, "out of range"},
            {{"run", m_hill, "--seconds", "nan"}, "must be a number"},
            {{"run", m_hill, "--seconds", "1e12"}, "at most 1000000 steps"},
            {{"run", m_hill, "--out", "x.txt"}, ".csv or .jsonl"},
            {{"inspect", sourceFile("scenes")}, "this is a folder"},
            {{"export", sourceFile("tuning/hill.yaml")}, "nowhere to export to"},
            {{"shot", m_hill, "--out", "x.png", "--size", "big"}, "WIDTHxHEIGHT"},
            {{m_hill}, "the editor needs a display"}};
        for (const auto& [arguments, message] : cases) {
            const Finished finished = runShakedown(arguments, {"DISPLAY=", "WAYLAND_DISPLAY=", "QT_QPA_PLATFORM="});
            QCOMPARE(finished.code, 2);
            VERIFY_CONTAINS(finished.err, message);
            COMPARE_TEXT(finished.out, "");
        }
    }

    void aPlatformThatCannotStartIsBadUsage() {
        const Finished editor = runShakedown({m_hill}, {"QT_QPA_PLATFORM=no-such-platform"});
        QCOMPARE(editor.code, 2);
        VERIFY_CONTAINS(editor.err, "the display cannot be opened");
    }

    void aGermanLocaleChangesNothing() {
        Scratch scratch;
        QCOMPARE(runProgram("localedef", {"-i", "de_DE", "-f", "UTF-8", scratch.path("de_DE.UTF-8")}).code, 0);
        const Texts german{"LOCPATH=" + scratch.path(""), "LC_ALL=de_DE.UTF-8"};
        COMPARE_TEXT(runProgram("printf", {"%.1f", "1"}, german).out, "1,0");
        const Texts arguments{"run", m_hill, "--seconds", "2.5", "--set", "cart.rolling=0.5", "--json"};
        COMPARE_TEXT(runShakedown(arguments, german).out, runShakedown(arguments).out);
    }

    void anInstallationHasTheProgramAndItsScenes() {
        Scratch scratch;
        QCOMPARE(runProgram("cmake", {"--install", QCoreApplication::applicationDirPath().toStdString(), "--prefix",
                                      scratch.path("")})
                     .code,
                 0);
        QCOMPARE(
            runProgram(scratch.path("bin/shakedown"), {"check", scratch.path("share/shakedown/scenes/hill.yaml")}).code,
            0);
    }

    void aFailedInstallNamesThePackages() {
        Scratch scratch;
        const std::vector<std::pair<std::string, std::string>> fakes{
            {"apt-get", "exit 100"},
            {"sudo", "exec \"$@\""},
            {"dpkg-query", "case \"$*\" in *libglm-dev|*mold) exit 1;; esac; echo installed"}};
        for (const auto& [name, script] : fakes)
            QFile::setPermissions(QString::fromStdString(scratch.write(name, "#!/bin/sh\n" + script + "\n")),
                                  QFile::ReadOwner | QFile::ExeOwner);
        const Finished built = runProgram(sourceFile("dev"), {"build"},
                                          {"PATH=" + scratch.path("") + ":" + qgetenv("PATH").toStdString()});
        QCOMPARE(built.code, 2);
        VERIFY_CONTAINS(built.err, "could not install these packages: mold libglm-dev\n");
    }
};

SHAKEDOWN_SUITE(CommandsTest)

} // namespace shakedown::testing

#include "commands_test.moc"
