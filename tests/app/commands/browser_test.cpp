#include "core/base/text.h"
#include "tests/support/pages.h"
#include "tests/support/suite.h"

#include <QJsonArray>

namespace shakedown::testing {

/// Pages that know nothing of Shakedown, in real Chromium.
class BrowserTest : public QObject {
    Q_OBJECT

    static constexpr auto mover = "const SPEED = 2, ball = { x: 0, y: 0 }\n"
                                  "function loop() { ball.x += SPEED; requestAnimationFrame(loop) }\n"
                                  "requestAnimationFrame(loop)\n";
    static constexpr auto steering = "const keys = {}\n"
                                     "addEventListener('keydown', (e) => keys[e.code] = 1)\n"
                                     "addEventListener('keyup', (e) => keys[e.code] = 0)\n";

    static std::string valuesOf(const std::string& file) {
        Texts pairs;
        const QJsonObject values = runShakedown({"inspect", file, "--json"})["values"].toObject();
        for (const QString& key : values.keys())
            pairs.push_back(key.toStdString() + "=" + values[key].toVariant().toString().toStdString());
        return joined(pairs, " ");
    }

private slots:
    void eachKindOfScriptRunsWithItsConstants_data() {
        QTest::addColumn<QString>("html");
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("source");
        const QString plain = mover;
        const QString module = "<script type=module src='./%1'></script>";
        QTest::newRow("inline") << "<script>" + plain + "</script>"
                                << "unused.txt"
                                << "";
        QTest::newRow("closure") << "<script src=a.js></script>"
                                 << "a.js"
                                 << "(function () {'use strict'\n" + plain + "})()";
        QTest::newRow("module") << module.arg("a.js") << "a.js"
                                << "export {}\n" + plain;
        QTest::newRow("import map") << "<script type=importmap>{\"imports\": {\"game\": \"./a.js\"}}</script>"
                                       "<script type=module>import 'game'</script>"
                                    << "a.js" << plain;
        QTest::newRow("on demand") << "<script>setTimeout(() => import('./a.js'))</script>"
                                   << "a.js" << plain;
        QTest::newRow("TypeScript")
            << module.arg("src/a.ts") << "src/a.ts"
            << "import { Vec3 } from 'cannon-es'\nconst SPEED: number = 2, ball: Vec3 = new Vec3()\n" +
                   plain.section('\n', 1);
        QTest::newRow("JSX") << "<div id=root></div>" + module.arg("a.jsx") << "a.jsx"
                             << "import { useEffect } from 'react'\nimport { createRoot } from 'react-dom/client'\n"
                                "const ball = { x: 0, y: 0 }\nfunction Ball({ SPEED }) { useEffect(() => {\n" +
                                    plain.section('\n', 1) +
                                    "}, []) }\ncreateRoot(document.getElementById('root')).render(<Ball SPEED={2} />)";
        QTest::newRow("worker") << "<script>const ball = { x: 0, y: 0 }, physics = new Worker('a.js')\n"
                                   "physics.onmessage = ({ data }) => ball.x = data\n"
                                   "function loop() { physics.postMessage(0); requestAnimationFrame(loop) }\n"
                                   "requestAnimationFrame(loop)</script>"
                                << "a.js"
                                << "const SPEED = 2; let x = 0; onmessage = () => postMessage(x += SPEED)";
        QTest::newRow("worker's own loop")
            << "<script>const ball = { x: 0, y: 0 }\n"
               "new Worker('a.js', { type: 'module' }).onmessage = (e) => ball.x = e.data</script>"
            << "a.js" << plain + "setInterval(() => postMessage(ball.x + SPEED), 5)";
    }
    void eachKindOfScriptRunsWithItsConstants() {
        QFETCH(const QString, html);
        QFETCH(const QString, file);
        QFETCH(const QString, source);
        Scratch scratch;
        std::filesystem::create_directory_symlink(sourceFile("web/node_modules"), scratch.path("node_modules"));
        scratch.write("game/index.html", html.toStdString());
        scratch.write("game/" + file.toStdString(), source.toStdString());
        const Finished run = runPage(
            scratch.write("scene.yaml", "page: game\nseconds: 1\nmetrics: {far: last(ball.x)}\naccept: [frame_rate]"),
            {"--set=SPEED=3"});
        COMPARE_TEXT(run.code == 0 ? findingsIn(run) : run.err, "");
        QCOMPARE(metricIn(run, "far"), 3.0 * 61);
        QCOMPARE(QDir(QString::fromStdString(scratch.path("game"))).entryList(QDir::AllEntries | QDir::Hidden).size(),
                 4);
    }

