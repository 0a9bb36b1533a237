#include "core/base/text.h"
#include "core/code/constants.h"
#include "core/yaml/patch.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace shakedown::testing {

/// `set` and `inspect` on TypeScript, JavaScript and JSON.
class SourceConstantsTest : public QObject {
    Q_OBJECT

    const std::string m_source = "// const DRAG = 0.5 was too much; größe 🛒\n"
                                 "const note = 'const DRAG = 0.25'\n"
                                 "const DRAG = 0.25 // Of the air [1/m]\n"
                                 "export const GRAVITY: number = -9.81\n"
                                 "const HALF = GRAVITY / 2\n"
                                 "export const CAR = { mass: 1_200, wheel: { grip: 1.0 }, abs: true, name: 'Kit',\n"
                                 "  gears: [3.1, 2] } as const\n"
                                 "function f() { const DRAG2 = 7; let count = 0; return DRAG2 + count++ }\n";

private slots:
    void inspectListsLiteralsAndNamesWhatIsComputed() {
        Scratch scratch;
        const Finished shown = runShakedown({"inspect", scratch.write("car.ts", m_source), "--json"});
        QCOMPARE(shown["values"]["DRAG"].toDouble(), 0.25);
        QCOMPARE(shown["values"]["GRAVITY"].toDouble(), -9.81);
        QCOMPARE(shown["values"]["CAR.mass"].toDouble(), 1200.0);
        QCOMPARE(shown["values"]["DRAG2"].toDouble(), 7.0);
        QVERIFY(shown["values"]["count"].isUndefined());
        QVERIFY(shown["values"]["HALF"].isUndefined());
        QCOMPARE(shown["computed"]["HALF"].toString(), "GRAVITY / 2");
        VERIFY_CONTAINS(shown.out, "\"unit\":\"1/m\"");
    }

    void setChangesOnlyTheLiteral_data() {
        QTest::addColumn<QString>("assignment");
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::newRow("private") << "DRAG=0.3"
                                 << "0.25 //"
                                 << "0.3 //";
        QTest::newRow("to negative") << "DRAG=-1"
                                     << "0.25 //"
                                     << "-1.0 //";
        QTest::newRow("from negative") << "GRAVITY=1.62"
                                       << "-9.81"
                                       << "1.62";
        QTest::newRow("nested") << "CAR.wheel.grip=2"
                                << "grip: 1.0"
                                << "grip: 2.0";
        QTest::newRow("switch") << "CAR.abs=false"
                                << "true"
                                << "false";
        QTest::newRow("item") << "CAR.gears.1=2.5"
                              << "3.1, 2]"
                              << "3.1, 2.5]";
        QTest::newRow("text stays text") << "CAR.name=a'+b+'\\"
                                         << "'Kit'"
                                         << "'a\\'+b+\\'\\\\'";
    }
    void setChangesOnlyTheLiteral() {
        QFETCH(QString, assignment);
        QFETCH(QString, from);
        QFETCH(QString, to);
        Scratch scratch;
        const std::string file = scratch.write("car.ts", m_source);
        const Finished done = runShakedown({"set", file, assignment.toStdString()});
        QVERIFY2(done.code == 0, done.err.c_str());
        COMPARE_TEXT(contentOf(file), replaced(m_source, from.toStdString(), to.toStdString()));
    }

    void aRefusalChangesNothing() {
        Scratch scratch;
        const std::string file = scratch.write("car.ts", m_source);
        for (const auto& [assignment, why] : {std::pair("HALF=3", "computed"), std::pair("DRAG=fast", "number"),
                                              std::pair("DRAGG=1", "DRAG"), std::pair("count=1", "count")}) {
            const Finished done = runShakedown({"set", file, "GRAVITY=1", assignment});
            QCOMPARE(done.code, 2);
            VERIFY_CONTAINS(done.err, why);
        }
        COMPARE_TEXT(contentOf(file), m_source);
        VERIFY_CONTAINS(runShakedown({"inspect", scratch.write("bad.js", "const A = 1\nconst B = (\n")}).err,
                        "bad.js:3: ");
        VERIFY_CONTAINS(runShakedown({"inspect", file}, {"PATH=/nowhere"}).err, "Node");
    }

    void aSceneEditsEachKeyInItsOwnFile() {
        Scratch scratch;
        const std::string json = "{\r\n\t\"jump\": {\"speed\": 6, \"name\": \"hop\"}\r\n}";
        scratch.write("car.ts", m_source);
        scratch.write("feel.json", json);
        scratch.write("world.yaml", "wind: [1, 2]  # At the start and the end [m/s]\n");
        const std::string scene = scratch.write(
            "scene.yaml", "tuning: [car.ts, feel.json, world.yaml]\nmetrics: {height: jump.speed ^ 2 / -GRAVITY}\n");
        QCOMPARE(runShakedown({"set", scene, "GRAVITY=-2", "jump.speed=4", "jump.name=a\"b"}).code, 0);
        COMPARE_TEXT(contentOf(scratch.path("feel.json")), replaced(replaced(json, "6", "4"), "hop", "a\\\"b"));
        QCOMPARE(runShakedown({"run", scene, "--json"})["metrics"]["height"].toDouble(), 8.0);
        QCOMPARE(setupOf(scene).tuning.at("wind").about.unit, "m/s");

        scratch.write("world.yaml", "GRAVITY: 1\n");
        const Finished both =
            runShakedown({"inspect", scratch.write("b.yaml", "tuning: [car.ts, world.yaml]"), "--json"});
        QCOMPARE(both["values"]["car.GRAVITY"].toDouble(), -2.0);
        QCOMPARE(both["values"]["GRAVITY"].toDouble(), 1.0);
    }

    void anyNumberGoesIntoItsOwnLiteralWhateverSurroundsIt() {
        QVERIFY(rc::check([] {
            const auto noise = [] {
                return *rc::gen::element<std::string>("", "\r\n", "/* const A = 1 */", "// é const A = 2\n",
                                                      "f(`const A = ${3}`);", "f(/const A = 4'/, '🛒');", "\t");
            };
            const std::string before = noise() + noise() + "const A = ";
            const std::string after = *rc::gen::element<std::string>(";", " as number;", "\n;") + noise() + noise();
            const std::string literal = *rc::gen::element<std::string>("1", "-2.5", ".5", "1e-3", "0x1F", "1_000");
            const double value = *rc::gen::arbitrary<int>() / 64.0;
            const std::vector<Edit> edits{{{"A"}, value}};
            const auto patched = patchConstants(parseConstants(before + literal + after, "a.ts"), "a.ts", edits);
            RC_ASSERT(patched->text.starts_with(before) && patched->text.ends_with(after));
            RC_ASSERT(parseConstants(patched->text, "a.ts")->root.children.at(0).value() == Value(value));
        }));
    }
};

SHAKEDOWN_SUITE(SourceConstantsTest)

} // namespace shakedown::testing

#include "source_constants_test.moc"
