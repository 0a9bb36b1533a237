#include "core/formula/functions.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace shakedown::testing {

/// Keeps the manual in step with the program.
class DocsTest : public QObject {
    Q_OBJECT

private slots:
    void everyFunctionIsInTheManual() {
        for (const Function& function : formulaFunctions())
            if (!function.usage.empty())
                VERIFY_CONTAINS(contentOf(sourceFile("docs/reference/formulas.md")), "`" + function.usage + "`");
    }

    void everyFlagIsInTheManual() {
        for (const std::string command :
             {"run", "check", "inspect", "set", "export", "shot", "compare", "replay", "audit", "bake", "sweep",
              "range", "rank", "fit", "explore", "repair", "merge"})
            for (const auto& flag : QRegularExpression("--[a-z-]+")
                                        .globalMatch(QString::fromStdString(runShakedown({command, "--help"}).out)))
                VERIFY_CONTAINS(contentOf(sourceFile("docs/reference/commands.md")), flag.captured().toStdString());
    }

    void theReferenceIsWhatTheDescriptionsSay() {
        QVERIFY2(runShakedown({"reference", "markdown"}).out ==
                     contentOf(sourceFile("docs/reference/flags-and-tunables.md")),
                 "run: build/shakedown reference markdown > docs/reference/flags-and-tunables.md");
    }

    void everyLinkInTheManualLeadsSomewhere() {
        const auto textOf = [](const QString& file) { return QString::fromStdString(contentOf(file.toStdString())); };
        for (const QFileInfo& page : manualPages()) {
            for (const auto& link :
                 QRegularExpression("\\]\\(([^):#]*)#?([^):]*)\\)").globalMatch(textOf(page.filePath()))) {
                const QString file =
                    link.captured(1).isEmpty() ? page.filePath() : page.dir().filePath(link.captured(1));
                const QRegularExpression heading("\n#+ " + link.captured(2).replace('-', "\\W+") + "\n",
                                                 QRegularExpression::CaseInsensitiveOption);
                QVERIFY2(QFileInfo::exists(file), qPrintable(page.fileName() + ": " + link.captured()));
                QVERIFY2(
                    (link.captured(2).isEmpty() || textOf(file).remove(QRegularExpression("[`']")).contains(heading)),
                    qPrintable(page.fileName() + ": " + link.captured()));
            }
        }
    }

    void theManualsScenesLoadAndEvaluate() {
        Scratch scratch;
        scratch.copyHill();
        scratch.write(
            "scenes/pass.gpx",
            "<gpx><rtept lat='0' lon='0'><ele>99</ele></rtept><rtept lat='0' lon='0.01'><ele>0</ele></rtept></gpx>");
        scratch.write("scenes/physics.yaml", "gravity: -9.81\nsolver: {iterations: 8, kind: pbd}\njump_speed: 6\n");
        scratch.write("scenes/lap.csv", "t,speed\n0,1\n1,2\n");
        runShakedown({"run", scratch.path("scenes/hill.yaml"), "--seconds", "9", "--out",
                      scratch.path("scenes/last-week.shake")});
        int scenes = 0;
        for (const std::string page :
             {"reference/scenes", "reference/formulas", "guides/roads", "guides/tuning", "guides/logs",
              "guides/comparing", "guides/probes", "guides/sweeps", "guides/fitting"}) {
            const QString text = QString::fromStdString(contentOf(sourceFile("docs/" + page + ".md")));
            for (const auto& block :
                 QRegularExpression("```yaml\n((simulation|tuning|log):[^`]*)```").globalMatch(text)) {
                COMPARE_TEXT(errorOf([&] {
                                 runOnce(
                                     setupOf(scratch.write("scenes/example.yaml", block.captured(1).toStdString())));
                             }),
                             "(no error)");
                ++scenes;
            }
        }
        QVERIFY(scenes >= 7);
    }
};

SHAKEDOWN_SUITE(DocsTest)

} // namespace shakedown::testing

#include "docs_test.moc"