    void everyFormOfConstantIsFoundAndStateIsNot() {
        Scratch scratch;
        const std::string file =
            scratch.write("a.jsx", "let topSpeed = 5, score = 0\n"
                                   "var weight = 9.8 * 6\n"
                                   "Car.config = { LIFT: 4 }; const debug = (car, to) => car.config.LIFT = to\n"
                                   "class Car {\n"
                                   "  constructor(grip = 0.7) { this.power = 300; this.x = 0 }\n"
                                   "  jump() { this.body.setVelocityY(-500); this.x += this.power * 0.25 }\n"
                                   "}\n"
                                   "function make(world) {\n"
                                   "  const centrifugal = 0.3\n"
                                   "  for (let i = 0; i < 7; i++) score++\n"
                                   "  world.gravity.set(0, -20)\n"
                                   "  const puck = world.add({ restitution: 0.6 })\n"
                                   "  return <Wheel radius={0.38} />\n"
                                   "}\n");
        const std::string found =
            "LIFT=4 centrifugal=0.3 gravity.x=0 gravity.y=-20 grip=0.7 jump.x_1=0.25 power=300 radius=0.38 "
            "restitution=0.6 setVelocityY=-500 topSpeed=5 weight=58.8";
        COMPARE_TEXT(valuesOf(file), found);
        overwrite(file, "function other() { return 1 + 1 > other.length }\n\n" + contentOf(file));
        COMPARE_TEXT(valuesOf(file), found);
        QCOMPARE(runShakedown({"export", file, "--to", scratch.path("out.json")}).code, 0);
        QVERIFY(contentOf(scratch.path("out.json")).find("grip") == std::string::npos); // Exports stay as they were.
    }

    void setChangesOnlyThatLiteralOfAPage() {
        Scratch scratch;
        const auto page = [](const std::string& gravity, const std::string& lift) {
            return "<p>é 9.8 * 6</p>\r\n<script>var GRAVITY = " + gravity +
                   " // down\r\n</script><script>\r\nfunction f(y) { return y-" + lift + " }</script>";
        };
        scratch.write("game/index.html", page("9.8 * 6", "4"));
        QCOMPARE(runShakedown({"set", scratch.path("game"), "GRAVITY=40", "f.y_1=-3"}).code, 0);
        COMPARE_TEXT(contentOf(scratch.path("game/index.html")), page("40", " -3"));
    }

    void librariesAreLeftOutAndMotionComesFirst() {
        Scratch scratch;
        scratch.write("game/vendor/engine.js", "export const INTERNAL = 7");
        scratch.write("game/model.js", "{\"vertices\": [1, 2, 3]}"); // Data, as old versions of three.js named it.
        writeBrowserGame(scratch, "import './vendor/engine.js'; fetch('model.js')\nconst FONT_SIZE = 12, hero = { x: "
                                  "0, y: 0 }\nconst FRICTION = 0.5\n"
                                  "const update = () => hero.x += FRICTION");
        const Finished listed = runShakedown({"inspect", scratch.path("game"), "--json"});
        QCOMPARE(listed["tunables"][0]["key"].toString(), "FRICTION");
        QCOMPARE(listed["tunables"][0]["source"].toString().section('/', -1), "index.html:4");
        QCOMPARE(listed["values"].toObject().keys(), (QStringList{"FONT_SIZE", "FRICTION", "display_rate", "hero.y"}));
    }

    void thePlayerIsWhatAnswersTheControls() {
        Scratch scratch;
        const std::string script =
            steering +
            std::string("const cloud = { x: 0, y: 9 }, frog = { pos: { x: 0, y: 0 } }; let hops = 0\n"
                        "function update() { cloud.x++; frog.pos.x += keys.KeyD ?? 0; hops = frog.pos.x >> 3 }");
        const std::string more = "probe: [{at: 0.5, for: 0.25, keys: [KeyD]}]\nwatch: {gap: cloud.x - frog.pos.x}\n"
                                 "metrics: {x: last(frog.pos.x), hopped: last(hops), apart: last(gap)}\n";
        const Finished run = runPage(writeBrowserGame(scratch, script, more));
        VERIFY_CONTAINS(run.err, "the player seems to be 'frog'");
        QCOMPARE(metricIn(run, "x"), 15.0);
        QCOMPARE(metricIn(run, "hopped"), 1.0);
        QCOMPARE(metricIn(run, "apart"), 46.0);
        const std::string scene = writeBrowserGame(scratch, script, more + "player: cloud\n");
        QCOMPARE(runShakedown({"inspect", scene, "--run", "--json"})["channels"][1]["name"].toString(), "cloud.x");
        VERIFY_CONTAINS(runPage(writeBrowserGame(scratch, script, "player: toad\n")).err,
                        "scene.yaml:3: nothing called 'toad' moves");
        VERIFY_CONTAINS(runPage(writeBrowserGame(scratch, script, "watch:\n  y: forg.y\n")).err,
                        "scene.yaml:4: `forg.y` never had a value");

        writeBrowserGame(scratch, script, "metrics: {x: last(frog.pos.x)}\n");
        QCOMPARE(metricIn(runShakedown({"check", scene, "--json", "--seconds=4"}), "x"),
                 90.0); // Its own drive holds a key for 1.5 s.
        QCOMPARE(metricIn(runPage(scene, {"--seconds=4"}), "x"), 0.0);
    }

