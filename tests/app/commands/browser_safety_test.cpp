#include "core/base/text.h"
#include "tests/support/pages.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

/// What a stranger's page can reach, and what is said when it goes wrong.
class BrowserSafetyTest : public QObject {
    Q_OBJECT

private slots:
    void aLibraryIsDownloadedOnceAndNoScoreIsSent() {
        Scratch scratch;
        scratch.write("host/lib.js", "export const stride = 3");
        auto host = std::make_unique<FileServer>(scratch.path("host"));
        const std::string url = host->url();
        const std::string scene = writeBrowserGame(
            scratch,
            "import { stride } from '" + url + "lib.js'\nconst ball = { x: 0, y: 0 }, host = '" + url + "'\n" +
                "fetch(host + 'visit', { method: 'POST' }).then((it) => it.json())\nconst update = () => ball.x += "
                "stride\n"
                "onkeydown = () => { fetch(host + 'score?' + ball.x); navigator.sendBeacon(host + 'beacon')\n"
                "  new Image().src = host + 'pixel'; new WebSocket(host.replace('http', 'ws')) }",
            "probe: [{at: 0.2, keys: [Space]}]\nmetrics: {far: last(ball.x)}");
        const Finished first = runPage(scene, {"--seeds=3"});
        QCOMPARE(metricIn(first, "far"), 183.0);
        COMPARE_TEXT(joined(host->requests(), ", "), "GET /lib.js");
        host.reset();
        const Finished offline = runPage(scene);
        QCOMPARE(metricIn(offline, "far"), 183.0);
        VERIFY_CONTAINS(findingsIn(offline), "not_loaded");
    }

    void anAddressCanBeMappedToAFile() {
        Scratch scratch;
        scratch.write("copies/lib.js", "export { stride } from './more/part.js'");
        scratch.write("copies/more/part.js", "export const stride = 4");
        const std::string url = "https://127.0.0.1:" + std::to_string(freePort()) + "/v1/";
        const std::string script =
            "import { stride } from '" + url + "lib.js'\nconst ball = { x: 0, y: 0 }, update = () => ball.x += stride";
        const Finished unmapped = runPage(writeBrowserGame(scratch, script));
        QCOMPARE(unmapped.code, 2);
        VERIFY_CONTAINS(unmapped.err, "It could not load " + url + "lib.js");
        VERIFY_CONTAINS(unmapped.err, "`files`");
        QCOMPARE(metricIn(runPage(writeBrowserGame(scratch, script,
                                                   "files: {'" + url + "': ../copies}\nmetrics: {far: last(ball.x)}")),
                          "far"),
                 244.0);
    }

    void onlyTheGamesOwnFilesAreServed_data() {
        QTest::addColumn<QString>("first");
        QTest::newRow("plain") << "";
        QTest::newRow("through Vite") << "import 'cannon-es'";
    }
    void onlyTheGamesOwnFilesAreServed() {
        QFETCH(const QString, first);
        Scratch scratch;
        std::filesystem::create_directory_symlink(sourceFile("web/node_modules"), scratch.path("node_modules"));
        for (const char* name : {"game/open.txt", "game/.env", "game/.git/config", "secret.json", "other/secret.json"})
            scratch.write(name, "\"marked\"");
        std::filesystem::create_symlink(scratch.path("secret.json"), scratch.path("game/link.json"));
        const std::string outside = scratch.path("secret.json");
        const std::string scene =
            writeBrowserGame(scratch,
                             first.toStdString() +
                                 "\nconst read = [], update = () => {}\n"
                                 "for (const path of ['open.txt', '.env', '.env?raw', '%2eenv', '.git/config', "
                                 "'../secret.json', '../other/secret.json',\n"
                                 "  '/..%2fsecret.json', 'link.json', '/@fs" +
                                 outside + "', '/@fs" + outside + "?import&raw', '" + outside + "', '/@id/" + outside +
                                 "', '/@fs" + outside.substr(0, outside.size() - 5) + "?import', 'file://" + outside +
                                 "'])\n"
                                 "  fetch(path).then((it) => it.text()).then((text) => /mar[k]ed/.test(text) && "
                                 "read.push(path), () => {})",
                             "watch: {paths: read.join()}\nchecks: {only_its_own: last(paths == \"open.txt\")}");
        const Finished run = runPage(scene);
        QVERIFY2(run.code == 0 && failuresIn(run).empty(), (run.out + run.err).c_str());
    }

