#include "core/base/random.h"
#include "runner/evaluate/checks.h"
#include "runner/sources/registry.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <numbers>
#include <tuple>

namespace shakedown::testing {

class FormulaTest : public QObject {
    Q_OBJECT

    Setup m_setup;
    Run m_run; ///< Ten seconds at 100 frames a second.

    double valueOf(const std::string& formula) {
        RunScope scope(m_setup, m_run);
        return evaluateFormula(parseFormula(formula), scope).number;
    }
    /// The part that is blamed, then the message.
    std::string faultIn(const std::string& formula) {
        try {
            valueOf(formula);
        } catch (const FormulaError& error) {
            return "[" + formula.substr(error.span().begin, error.span().end - error.span().begin) + "] " +
                   error.what();
        }
        return "(no error)";
    }
    CheckResult check(const std::string& formula) {
        RunScope scope(m_setup, m_run);
        return judge({.kind = Definition::Kind::Check, .name = "c", .formula = formula}, scope);
    }

private slots:
    void initTestCase() {
        Table& table = m_run.tables.emplace_back(Table{evenAxis("time", "s", 100, 1001)});
        const auto add = [&](const ChannelInfo& info, const std::function<double(double)>& at) {
            table.channels.push_back({info, columnOf(1001, [&](std::size_t row) { return at(table.axis.at(row)); })});
        };
        Random random;
        const auto wave = [](double time) { return 3 * std::sin(2 * std::numbers::pi * time / 1.25); };
        add({"ramp", "m"}, [](double time) { return 2 * time; });
        add({"wave", "m"}, wave);
        add({"noisy"}, [&](double time) { return wave(time) + random.between(-0.8, 0.8); });
        add({"gappy"}, [](double time) { return time >= 4 && time < 6 ? missing : 1; });
        add({"nothing"}, [](double) { return missing; });
        add({"GPS Speed [km/h]"}, [](double) { return 7; });
        add({"odd`name"}, [](double) { return 8; });
        add({"größe.x"}, [](double) { return 9; });
        add({"gear", "", "", 0, {"low", "high"}}, [](double time) { return time < 3 ? 0 : 1; });
        m_setup.tuning = Tuning(findBuiltIn("hill")->ownTunables());
    }

    void arithmeticAndLogicBindAsUsual() {
        const std::vector<std::pair<std::string, double>> cases{
            {"1 + 2 * 3", 7},         {"1\u00A0+\u00A02", 3},
            {"(1 + 2) * 3", 9},       {"-2 ^ 2", -4},
            {"2 ^ 3 ^ 2", 512},       {"2 ** -1", 0.5},
            {"10 - 4 - 3", 3},        {"7 % 4", 3},
            {"1e-3 * 1E+3", 1},       {"1 < 2 and 2 < 1 or true", 1},
            {"not 1 == 2", 1},        {"!0 && 3 >= 3", 1},
            {"if(0, 1, 2)", 2},       {"least(3, 1, 2)", 1},
            {"greatest(3, 1)", 3},    {"clamp(5, 0, 2)", 2},
            {"hypot(3, 4)", 5},       {"cart.rolling * 2", 0.28},
            {"crates.thrust.6", 1.6}, {"driver.line == 'crates'", 1}};
        for (const auto& [formula, expected] : cases)
            QVERIFY2(valueOf(formula) == expected, formula.c_str());
    }