    void everyControlReachesTheGame() {
        Scratch scratch;
        const std::string script =
            "const seen = { key: 0, clickX: 0, look: 0, touchY: 0, stick: 0, wheel: 0, started: 0 }, canvas = "
            "document.querySelector('canvas')\n"
            "onkeydown = (e) => seen.key = e.key === 'a' ? e.keyCode : -1\n"
            "canvas.onclick = (e) => { seen.clickX ||= e.clientX; seen.started++; canvas.requestPointerLock() }\n"
            "onmousemove = (e) => seen.look += document.pointerLockElement ? e.movementX : 0\n"
            "addEventListener('touchstart', (e) => seen.touchY = e.touches[0].clientY)\n"
            "onwheel = (e) => seen.wheel += e.deltaY\n"
            "const update = () => seen.stick = navigator.getGamepads()[0]?.axes[1] ?? 0";
        const std::string scene = writeBrowserGame(
            scratch, script,
            "watch: {all: 'Object.values(seen).join()'}\nchecks: {arrived: 'last(all == "
            "\"65,50,7,80,-0.5,120,1\")'}\ndrives:\n"
            "  every:\n    inputs: {KeyQ/a: [0.1, 1], mouse.x: [0.1, 50], mouse.y: [0.1, 60], mouse.left: [0.1, 1, "
            "0.2, 0], look.x: [0.3, 7],\n"
            "      touch0.y: [0.4, 80], touch0.down: [0.4, 1], pad.axis1: [0.5, -0.5], wheel: [0.6, 120]}\n"
            "  idle: {inputs: {Space: [0, 0]}}\ndrive: idle\n");
        COMPARE_TEXT(failuresIn(runPage(scene, {"--drive=every"})), "");
        VERIFY_CONTAINS(failuresIn(runPage(scene)), "arrived");
        writeBrowserGame(
            scratch, script,
            "probe: [{at: 0.1, click: canvas}, {at: 0.2, click: [30, 40]}]\nmetrics: {n: last(seen.started)}");
        QCOMPARE(metricIn(runPage(scene), "n"), 2.0);
        writeBrowserGame(scratch, script, "probe: [{at: 0.1, click: '#start'}]");
        VERIFY_CONTAINS(runPage(scene).err, "the probe clicks '#start', and nothing on the page matches");
        writeBrowserGame(scratch, script, "probe: [{at: 0.1, keys: [ArowUp]}]");
        VERIFY_CONTAINS(runPage(scene).err, "did you mean 'ArrowUp'");
    }

    void aRunDependsOnlyOnItsFilesSeedRateAndInput() {
        Scratch scratch;
        scratch.write("game/big.json", "[" + std::string(3'000'000, ' ') + "1]");
        scratch.write("game/small.json", "[2]");
        scratch.write("game/dot.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='3' height='3'/>");
        const std::string scene = writeBrowserGame(
            scratch,
            "const state = { order: 0, x: 0, y: 0 }, note = (n) => state.order = state.order * 10 + n\n"
            "const get = (name) => fetch(name).then((it) => it.json()).then(([n]) => note(n))\n"
            "setTimeout(() => { get('big.json'); get('small.json')\n"
            "  const picture = new Image(); picture.onload = () => note(picture.width); picture.src = 'dot.svg' }, "
            "100)\n"
            "const visits = localStorage.visits = Number(localStorage.visits) + 1\n"
            "function update(now) { state.x += Math.random(); state.y = Date.now() % 1000 + performance.now() + now }",
            "size: [640, 360]\npixel_ratio: 2\nstorage: {visits: 4}\nwatch: {page: innerWidth * devicePixelRatio + "
            "visits}\n"
            "metrics: {order: last(state.order), page_sum: last(page), loaded: 'first_time(state.order > 100)'}\n");
        const Finished first = runPage(scene);
        COMPARE_TEXT(findingsIn(first), "");
        QCOMPARE(metricIn(first, "order"), 312.0);
        QCOMPARE(metricIn(first, "page_sum"), 1285.0);
        VERIFY_NEAR(metricIn(first, "loaded"), 0.1, 0.02);
        const Child load({{"sh", "-c", "yes >/dev/null & yes >/dev/null & yes >/dev/null"}});
        QCOMPARE(runPage(scene)["hash"], first["hash"]);
        QVERIFY(runPage(scene, {"--seed=1"})["hash"] != first["hash"]);
    }

