#include "tests/support/fixtures.h"
#include "tests/support/scans.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

#include <QRegularExpression>

namespace shakedown::testing {

/// Types the manual's commands into a shell, among files with the names that it uses.
class ManualTest : public QObject {
    Q_OBJECT

    static QStringList examplesOn(const QString& page) {
        const QString text = QString::fromStdString(contentOf(page.toStdString())).remove("\\\n");
        QStringList lines;
        for (const auto& block : QRegularExpression("```sh\n([^`]*)```").globalMatch(text))
            lines << block.captured(1).split('\n').filter(QRegularExpression("(^|build/| )shakedown "));
        return lines;
    }

    Finished type(QString line) {
        // The editor would never end, so it takes its picture. A sample of the launches or the plays stands for them
        // all.
        line.replace(QRegularExpression("^shakedown (?=\\S+\\.)"), "shakedown shot --out editor.png ");
        line.replace(QRegularExpression("--launches(?! --quick)"), "--launches --quick");
        line.replace(QRegularExpression("^(.*shakedown explore \\S+)( --(budget|plays) \\d+)?"), "\\1 --plays 8");
        line.replace(QRegularExpression("shakedown repair (\\S+)"), "shakedown repair \\1 --budget 10");
        return runProgram("bash", {"-o", "pipefail", "-c", "PATH=$PWD/build:$PATH; " + line.toStdString()},
                          {"DISPLAY=", "QT_QPA_PLATFORM="}, m_scratch.path(""));
    }

    Scratch m_scratch;

private slots:
    void initTestCase() {
        std::filesystem::copy(sourceFile("scenes"), m_scratch.path("scenes"));
        std::filesystem::copy(sourceFile("tuning"), m_scratch.path("tuning"));
        std::filesystem::create_directories(m_scratch.path("web/games"));
        for (const char* game : {"web/games/ledges", "web/games/fence"})
            std::filesystem::copy(sourceFile(game), m_scratch.path(game));
        std::filesystem::create_directory_symlink(sourceFile("web/node_modules"), m_scratch.path("web/node_modules"));
        std::filesystem::create_directory(m_scratch.path("build"));
        std::filesystem::create_symlink(shakedownProgram(), m_scratch.path("build/shakedown"));
        m_scratch.write("play.yaml", "simulation: hill\nseconds: 2\ninputs: {brake: [0, 0, 1, 1]}\n");
        Yard yard;
        yard.floor("asphalt", {-35, -35}, {35, 35});
        m_scratch.write("yard.obj", yard.obj());
        const Points town = scanOf(30, [](double x, double /*z*/) { return x / 50; });
        m_scratch.write("town.las", lasOf(withZUp(town, {576720, 5188156, 162})));
        for (const char* line :
             {"shakedown audit yard.obj --start 0,0,0 --seal track.glb", "shakedown bake town.las --out game/floor.glb",
              "shakedown run scenes/hill.yaml --out last-week.shake",
              "shakedown run scenes/hill.yaml --seconds 30 --out lap.csv",
              "for n in 1 2 3; do shakedown run scenes/hill.yaml --seconds 9 --seed $n --out lap$n.csv; done"})
            QVERIFY2(type(line).code == 0, line);
    }

    void everyCommandInTheManualRuns() {
        QFileInfoList pages = manualPages();
        // The list of flags merges the shards that another page makes, so it goes last.
        std::ranges::stable_partition(pages,
                                      [](const QFileInfo& page) { return page.baseName() != "flags-and-tunables"; });
        QStringList typed;
        for (const QFileInfo& page : pages) {
            for (const QString& line : examplesOn(page.filePath())) {
                if (typed.contains(line))
                    continue;
                typed << line;
                const Finished ended = type(line);
                QVERIFY2(ended.code == 0 || (ended.code == 1 && !ended.out.empty()),
                         qPrintable(page.fileName() + ": " + line + "\n" + ended.err.c_str()));
            }
        }
        QVERIFY(typed.size() > 45);
    }
};

SHAKEDOWN_SUITE(ManualTest)

} // namespace shakedown::testing

#include "manual_test.moc"
