#include "tests/support/suite.h"
#include "tests/support/web.h"

#include <QJsonArray>

namespace shakedown::testing {

/// A scene's `page`, in real Chromium, and a game under Node that links.
class PageTest : public QObject {
    Q_OBJECT

    /// A falling ball, whose `options` go to `connect`.
    static std::string fallingWith(const std::string& options) {
        return "let height = 10, speed = 0\n"
               "const step = (dt) => { speed += (link.input('lift') * 20 - tuning.gravity) * dt; height += speed * dt\n"
               "  link.frame({ height, speed, seed: link.seed }, dt) }\n"
               "const link = connect('ball', { inputs: ['lift'], actions: { halt() { speed = 0 } }, " +
               options +
               " })\n"
               "const tuning = link.tune({ gravity: 9.81 })\n"
               "setInterval(() => link.paused || step(0.01), 10)\n";
    }
    static std::string writePage(Scratch& scratch, const std::string& script, const std::string& more) {
        scratch.write("index.html", "<script type='module'>import { connect } from 'file://" +
                                        sourceFile("web/client/dist/index.js") + "'\n" + script + "</script>");
        return scratch.write("scene.yaml", "page: index.html\nseconds: 1\n" + more);
    }

private slots:
    void onAManualClockItIsExactAndTakesTheProbe() {
        Scratch scratch;
        const std::string scene = writePage(scratch, fallingWith("step"),
                                            "metrics: {v: last(speed), s: first(seed)}\nprobe:\n"
                                            "  - {at: 0.25, action: halt}\n  - {at: 0.5, input: {lift: 1}}\n");
        const Finished run = runShakedown({"run", scene, "--json", "--set", "gravity=4", "--seed", "7"});
        VERIFY_NEAR(metricIn(run, "v"), 10 - 4 * 0.75, 1e-9);
        QCOMPARE(metricIn(run, "s"), 7.0);
        QCOMPARE(run["frames"].toInt(), 120);
    }

    void onTheRealClockItIsTunedFromItsFirstFrame() {
        Scratch scratch;
        const std::string scene =
            writePage(scratch, fallingWith(""), "metrics: {v: last(speed)}\nvalues: {gravity: 2}\n");
        VERIFY_NEAR(metricIn(runShakedown({"run", scene, "--json"}), "v"), -2, 1e-6);
        VERIFY_CONTAINS(runShakedown({"run", scene, "--set", "gravty=1"}).err, "did you mean 'gravity'");
    }

    void aRunThatWasNotAsAskedDoesNotPass() {
        Scratch scratch;
        scratch.write("private.ts", "const DRAG = 0.1");
        const std::string scene = writePage(scratch, fallingWith("step"), "tuning: private.ts\nmoving: height\n");
        VERIFY_CONTAINS(runShakedown({"check", scene, "--set=DRAG=0.5"}).err, "'DRAG' cannot reach");
        VERIFY_CONTAINS(runShakedown({"check", scene, "--seconds=0.009"}).out, "FAIL  moving");
        writePage(scratch, replaced(fallingWith(""), "step(0.01)", "step(16.67)"), "moving: height\n");
        VERIFY_CONTAINS(runShakedown({"check", scene}).err, "in seconds, not milliseconds");
    }

    void aPageThatFailsIsNamed() {
        Scratch scratch;
        const auto refusal = [&](const std::string& script, const std::string& more = "") {
            const Finished run = runShakedown({"check", writePage(scratch, script, more)});
            return std::to_string(run.code) + " " + run.err;
        };
        const std::string thrown = refusal(fallingWith("") + "setTimeout(() => { throw new Error('flat tyre') }, 50)");
        VERIFY_CONTAINS(thrown, "2 " + scratch.path("scene.yaml:1: the page file:"));
        VERIFY_CONTAINS(thrown, "threw Error: flat tyre, at file:");
        VERIFY_CONTAINS(refusal("", "patience: 0.5\n"), "index.html never connected");
        VERIFY_CONTAINS(runShakedown({"run", scratch.path("scene.yaml")}, {"PATH=/nowhere"}).err, "Chromium");
        scratch.write("scene.yaml", "page: http://127.0.0.1:" + std::to_string(freePort()) + "\n");
        VERIFY_CONTAINS(runShakedown({"run", scratch.path("scene.yaml")}).err, "did not load");
    }