    void aPageThatFailsGivesItsFileLineAndCause_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("error");
        const QString ticking = "let n = 0\nfunction update() {\n  if (++n > 9) %1\n}";
        QTest::newRow("throws") << ticking.arg("n.fly()")
                                << "index.html:4: the page threw TypeError: n.fly is not a function";
        QTest::newRow("rejects") << ticking.arg("Promise.reject(new Error('flat'))")
                                 << "index.html:4: the page threw Error: flat";
        QTest::newRow("hangs") << ticking.arg("for (;;) n++") << "index.html:4: the page did not finish a frame";
        QTest::newRow("in TypeScript") << "import { update } from './bad'"
                                       << "bad.ts:5: the page threw Error: typed";
        QTest::newRow("in a worker") << "new Worker('throws.js'); const update = () => {}"
                                     << "throws.js:2: the page has a worker that threw";
        QTest::newRow("syntax") << "\nconst a = = 1"
                                << "index.html:3: Unexpected token";
        QTest::newRow("no loop") << "const update = () => {}; requestAnimationFrame = () => {}"
                                 << "index.html:1: the page never drew a frame";
        QTest::newRow("no package")
            << "import 'no-such-engine'"
            << "index.html:2: the package 'no-such-engine' is not installed; run `npm install no-such-engine`";
        QTest::newRow("no file") << "import './gone.js'"
                                 << "It could not load /gone.js";
    }
    void aPageThatFailsGivesItsFileLineAndCause() {
        QFETCH(const QString, script);
        QFETCH(const QString, error);
        Scratch scratch;
        scratch.write(
            "game/bad.ts",
            "interface Unused {\n  a: number\n}\nexport function update(): void {\n  throw new Error('typed')\n}");
        scratch.write("game/throws.js", "\nnull.x");
        const Finished run = runPage(writeBrowserGame(scratch, script.toStdString(), "patience: 0.7"));
        VERIFY_CONTAINS(run.err, error.toStdString());
        QCOMPARE(run.code, 2);
    }

    void soundsDialogsAndReloadsAreNoErrors() {
        Scratch scratch;
        const Finished run = runPage(
            writeBrowserGame(scratch, "new Audio('data:,').play(); alert('hello')\nconst ball = { x: 0, y: 0 }\n"
                                      "function update() { if (++ball.x === 31) location.reload() }"));
        QCOMPARE(run.code, 0);
        VERIFY_CONTAINS(findingsIn(run), "page_left: The page tried to load /index.html at 0.50 s");
    }

    void inspectRunsNothingAndARunLeavesNothing() {
        Scratch scratch;
        scratch.write("game/package.json", "{}");
        scratch.write("game/vite.config.mjs",
                      "import { writeFileSync } from 'node:fs'\nwriteFileSync('../ran', '')\nexport default {}");
        const std::string scene =
            writeBrowserGame(scratch, "const SPEED = 1, ball = { x: 0, y: 0 }, update = () => ball.x += SPEED");
        QCOMPARE(runShakedown({"inspect", scene}).code, 0);
        QCOMPARE(runShakedown({"set", scene, "SPEED=2"}).code, 0);
        QVERIFY(!std::filesystem::exists(scratch.path("ran")));

        const QTemporaryDir temporary;
        QCOMPARE(runShakedown({"run", scene}, {"TMPDIR=" + temporary.path().toStdString()}).code, 0);
        QVERIFY(std::filesystem::exists(scratch.path("ran")));
        QCOMPARE(QDir(temporary.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 QStringList());
        QCOMPARE(QDir(QString::fromStdString(scratch.path("game"))).entryList(QDir::AllEntries | QDir::Hidden).size(),
                 6);
        VERIFY_CONTAINS(runShakedown({"run", scene}, {"SHAKEDOWN_BROWSER=/no/browser"}).err, "apt install chromium");
    }
};

SHAKEDOWN_SUITE(BrowserSafetyTest)

} // namespace shakedown::testing

#include "browser_safety_test.moc"