    void runsThatDifferSayWhereAndWhy() {
        Scratch scratch;
        const Finished run = runPage(writeBrowserGame(
            scratch, "const ball = { x: 0, y: 0 }; new BroadcastChannel('a')\n"
                     "function update() { ball.x++; ball.y = performance.getEntriesByType('navigation')[0].responseEnd "
                     "+ new File([], '').lastModified }"));
        VERIFY_CONTAINS(findingsIn(run), "first differ at frame 0 (0 s), in 'ball.y'");
        VERIFY_CONTAINS(run.out, "The likely cause is a BroadcastChannel");
    }

    void aGameThatReadsItsPixelsIsDrawn() {
        Scratch scratch;
        const std::string scene = writeBrowserGame(
            scratch,
            "const pen = document.querySelector('canvas').getContext('2d'), ball = { x: 0, y: 0 }\n"
            "function update() { pen.fillRect(20, 0, 5, 5); ball.x += !pen.getImageData(ball.x, 1, 1, 1).data[3] }",
            "metrics: {stops: last(ball.x)}");
        QCOMPARE(metricIn(runPage(scene), "stops"), 20.0);
    }

    void aDevelopmentServersAddressOpensItsFolder() {
        Scratch scratch;
        std::filesystem::create_directory_symlink(sourceFile("web/node_modules"), scratch.path("node_modules"));
        scratch.write("plain/index.html", "<script src=a.js></script>");
        scratch.write("plain/a.js", mover);
        scratch.write("vite/index.html", "<script type=module src=/a.ts></script>");
        scratch.write("vite/package.json", "{\"type\": \"module\"}");
        scratch.write("vite/vite.config.js", "export default { define: { BONUS: 100 } }");
        scratch.write("vite/a.ts", std::string(mover) + "ball.y = BONUS as number");
        const FileServer plain(scratch.path("plain"));
        const Vite vite(scratch.path("vite"));
        for (const auto& [url, sum] : {std::pair(plain.url(), 61.0 * 5), {vite.url(), 61.0 * 5 + 100}}) {
            const std::string scene = scratch.write(
                "far/away/from/it.yaml", "page: " + url + "\nseconds: 1\nmetrics: {sum: last(ball.x + ball.y)}");
            QCOMPARE(metricIn(runPage(scene, {"--set=SPEED=5"}), "sum"), sum);
            QCOMPARE(runShakedown({"inspect", url, "--json"})["values"]["SPEED"].toInt(), 2);
        }
    }

    void studiesRecordingsAndComparisonsWork() {
        Scratch scratch;
        const std::string folder = copyWeb(scratch) + "/games/ledges";
        const std::string scene = folder + "/jump.yaml";
        const Finished rates = runShakedown({"sweep", scene, "--vary=display_rate=30,144", "--jobs=2", "--json"});
        QVERIFY(rates["runs"][0]["metrics"]["jump"].toDouble() > rates["runs"][1]["metrics"]["jump"].toDouble() + 5);
        QCOMPARE(metricIn(runPage(scene, {"--display-rate=30"}), "jump"),
                 rates["runs"][0]["metrics"]["jump"].toDouble());
        QCOMPARE(runShakedown({"check", scene}).code, 1);
        QCOMPARE(runShakedown({"run", folder, "--out", scratch.path("before.shake")}).code, 0);
        QCOMPARE(runShakedown({"replay", scratch.path("before.shake")}).code, 0);

        QCOMPARE(
            runShakedown({"fit", scene, "--vary=JUMP_SPEED=500:900", "--target=jump=140", "--write", "--jobs=1"}).code,
            0);
        QCOMPARE(runShakedown({"check", scene}).code, 0);
        const Finished replay = runShakedown({"replay", scratch.path("before.shake")});
        QCOMPARE(replay.code, 1);
        VERIFY_CONTAINS(replay.out, "player.y");
    }

    void aPageWithTheClientCanOptIn() {
        Scratch scratch;
        std::filesystem::create_directory_symlink(sourceFile("web/node_modules"), scratch.path("node_modules"));
        const std::string scene = writeBrowserGame(
            scratch,
            "import { connect } from 'shakedown-client'\nconst link = connect('ball'); let height = 0\n"
            "const rules = link.tune({ lift: 1 })\nconst update = () => link.frame({ sent: height += rules.lift })",
            "clock: virtual\nmetrics: {top: last(sent)}");
        QCOMPARE(metricIn(runPage(scene, {"--set=lift=2"}), "top"), 122.0);
    }
};

SHAKEDOWN_SUITE(BrowserTest)

} // namespace shakedown::testing

#include "browser_test.moc"
