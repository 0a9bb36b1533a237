#include "core/base/text.h"
#include "runner/sources/registry.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QRegularExpression>

#include <map>
#include <set>

namespace shakedown::testing {

/// Holds the source tree to the rules in docs/design/architecture.md.
class LayersTest : public QObject {
    Q_OBJECT

    static inline const QStringList layers{"core", "analysis", "sim", "runner", "workbench", "panels", "app"};

    /// The folders of `runner/`. Each uses only those before it.
    static inline const QStringList stages{"protocol", "setup", "formulas", "sources", "load",
                                           "evaluate", "batch", "study",    "explore", "write"};

    /// For each folder, the other folders whose headers it includes.
    using FolderUses = std::map<QString, std::set<QString>>;

    /// `core/mesh` for `core/mesh/roles.h`. A deeper folder counts as part of its parent.
    static QString folderOf(const QString& file) { return file.section('/', 0, -2).section('/', 0, 1); }

    /// The folders that are in a cycle, or that use one that is. Empty if there is no cycle.
    static QStringList foldersOnCycles(FolderUses uses) {
        const auto usesNoneLeft = [&](const auto& entry) {
            return std::ranges::none_of(entry.second, [&](const QString& used) { return uses.contains(used); });
        };
        for (auto leaf = std::ranges::find_if(uses, usesNoneLeft); leaf != uses.end();
             leaf = std::ranges::find_if(uses, usesNoneLeft))
            uses.erase(leaf);
        QStringList left;
        for (const auto& [folder, used] : uses)
            left << folder;
        return left;
    }

    static bool isWidgetHeader(const QString& header) {
        return header.startsWith("QtWidgets") || header == "qcustomplot.h" ||
               QFile::exists(QT_WIDGETS_INCLUDES "/" + header);
    }

    /// Why `file` may not include `header`; empty if it may.
    static QString objection(const QString& file, const QString& header) {
        const auto layer = layers.indexOf(file.section('/', 0, 0));
        const bool isQt = header.startsWith('Q') || header == "qcustomplot.h";
        if (header.contains("..") || header.startsWith("tests/"))
            return "includes start at a layer";
        if (layers.indexOf(header.section('/', 0, 0)) > layer)
            return "a layer includes only those below it";
        if (file.startsWith("runner/") && !stages.contains(file.section('/', 1, 1)))
            return "every file of the runner is in a stage's folder";
        if (file.startsWith("runner/") && header.startsWith("runner/") &&
            stages.indexOf(header.section('/', 1, 1)) > stages.indexOf(file.section('/', 1, 1)))
            return "a stage includes only those before it";
        if (header.startsWith("sim/") && layer > layers.indexOf("sim") && file != "runner/sources/registry.cpp")
            return "only the registry knows a simulation";
        if (file.startsWith("analysis/gap/") && header.contains('/') && !header.startsWith("analysis/gap/") &&
            !header.startsWith("core/base/") && header != "core/capture/capture.h")
            return "the wheel gap sees only the capture";
        if (header.contains(QRegularExpression("^(sys/.*|unistd|fcntl|poll|spawn|pthread|malloc|signal)\\.h$")) &&
            !file.startsWith("core/platform/"))
            return "the system's own headers stay in core/platform";
        if (header.startsWith("Qt3D") && !file.startsWith("panels/viewport/"))
            return "Qt3D stays in the viewport";
        if (isQt && (file.startsWith("analysis/") || file.startsWith("sim/") || (layer == 0 && file.endsWith(".h"))))
            return "simulations and analyses see no Qt";
        if (isQt && layer == 0 && !QFile::exists(QT_CORE_INCLUDES "/" + header))
            return "the core uses Qt Core at most";
        return isQt && layer < layers.indexOf("panels") && isWidgetHeader(header) ? "widgets start at the panels" : "";
    }

