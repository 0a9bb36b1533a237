#include "tests/support/project.h"
#include "tests/support/suite.h"
#include "tests/support/web.h"

#include <QDir>
#include <QJsonArray>
#include <QProcess>

#include <csignal>
#include <fstream>

namespace shakedown::testing {

/// When a scene's code runs, and that nothing of it is left afterwards.
class RunningCodeTest : public QObject {
    Q_OBJECT

    /// The live processes that have `text` in their environment or among their arguments.
    static int processesWith(const std::string& text) {
        int count = 0;
        for (const QString& process : QDir("/proc").entryList({"[0-9]*"})) {
            std::string all;
            for (const char* part : {"/environ", "/cmdline"}) {
                std::ifstream file("/proc/" + process.toStdString() + part);
                for (std::string word; std::getline(file, word, '\0');)
                    all += word;
            }
            count += all.find(text) != std::string::npos ? 1 : 0;
        }
        return count;
    }

private slots:
    void nothingOutlivesASignal_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<int>("signal");
        for (const char* line : {"run module.yaml", "run command.yaml", "run page.yaml", "audit car.yaml --launches"})
            for (const int signal : {SIGINT, SIGKILL})
                QTest::addRow("%s, %d", line, signal) << line << signal;
    }

    void nothingOutlivesASignal() {
        QFETCH(QString, line);
        QFETCH(int, signal);
        Project project;
        const std::string spin = "writeFileSync('" + project.path("spinning") + "', ''); for (;;) {}";
        const std::string lead = "import { writeFileSync } from 'node:fs'\nlet steps = 0\n";
        project.write("spin.js", lead + "export const create = () => ({ step() { " + spin + " } })");
        project.write("car.js", lead +
                                    "const position = { x: 0, y: 0.6, z: 0 }, rotation = { x: 0, y: 0, z: 0, w: 1 }\n"
                                    "export const create = () => ({ place() {}, pose: () => ({ position, rotation }),\n"
                                    "  step() { if (++steps > 50) { " +
                                    spin + " } } })");
        project.write("index.html", "<script>setTimeout(() => { for (;;) {} })</script>");
        project.write("module.yaml", "game: spin.js\npatience: 100\n");
        project.write("command.yaml", "game: {command: [sh, -c, 'sleep 100 & touch spinning; wait']}\npatience: 100\n");
        project.write("page.yaml", "page: index.html\npatience: 100\n");
        project.write("car.yaml", project.read("yard.yaml") + "game: car.js\npatience: 100\n");

        const QTemporaryDir temporary;
        const std::string mark = temporary.path().toStdString();
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TMPDIR", temporary.path());
        QProcess program;
        program.setProcessEnvironment(environment);
        program.setWorkingDirectory(QString::fromStdString(project.path("")));
        program.setChildProcessModifier(
            [] { std::signal(SIGINT, SIG_DFL); }); // A background job inherits it as ignored.
        program.start(QString::fromStdString(shakedownProgram()), line.split(' '));
        // QTRY_VERIFY would look twice, and a browser's count of processes goes up and down as it starts.
        QVERIFY(QTest::qWaitFor(
            [&] { return std::filesystem::exists(project.path("spinning")) || processesWith(mark) > 5; }, 60'000));
        QVERIFY(processesWith(mark) > 1);

        kill(static_cast<pid_t>(program.processId()), signal);
        QVERIFY(program.waitForFinished());
        // QTRY_COMPARE would look twice, and could then see the `rm` that clears the folder.
        QVERIFY(QTest::qWaitFor([&] { return processesWith(mark) == 0; }));
        QTRY_COMPARE(QDir(temporary.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                     QStringList());
    }

    void inspectAndSetRunNoCodeUnlessAsked() {
        Project project;
        const std::string ran = project.path("ran");
        project.write("game.js", "import { writeFileSync } from 'node:fs'\nwriteFileSync('" + ran +
                                     "', '')\n"
                                     "export const tunables = { gravity: { value: 1, max: 20 }, wind: 0 }\n"
                                     "export const create = () => ({ step: () => ({ v: 1 }) })");
        project.write("game.yaml", "game: game.js\ntuning: tuning.yaml\nseconds: 0.1\npresets: {windy: {wind: 3}}\n");
        project.write("command.yaml",
                      "game: {command: [touch, ran]}\ntuning: tuning.yaml\nmesh: yard.obj\nstart: [0, 0, 0]\n");
        project.write("log.yaml", "log: a.csv\ncompare: [game.yaml]\nmetrics: {apart: max(v - ref.v)}\n");
        for (const char* line : {"inspect game.yaml", "inspect game.yaml --preset windy --set wind=2",
                                 "inspect command.yaml", "inspect log.yaml", "set game.yaml gravity=3",
                                 "set game.yaml wind=4 --preset windy", "set command.yaml gravity=4"}) {
            const Finished ended = project.run(line);
            QVERIFY2(ended.code == 0, ended.err.c_str());
            VERIFY_CONTAINS(ended.err, "--run would run ");
            QVERIFY2(!std::filesystem::exists(ran), line);
        }
        VERIFY_CONTAINS(project.read("game.yaml"), "wind: 4");
        const Finished listed = project.run("inspect command.yaml --json");
        QCOMPARE(listed["would_run"][0].toString(), "touch ran");
        QCOMPARE(listed["values"]["gravity"].toInt(), 4);

        QCOMPARE(project.run("inspect game.yaml --run --json")["values"]["wind"].toInt(-1), 0);
        QVERIFY(std::filesystem::exists(ran));
        QCOMPARE(project.run("set game.yaml gravity=30 --run").code, 2);
    }

    void anExceptionInAWorkerIsAnException_data() {
        QTest::addColumn<QString>("start");
        QTest::addColumn<bool>("throws");
        QTest::newRow("dedicated") << "new Worker('throws.js')" << true;
        QTest::newRow("a rejected promise") << "new Worker('rejects.js', { type: 'module' })" << true;
        QTest::newRow("nested") << "new Worker('starts.js')" << true;
        QTest::newRow("shared") << "new SharedWorker('throws.js')" << true;
        QTest::newRow("healthy") << "await new Promise((done) => (new Worker('answers.js').onmessage = done))" << false;
    }

    void anExceptionInAWorkerIsAnException() {
        QFETCH(QString, start);
        QFETCH(bool, throws);
        Scratch scratch;
        std::filesystem::create_directory(scratch.path("public"));
        std::filesystem::copy(sourceFile("web/client/dist"), scratch.path("client"));
        scratch.write("public/throws.js", "throw new Error('in the worker')");
        scratch.write("public/rejects.js", "Promise.reject(new Error('in the worker'))");
        scratch.write("public/starts.js", "new Worker('throws.js')");
        scratch.write("public/answers.js", "postMessage(1)");
        // A page that waits for ever fails in any case, but must fail with the worker's exception.
        scratch.write("index.html",
                      "<script type='module'>import { connect } from './client/index.js'\n" + start.toStdString() +
                          (throws ? "\nawait new Promise(() => {})" : "") +
                          "\nconst link = connect('g', { step: (dt) => link.frame({ x: 1 }, dt) })</script>");
        const Vite vite(scratch.path(""));
        const Finished ended =
            runShakedown({"check", scratch.write("scene.yaml", "page: " + vite.url() + "\nseconds: 0.2\n")});
        QVERIFY2(ended.code == (throws ? 2 : 0), ended.err.c_str());
        if (!throws)
            return;
        VERIFY_CONTAINS(ended.err, "has a worker that threw ");
        VERIFY_CONTAINS(ended.err, start.contains("starts.js") ? "throws.js:1" : "Error: in the worker");
    }
};

SHAKEDOWN_SUITE(RunningCodeTest)

} // namespace shakedown::testing

#include "running_code_test.moc"
