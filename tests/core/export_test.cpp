#include "core/export/export.h"
#include "core/tuning/tuning_file.h"
#include "runner/sources/registry.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace shakedown::testing {

class ExportTest : public QObject {
    Q_OBJECT

    static Tuning awkward() {
        std::vector<Diagnostic> notices;
        return readTuning(contentOf(sourceFile("tests/data/awkward.yaml")), "t.yaml", {}, {}, notices);
    }

private slots:
    void theHeaderCompilesAndHoldsTheValues() {
        Scratch scratch;
        scratch.write("t.h", exportText(awkward(), ExportFormat::CppHeader));
        const std::string source = scratch.write("use.cpp", contentOf(sourceFile("tests/data/awkward_use.cpp.in")));
        for (const char* standard : {"-std=c++17", "-std=gnu++20"}) {
            const Finished compiled =
                runProgram("g++", {standard, "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", source});
            QVERIFY2(compiled.code == 0, compiled.err.c_str());
        }
    }

    void theJavaScriptLoadsAndEqualsTheJson() {
        Scratch scratch;
        scratch.write("t.mjs", exportText(awkward(), ExportFormat::JavaScript));
        scratch.write("t.json", exportText(awkward(), ExportFormat::Json));
        const Finished loaded =
            runProgram("node", {scratch.write("use.mjs", contentOf(sourceFile("tests/data/awkward_use.mjs.in")))});
        QVERIFY2(loaded.code == 0, loaded.err.c_str());
        QCOMPARE(exportLosses(awkward(), ExportFormat::Json).size(), 0U);
    }

    void typeScriptIsTheJavaScriptAsConst() {
        COMPARE_TEXT(exportText(awkward(), ExportFormat::TypeScript),
                     replaced(exportText(awkward(), ExportFormat::JavaScript), "\n};\n",
                              "\n} as const;\n\nexport type Tuning = typeof tuning;\n"));
    }

    void unitsAndMeaningsAreComments() {
        const Tuning hill(findBuiltIn("hill")->ownTunables());
        VERIFY_CONTAINS(exportText(hill, ExportFormat::TypeScript),
                        "    /** Deceleration from rolling resistance on tarmac [m/s²] */\n    rolling: 0.14,\n");
        VERIFY_CONTAINS(exportText(hill, ExportFormat::CppHeader),
                        "/// Deceleration at full brake [m/s²]\ninline constexpr double brake = 15.0;\n");
        VERIFY_CONTAINS(exportText(hill, ExportFormat::CppHeader), "inline constexpr int crates_lost = 1;\n");
    }
};

SHAKEDOWN_SUITE(ExportTest)

} // namespace shakedown::testing

#include "export_test.moc"
