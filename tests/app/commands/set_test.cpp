#include "core/base/text.h"
#include "core/yaml/patch.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QJsonArray>

#include <numeric>

namespace shakedown::testing {

class SetTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    std::string copyOf(const std::string& file) { return m_scratch.write("t.yaml", contentOf(file)); }
    static std::string caseFile(const std::string& name) { return sourceFile("tests/data/" + name + ".yaml"); }

    static int differingLines(const std::string& before, const std::string& after) {
        const Texts a = split(before, '\n');
        const Texts b = split(after, '\n');
        return a.size() != b.size()
                   ? -1
                   : std::transform_reduce(a.begin(), a.end(), b.begin(), 0, std::plus(), std::not_equal_to());
    }

private slots:
    void theSmallCasesChangeByOneValue() {
        const std::string file = copyOf(caseFile("keep_comments"));
        QCOMPARE(runShakedown({"set", file, "cart.rolling=0.16"}).code, 0);
        COMPARE_TEXT(contentOf(file), contentOf(caseFile("keep_comments.expected")));
        QCOMPARE(runShakedown({"set", copyOf(caseFile("int_vs_float")), "gravity=-10.5", "brake=16"}).code, 0);
        COMPARE_TEXT(contentOf(file), "gravity: -10.5\nbrake: 16.0\niterations: 9\n");
        QCOMPARE(runShakedown({"set", copyOf(caseFile("exponent")), "dragK=0.002", "build=8e2"}).code, 0);
        COMPARE_TEXT(contentOf(file), "dragK: 2e-3\nepsilon: 4e-07\nbuild: \"8e2\"\n");
        QCOMPARE(runShakedown({"inspect", file, "--json"}).json()["values"].toObject(),
                 (QJsonObject{{"dragK", 0.002}, {"epsilon", 4e-7}, {"build", "8e2"}}));
    }

    void aRefusalChangesNothing() {
        const std::string file = copyOf(caseFile("keep_comments"));
        const std::vector<std::pair<std::string, std::string>> cases{
            {"cart.roling=1", "did you mean 'cart.rolling'?"},
            {"cart.brake=hard", "t.yaml:4: 'cart.brake' must be a number, not the text 'hard'"},
            {"cart.brake=1,5", "with a point"},
            {"cart.brake=", "has no value"},
            {"cart.brake=true", "must be a number"},
            {"cart.brake=1e999", "must be a number"},
            {"cart=1", "is a group"}};
        for (const auto& [pair, message] : cases) {
            const Finished refused = runShakedown({"set", file, "cart.ceiling=1", pair});
            QCOMPARE(refused.code, 2);
            VERIFY_CONTAINS(refused.err, message);
            COMPARE_TEXT(contentOf(file), contentOf(caseFile("keep_comments")));
        }
    }

    void descriptionsApplyBareOrThroughAScene() {
        const std::string scene = m_scratch.copyHill();
        const std::string copied = contentOf(scene);
        const std::string tuning = m_scratch.path("tuning/hill.yaml");
        VERIFY_CONTAINS(runShakedown({"set", tuning, "cart.rolling=-1"}).err, "out of range");
        VERIFY_CONTAINS(runShakedown({"set", scene, "crash.crates_lost=1.5"}).err, "whole number");
        QCOMPARE(runShakedown({"set", scene, "road.base_distances=[0, 10]", "road.base_grades=-0.1,-0.2",
                               "crates.thrust.0=0.5", "crates.thrust.1=0.7", "seconds=20"})
                     .code,
                 0);
        QCOMPARE(differingLines(contentOf(sourceFile("tuning/hill.yaml")), contentOf(tuning)), 3);
        VERIFY_CONTAINS(contentOf(tuning), "[0.5, 0.7, 0.8,");
        QCOMPARE(runShakedown({"set", scene, "--preset", "uncapped", "road.grade_ceiling=2"}).code, 0);
        QCOMPARE(differingLines(copied, contentOf(scene)), 2);

        copyOf(caseFile("int_vs_float"));
        const std::string own =
            m_scratch.write("own.yaml", "tuning: t.yaml\ntunables:\n  iterations: {type: integer, min: 1, max: 20}\n");
        VERIFY_CONTAINS(runShakedown({"set", own, "iterations=9.5"}).err,
                        "t.yaml:3: 'iterations' must be a whole number");
    }

    void jsonStaysJson() {
        const std::string file =
            m_scratch.write("t.json", "{\n\t\"a\": {\"b\": 1.0, \"c\": \"x\"},\n\t\"d\":[1,2], \"e\": null\n}\n");
        QCOMPARE(runShakedown({"set", file, "a.b=2", "a.c=y z", "d=[3, 2]", "e=word"}).code, 0);
        COMPARE_TEXT(contentOf(file), "{\n\t\"a\": {\"b\": 2.0, \"c\": \"y z\"},\n\t\"d\":[3,2], \"e\": \"word\"\n}\n");
    }

    void everyValueOfTheRealFilesChangesOneLine_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("leastNumbers");
        QTest::newRow("f1tenth") << "tuning/f1tenth_params.yaml" << 42;
        QTest::newRow("nav2") << "tuning/nav2_params.yaml" << 200;
    }
    void everyValueOfTheRealFilesChangesOneLine() {
        REQUIRE_SAMPLES();
        QFETCH(const QString, name);
        QFETCH(const int, leastNumbers);
        const std::string file = copyOf(sampleFile(name.toStdString()));
        const std::string before = contentOf(file);
        const Setup setup = setupOf(file);
        Texts numbers;
        for (const Setting& setting : setup.tuning.settings()) {
            Value value = setting.value;
            if (auto* number = std::get_if<double>(&value)) {
                *number += 1.5;
                numbers.push_back(setting.about.key);
            } else if (auto* on = std::get_if<bool>(&value)) {
                *on = !*on;
            } else {
                continue;
            }
            QCOMPARE(differingLines(before, patchYaml(before, file, std::vector<Edit>{{setting.path, value}})), 1);
        }
        QVERIFY(std::ssize(numbers) >= leastNumbers);
        QCOMPARE(runShakedown({"set", file, numbers.back() + "=12.5"}).code, 0);
        QCOMPARE(differingLines(before, contentOf(file)), 1);
        QCOMPARE(runShakedown({"export", file, "--to", m_scratch.path("t.h"), "--to", m_scratch.path("t.mjs")}).code,
                 0);
        QCOMPARE(runProgram("g++", {"-std=c++17", "-fsyntax-only", "-x", "c++", m_scratch.path("t.h")}).code, 0);
        QCOMPARE(runProgram("node", {m_scratch.path("t.mjs")}).code, 0);
    }
};

SHAKEDOWN_SUITE(SetTest)

} // namespace shakedown::testing

#include "set_test.moc"
