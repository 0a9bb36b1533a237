#include "core/export/export.h"
#include "core/tuning/tuning_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace shakedown::testing {

class ExportTest : public QObject {
    Q_OBJECT

    static Tuning awkward() {
        std::vector<Diagnostic> notices;
        return readTuning(R"(class: 1          # ends a comment */ throw 1; /*
2fast: 0.1234567890123456 # ends in a backslash \
a-b: 1.5
a_b: 2.5           # trigraph ??/
"a b": 3.5
größe: 1e-30
__proto__: {polluted: true}
std: {array: [1, 2.5], size_t: []}
linux: "quote \" slash \\ line \n sep \u2028 `${x}` </script> é ??/"
NULL: ~
"": empty
seed: 12345678901234567890
wheels: [{radius: 0.3}, {radius: 0.4}]
names: [a, "b\"c"]
nothing: {}
far: -.inf
)",
                          "t.yaml", {}, {}, notices);
    }

private slots:
    void theHeaderCompilesAndHoldsTheValues() {
        Scratch scratch;
        scratch.write("t.h", exportText(awkward(), ExportFormat::CppHeader));
        const std::string source = scratch.write("use.cpp", R"(#include <cmath>
#include <string_view>
#include "t.h"
#include "t.h"
static_assert(tuning::class_ == 1 && tuning::_2fast == 0.1234567890123456 && tuning::gr_e == 1e-30);
static_assert(tuning::a_b == 2.5 && tuning::a_b_2 == 1.5 && tuning::a_b_3 == 3.5 && tuning::proto_::polluted);
static_assert(tuning::std::array[1] == 2.5 && tuning::std::size_t.empty() && tuning::wheels::_1::radius == 0.4);
static_assert(tuning::seed == 12345678901234567890ULL && tuning::far < -1e308 && tuning::names.size() == 2);
static_assert(std::string_view(tuning::linux_) == "quote \" slash \\ line \n sep \u2028 `${x}` </script> é ?" "?/");
)");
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
        const Finished loaded = runProgram("node", {scratch.write("use.mjs", R"(import { tuning } from './t.mjs';
import assert from 'node:assert/strict';
import fs from 'node:fs';
const json = JSON.parse(fs.readFileSync(new URL('t.json', import.meta.url), 'utf8'));
assert.equal(json.far, null);
json.far = -Infinity;
assert.deepEqual(tuning, json);
assert.equal(tuning.polluted, undefined);
assert.equal(tuning['2fast'], 0.1234567890123456);
assert.equal(tuning.linux, 'quote " slash \\ line \n sep \u2028 `${x}` </script> é ??' + '/');
assert.deepEqual([tuning.wheels, tuning.nothing, tuning.NULL], [[{ radius: 0.3 }, { radius: 0.4 }], {}, null]);
)")});
        QVERIFY2(loaded.code == 0, loaded.err.c_str());
        QCOMPARE(exportLosses(awkward(), ExportFormat::Json).size(), 1U);
    }

    void typeScriptIsTheJavaScriptAsConst() {
        COMPARE_TEXT(exportText(awkward(), ExportFormat::TypeScript),
                     replaced(exportText(awkward(), ExportFormat::JavaScript), "\n};\n",
                              "\n} as const;\n\nexport type Tuning = typeof tuning;\n"));
    }

    void unitsAndMeaningsAreComments() {
        const Tuning hill(findSimulation("hill")->tunables);
        VERIFY_CONTAINS(exportText(hill, ExportFormat::TypeScript),
                        "    /** Rolling resistance on tarmac [m/s²] */\n    rolling: 0.14,\n");
        VERIFY_CONTAINS(exportText(hill, ExportFormat::CppHeader),
                        "/// The only pedal [m/s²]\ninline constexpr double brake = 15.0;\n");
        VERIFY_CONTAINS(exportText(hill, ExportFormat::CppHeader), "inline constexpr int crates_lost = 1;\n");
    }
};

SHAKEDOWN_SUITE(ExportTest)

} // namespace shakedown::testing

#include "export_test.moc"