    static std::map<QString, QString> sources() {
        std::map<QString, QString> texts;
        const QDir root(QString::fromStdString(sourceFile("")));
        for (const QString& layer : layers)
            for (QDirIterator files(root.filePath(layer), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
                 files.hasNext();)
                if (const QString file = files.next(); !file.isEmpty())
                    texts[root.relativeFilePath(file)] = QString::fromStdString(contentOf(file.toStdString()));
        return texts;
    }

private slots:
    void theRulesCatchEachBreach() {
        const std::vector<std::pair<QString, QString>> breaches{
            {"core/run/run.cpp", "runner/setup/setup.h"},
            {"runner/setup/setup.cpp", "runner/load/loader.h"},
            {"runner/loose.cpp", "core/base/text.h"},
            {"sim/hill/cart.cpp", "QString"},
            {"core/base/text.h", "QString"},
            {"core/base/text.cpp", "QColor"},
            {"workbench/runs.cpp", "QLabel"},
            {"app/main.cpp", "Qt3DCore/QEntity"},
            {"panels/plots/lanes.cpp", "sim/hill/cart.h"},
            {"analysis/gap/wheel_gap.cpp", "analysis/terrain/bake.h"},
            {"runner/study/launching.cpp", "sys/wait.h"},
            {"core/a.cpp", "../app/a.h"}};
        for (const auto& [file, header] : breaches)
            QVERIFY2(!objection(file, header).isEmpty(), qPrintable(file + " " + header));
    }

    void everyIncludeKeepsThem() {
        const QRegularExpression include("#\\s*include\\s*[\"<]([^\">]+)");
        const auto all = sources();
        QVERIFY(all.size() > 100);
        for (const auto& [file, text] : all)
            for (const auto& match : include.globalMatch(text))
                QVERIFY2(
                    objection(file, match.captured(1)).isEmpty(),
                    qPrintable(file + " includes " + match.captured(1) + ": " + objection(file, match.captured(1))));
    }

    void noFoldersIncludeEachOther() {
        QCOMPARE(foldersOnCycles({{"a", {"b"}}, {"b", {"c", "d"}}, {"c", {"b"}}, {"d", {}}}),
                 QStringList({"a", "b", "c"}));
        const QRegularExpression include("#include \"([^\"]+/[^\"]+)");
        FolderUses uses;
        for (const auto& [file, text] : sources())
            for (const auto& match : include.globalMatch(text))
                if (folderOf(match.captured(1)) != folderOf(file))
                    uses[folderOf(file)].insert(folderOf(match.captured(1)));
        QVERIFY(uses.size() > 40);
        QCOMPARE(foldersOnCycles(uses).join(", "), "");
    }

    void nothingButTheRegistryNamesASimulation() {
        // These name the baked surface, as a material, a curve and a key of `bake --json`, or a game's ground flag.
        const QStringList sayGround{"analysis/terrain/floor_files.cpp", "analysis/terrain/section.cpp",
                                    "app/commands/bake_command.cpp", "analysis/faults/flicker.cpp"};
        for (const auto& [file, text] : sources())
            for (const BuiltInSource& simulation : builtIns())
                if (!file.startsWith("sim/") && file != "runner/sources/registry.cpp" &&
                    !(simulation.name() == "ground" && sayGround.contains(file)))
                    QVERIFY2(!text.contains(QString::fromStdString(jsonQuoted(simulation.name()))), qPrintable(file));
    }

    void everyFileGoesThroughTheGuardedWriter() {
        const QRegularExpression unguarded("QSaveFile|QTemporaryFile|ofstream|fopen|O_WRONLY|O_CREAT|copy_file");
        const QRegularExpression staged(R"(\b(StagedFile|replaceFile|AppendedFile)\b)");
        // These save the user's edits or Shakedown's own state, or write what the guard has allowed a piece at a time.
        const QStringList mayStage{"core/tuning/edited_file", "core/recording/recording_writer", "runner/batch/part",
                                   "runner/sources/module/game_car", "workbench/recovery"};
        for (const auto& [file, text] : sources()) {
            if (file.startsWith("core/platform/"))
                continue;
            QVERIFY2(!text.contains(unguarded), qPrintable(file));
            QVERIFY2(!text.contains(staged) || file.startsWith("runner/write/") ||
                         mayStage.contains(file.section('.', 0, 0)),
                     qPrintable(file));
        }
    }

    void steppingUsesNoLibmTranscendental() {
        const QRegularExpression call(R"(std::(a?sinh?|a?cosh?|a?tanh?|atan2|exp|log|pow|hypot)\()");
        for (const auto& [file, text] : sources())
            if (file.startsWith("sim/") && !file.contains("/look/"))
                QVERIFY2(!text.contains(call), qPrintable(file));
    }
};

SHAKEDOWN_SUITE(LayersTest)

} // namespace shakedown::testing

#include "layers_test.moc"
