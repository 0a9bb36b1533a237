#include "core/base/portable_math.h"
#include "core/tuning/tuning_file.h"
#include "runner/sources/registry.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

class TuningTest : public QObject {
    Q_OBJECT

    static Tuning plain(const std::string& text, const std::vector<Declaration>& declared = {}) {
        std::vector<Diagnostic> notices;
        return readTuning(text, "t.yaml", {}, declared, notices);
    }
    static std::string hillError(const std::string& text) {
        std::vector<Diagnostic> notices;
        return errorOf([&] { readTuning(text, "t.yaml", findBuiltIn("hill")->ownTunables(), {}, notices); });
    }

private slots:
    void typesAreInferred() {
        const Tuning tuning =
            plain(contentOf(sourceFile("tests/data/exponent.yaml")) +
                  "on: Off\nn: !!int 3\nlist: [1, 2.5]\nnames: [a, b]\nmixed: [1, a]\noctal: 010\nnone:\n");
        const std::vector<std::pair<std::string, std::string>> types{
            {"dragK", "number"}, {"epsilon", "number"}, {"build", "text"},   {"on", "switch"},    {"n", "integer"},
            {"list", "numbers"}, {"names", "texts"},    {"mixed.1", "text"}, {"none", "anything"}};
        for (const auto& [key, type] : types)
            COMPARE_TEXT(std::string(typeName(tuning.at(key).about.type)), type);
        QVERIFY(tuning.at("epsilon").value == Value(4e-7));
        QVERIFY(tuning.at("octal").value == Value(10.0));
    }

    void commentsGiveMeaningUnitAndRange() {
        const Tuning tuning = plain(contentOf(sourceFile("tests/data/slider_noise.yaml")) + "g: -9.81 # Pull [m/s²]\n");
        QVERIFY(tuning.at("lift").about.slider == (Range{0, 3}));
        QCOMPARE(tuning.at("lift").about.step, 0.1);
        COMPARE_TEXT(tuning.at("g").about.meaning + "|" + tuning.at("g").about.unit, "Pull|m/s²");
        QVERIFY(tuning.at("g").about.slider.contains(-20));
    }

    void otherCommentsAreNoMeaning() {
        const Tuning tuning = plain("# ---- Enemies ----\na: 1\n#old: 4\nb: 2\nc: # Gears\n  - 1 # first\n");
        COMPARE_TEXT(tuning.at("a").about.meaning + tuning.at("b").about.meaning + tuning.at("c").about.meaning,
                     "Gears");
    }

    void aMisspellingBetweenSceneAndFileNamesBoth() {
        VERIFY_CONTAINS(errorOf([] {
                            plain("speed: 1\n", {{"sped", {"s.yaml", 7}}});
                        }),
                        "t.yaml:1: the file has 'speed', but s.yaml:7 describes 'sped'");
    }

    void onlyADeclaredIntegerRefusesAFraction() {
        Tuning tuning = plain(contentOf(sourceFile("tests/data/int_vs_float.yaml")),
                              {{.key = "iterations", .type = Tunable::Type::Integer}});
        const auto set = [&](const char* pair) {
            return errorOf([&] { tuning.assign(tuning.parseAssignment(pair, {"t"}), Setting::Layer::CommandLine); });
        };
        COMPARE_TEXT(set("gravity=-10.5"), "(no error)");
        VERIFY_CONTAINS(set("iterations=9.5"), "must be a whole number");
    }

    void describedKeysAreChecked() {
        VERIFY_CONTAINS(hillError("cart:\n  brake: 1\n  roling: 0.1\n"),
                        "t.yaml:3: unknown key 'cart.roling'; did you mean 'cart.rolling'?");
        VERIFY_CONTAINS(hillError("cart:\n  rolling: -1\n"), "t.yaml:2: 'cart.rolling' is out of range at -1");
        VERIFY_CONTAINS(hillError("cart:\n  rolling: 0,14\n"), "write decimals with a point");
        VERIFY_CONTAINS(hillError("cart:\n  rolling: .nan\n"), "must be a finite number");
        VERIFY_CONTAINS(hillError("cart:\n  rolling:\n"), "has no value");
        VERIFY_CONTAINS(hillError("cart: 3\n"), "'cart' is a group");
        VERIFY_CONTAINS(hillError("driver: {line: left}\n"), "must be one of crates, centre");
        VERIFY_CONTAINS(hillError("crates: {thrust: [1, x]}\n"), "a list of numbers only");
        VERIFY_CONTAINS(hillError("cart: {rolling: 1}\ncart.rolling: 2\n"), "t.yaml:2: duplicate key");
    }

    void aUsersOwnKeyIsKeptWithANotice() {
        std::vector<Diagnostic> notices;
        const Tuning tuning =
            readTuning("camera:\n  fov: 60\ncart:\n", "t.yaml", findBuiltIn("hill")->ownTunables(), {}, notices);
        QVERIFY(tuning.at("camera.fov").value == Value(60.0));
        QCOMPARE(notices.size(), 1U);
        QCOMPARE(notices.front().location.line, 2);
    }

    void stepsLeaveNoNoise() {
        COMPARE_TEXT(exactText(decimalSum(decimalSum(0.1, 0.1), 0.1)), "0.3");
        COMPARE_TEXT(exactText(decimalSum(0.3, -0.299)), "0.001");
        COMPARE_TEXT(exactText(decimalSum(0.1, -0.1)), "0");
        for (int step = -500; step <= 500; ++step)
            QVERIFY(exactText(snapped(step * 0.001 + 1e-5, 0.001)).size() <= 6);
    }

    void portableSinesMatchLibm() {
        for (int step = -10'000; step <= 10'000; ++step) {
            VERIFY_NEAR(portable::sin(step / 100.0), std::sin(step / 100.0), 1e-13);
            VERIFY_NEAR(portable::cos(step / 100.0), std::cos(step / 100.0), 2e-13);
        }
    }
};

SHAKEDOWN_SUITE(TuningTest)

} // namespace shakedown::testing

#include "tuning_test.moc"