    void aggregatesAgreeWithPaper() {
        const std::vector<std::tuple<std::string, double, double>> cases{{"min(ramp)", 0, 0},
                                                                         {"max(ramp)", 20, 0},
                                                                         {"mean(ramp)", 10, 1e-9},
                                                                         {"mean(ramp, time >= 5)", 15, 1e-9},
                                                                         {"rms(wave)", 3 / std::sqrt(2.0), 2e-3},
                                                                         {"std(wave + 5)", 3 / std::sqrt(2.0), 2e-3},
                                                                         {"percentile(ramp, 12.34)", 2.468, 1e-9},
                                                                         {"median(ramp)", 10, 1e-9},
                                                                         {"share(ramp < 5)", 250 / 1001.0, 1e-12},
                                                                         {"first_time(ramp >= 7)", 3.5, 0},
                                                                         {"longest(time < 1 or time >= 7)", 3, 1e-9},
                                                                         {"total(time < 1 or time >= 7)", 4, 1e-9},
                                                                         {"spans(wave > 2)", 8, 0},
                                                                         {"peak_to_peak(wave)", 6, 2e-3},
                                                                         {"period(wave)", 1.25, 1e-6},
                                                                         {"period(noisy)", 1.25, 0.02},
                                                                         {"min(derivative(ramp))", 2, 1e-9},
                                                                         {"last(integral(ramp))", 100, 1e-9},
                                                                         {"at(ramp, 1.005)", 2.01, 1e-12},
                                                                         {"at(smooth(wave, 1.24), 5.3)", 0, 1e-9},
                                                                         {"at(smooth(ramp, 2), 4)", 8, 1e-9},
                                                                         {"max(held(time > 6))", 3.99, 1e-9},
                                                                         {"max(jump(ramp))", 0.02, 1e-12},
                                                                         {"total(gear == \"high\")", 7, 1e-9},
                                                                         {"sum(gappy)", 801, 0}};
        for (const auto& [formula, expected, tolerance] : cases)
            QVERIFY2(std::abs(valueOf(formula) - expected) <= tolerance,
                     (formula + " is " + exactText(valueOf(formula))).c_str());
    }

    void anyNameCanBeSpelt() { QCOMPARE(valueOf("max(`GPS Speed [km/h]`) + max(`odd``name`) + max(größe.x)"), 24.0); }

    void gapsAreSkippedAndNeverBridged() {
        QCOMPARE(valueOf("mean(gappy)"), 1.0);
        VERIFY_NEAR(valueOf("last(integral(gappy))"), 7.99, 1e-9);
        QCOMPARE(valueOf("max(abs(derivative(gappy)))"), 0.0);
        QCOMPARE(valueOf("min(otherwise(gappy, -1))"), -1.0);
        for (const char* formula : {"mean(nothing)", "longest(nothing > 0)", "max(ramp, time > 99)",
                                    "first_time(ramp < 0)", "period(ramp)", "1 / 0", "sqrt(-1)"})
            QVERIFY2(std::isnan(valueOf(formula)), formula);
    }

    void aCheckOnAMissingValueFails() {
        for (const char* formula : {"mean(nothing) > 0", "not (mean(nothing) > 0)", "mean(nothing) != 1", "1 / 0 > 5",
                                    "gappy == 1", "total(nothing > 1) == 0"})
            QVERIFY2(!check(formula).passed, formula);
        COMPARE_TEXT(check("mean(nothing) > 0").detail, "mean(nothing) is missing");
        QVERIFY(check("if(known(gappy), gappy == 1, true)").passed);
    }

    void aCheckOnEveryFrameListsItsSpans() {
        const CheckResult result = check("2.9 > wave");
        QCOMPARE(result.spans.size(), 8U);
        VERIFY_NEAR(result.spans.front().from, 0.27, 1e-9);
        VERIFY_NEAR(result.spans.front().peak, 3, 1e-3);
        QVERIFY(check("wave <= 3").passed);
    }

    void errorsPointAtTheirPlace() {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"1 + rmap", "[rmap] there is no channel, metric or tunable 'rmap'; did you mean 'ramp'?"},
            {"maen(ramp)", "[maen] there is no function 'maen'; did you mean 'mean'?"},
            {"avg(ramp)", "[avg] there is no function 'avg'; did you mean 'mean'?"},
            {"ramp > 1,5", "[,] a comma"},
            {"ramp = 1", "[=] '=' does not compare"},
            {"(1 + 2", "[(] this bracket is never closed"},
            {"1 +", "[] the formula ends"},
            {"0 < ramp < 5", "[<] comparisons do not chain"},
            {"max(ramp, 0)", "[0] the second argument is a condition"},
            {"max(1, 2)", "least(a, b) or greatest(a, b)"},
            {"smooth(ramp)", "smooth(x, width)"},
            {"5km", "[5km] '5km' is not a number"},
            {"gear == 'top'", "['top'] there is no state 'top'"},
            {"percentile(ramp, 101)", "from 0 to 100"},
            {"'ramp' + 1", "text can only be compared"},
            {"GPS Speed", "[Speed] an operator is missing"},
            {std::string(1000, '(') + "1", "nested more than 100 deep"}};
        for (const auto& [formula, fault] : cases)
            VERIFY_CONTAINS(faultIn(formula), fault);
    }
};

SHAKEDOWN_SUITE(FormulaTest)

} // namespace shakedown::testing

#include "formula_test.moc"