    void noTemporaryFileIsLeftWhetherItLoadsOrNot() {
        Scratch scratch;
        const QTemporaryDir temporary;
        const auto run = [&](const std::string& scene) {
            return runShakedown({"run", scene}, {"TMPDIR=" + temporary.path().toStdString()}).code;
        };
        QCOMPARE(run(writePage(scratch, fallingWith("step"), "")), 0);
        QCOMPARE(run(scratch.write("gone.yaml", "page: http://127.0.0.1:" + std::to_string(freePort()) + "\n")), 2);
        QCOMPARE(QDir(temporary.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 QStringList());
    }

    void aWorldDisposedByTheFirstMountFailsUntilItIsFixed() {
        Scratch scratch;
        const std::string folder = copyWeb(scratch) + "/games/strict";
        const Vite vite(folder);
        const std::string scene = folder + "/scene.yaml";
        overwrite(scene, replaced(contentOf(scene), "http://localhost:5173", vite.url()) + "patience: 40\n");
        const Finished broken = runShakedown({"check", scene, "--json"});
        VERIFY_CONTAINS(findingsIn(broken), "'height'");
        QCOMPARE(broken.code, 1);
        overwrite(folder + "/main.tsx", replaced(contentOf(folder + "/main.tsx"), "= onlyWorld", "= new World()"));
        COMPARE_TEXT(failuresIn(runShakedown({"check", scene, "--json"})), "");
    }

    void aDriveFromALinkedGameReplaysUnderOtherConstants() {
        Scratch scratch;
        const std::string port = std::to_string(freePort());
        const std::string scene = writeGame(
            scratch, "game.mjs",
            "export const tunables = { power: 2 }\nexport const inputs = ['pedal']\n"
            "export function create(tuning) { let v = 0; return { step: (dt, { pedal }) => ({ v: (v += pedal * "
            "tuning.power * dt) }) } }\n",
            "metrics: {speed: last(v)}\n");
        scratch.write("play.mjs", "import { connect } from 'file://" + sourceFile("web/client/dist/node.js") +
                                      "'\n"
                                      "import { create, tunables, inputs } from './game.mjs'\n"
                                      "const link = connect('car', { inputs, url: 'ws://127.0.0.1:" +
                                      port +
                                      "' })\n"
                                      "const game = create(link.tune(tunables))\nlet n = 0\n"
                                      "setInterval(() => link.connected && link.frame(game.step(1 / 120, "
                                      "{ pedal: link.input('pedal', n++ >= 30 && n <= 90) }), 1 / 120), 1)\n");
        const Child player({{"node", scratch.path("play.mjs")}});
        const std::string drive = scratch.path("drive.shake");
        VERIFY_NEAR(
            metricIn(runShakedown({"run", scene, "--listen", "--port", port, "--out", drive, "--json"}), "speed"), 1,
            1e-9);
        VERIFY_NEAR(metricIn(runShakedown({"run", scene, "--drive", drive, "--set", "power=6", "--json"}), "speed"), 3,
                    1e-9);
    }

    void theClientsOwnTestsPass() {
        const Finished run = runProgram("npm", {"test", "--silent"}, {}, sourceFile("web"));
        QVERIFY2(run.code == 0, (run.out + run.err).c_str());
        VERIFY_CONTAINS(run.out, "# fail 0");
    }
};

SHAKEDOWN_SUITE(PageTest)

} // namespace shakedown::testing

#include "page_test.moc"
