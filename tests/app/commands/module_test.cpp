#include "tests/support/suite.h"
#include "tests/support/web.h"

#include <QJsonArray>

namespace shakedown::testing {

/// A scene's `game`, through the real commands.
class ModuleTest : public QObject {
    Q_OBJECT

    const std::string m_ball = "export const tunables = { gravity: { value: 9.81, min: 0, max: 30, unit: 'm/s²' } }\n"
                               "export const inputs = ['lift']\n"
                               "export function create(tuning, seed) {\n"
                               "  let height = 10, speed = 0\n"
                               "  return {\n"
                               "    step(dt, input) {\n"
                               "      speed += (input.lift * 20 - tuning.gravity) * dt\n"
                               "      height += speed * dt\n"
                               "      return { height, speed, at: { x: seed }, state: speed < 0 ? 'down' : 'up' }\n"
                               "    },\n"
                               "    actions: { halt() { speed = 0 } },\n"
                               "  }\n"
                               "}\n";
    const std::string m_speed = "metrics: {v: last(speed), x: last(at.x)}\n";

    static std::string stepping(const std::string& body) {
        return "let n = 0\nexport const create = () => ({ step(dt) {\n" + body + "\n} })\n";
    }

private slots:
    void itTakesPresetsSeedsAndOverrides() {
        Scratch scratch;
        const std::string scene = writeGame(scratch, "ball.mjs", m_ball,
                                            m_speed + "presets: {moon: {gravity: 1.62}}\nchecks: {soft: v > -2}");
        VERIFY_NEAR(metricIn(runShakedown({"run", scene, "--json"}), "v"), -9.81, 1e-9);
        VERIFY_NEAR(metricIn(runShakedown({"run", scene, "--json", "--set", "gravity=3"}), "v"), -3, 1e-9);
        QCOMPARE(runShakedown({"check", scene}).code, 1);
        QCOMPARE(runShakedown({"check", scene, "--preset", "moon"}).code, 0);
        VERIFY_CONTAINS(runShakedown({"run", scene, "--set", "gravity=31"}).err, "30");
        const Finished seeds = runShakedown({"run", scene, "--json", "--seeds", "11", "--jobs", "2"});
        QCOMPARE(metricIn(seeds, "x"), 5.0);
        COMPARE_TEXT(seeds.out, runShakedown({"run", scene, "--json", "--seeds", "11", "--jobs", "1"}).out);
        QCOMPARE(runShakedown({"export", scene, "--to", scratch.path("out.json"), "--preset", "moon"}).code, 0);
        VERIFY_CONTAINS(contentOf(scratch.path("out.json")), "\"gravity\": 1.62");
    }

    void aProbeSetsGivesAndActs() {
        Scratch scratch;
        const auto speedAfter = [&](const std::string& step) {
            return metricIn(
                runShakedown(
                    {"run", writeGame(scratch, "ball.mjs", m_ball, m_speed + "probe: [" + step + "]"), "--json"}),
                "v");
        };
        VERIFY_NEAR(speedAfter("{at: 0.5, set: {gravity: 0}}"), -9.81 / 2, 1e-9);
        VERIFY_NEAR(speedAfter("{at: 0.5, input: {lift: 1}}"), 10 - 9.81, 1e-9);
        VERIFY_NEAR(speedAfter("{at: 0.75, action: halt}"), -9.81 / 4, 1e-9);
        VERIFY_NEAR(speedAfter("{when: speed < -7, action: halt}"), -9.81 * (120 - 87) / 120, 1e-9);
        VERIFY_CONTAINS(runShakedown({"run", writeGame(scratch, "ball.mjs", m_ball, "probe: [{action: hlat}]")}).err,
                        "scene.yaml:3: ");
    }

    void privateLiteralsAreOverriddenAndNothingIsSaved() {
        Scratch scratch;
        const std::string physics = "const G = -10\nconst TWICE = G * 2\nexport const pull = (): number => TWICE\n";
        scratch.write("physics.ts", physics);
        const std::string scene = writeGame(
            scratch, "game.tsx", "import { pull } from './physics'\n" + stepping("return { pull: pull(), n: ++n }"),
            "tuning: physics.ts\nmetrics: {p: last(pull), n: last(n)}\n");
        const Finished run = runShakedown({"run", scene, "--json", "--set", "G=4", "--seeds", "3", "--jobs", "1"});
        QCOMPARE(metricIn(run, "p"), 8.0);
        QCOMPARE(metricIn(run, "n"), 120.0); // What a module holds does not outlive its run.
        COMPARE_TEXT(contentOf(scratch.path("physics.ts")), physics);
    }

    void aRealProjectLoads() {
        Scratch scratch;
        std::filesystem::create_directory_symlink(sourceFile("web/node_modules"), scratch.path("node_modules"));
        scratch.write("package.json", "{}");
        scratch.write("tsconfig.json",
                      "{\"compilerOptions\": {\"baseUrl\": \".\", \"paths\": {\"@/*\": [\"src/*\"]}}}");
        scratch.write(".env", "VITE_SCALE=2\n");
        scratch.write("src/size.ts", "export enum Size { Big = 3 }\n");
        scratch.write("src/car.png", "not a picture");
        scratch.write("src/look.css", "body { color: red }");
        scratch.write("src/level.txt", "abcde");
        scratch.write("public/level.json", "{\"laps\": 7}");
        const std::string scene = writeGame(
            scratch, "src/game.ts",
            "import { Vector3 } from 'three'\nimport { Size } from '@/size'\nimport picture from './car.png'\n"
            "import './look.css'\nimport level from './level.txt?raw'\nimport { connect } from 'shakedown-client'\n"
            "const link = connect('unused')\n"
            "export async function create() {\n"
            "  const { laps } = await (await fetch('/level.json')).json()\n"
            "  const length = new Vector3(Size.Big, 4, 0).length() * Number(import.meta.env.VITE_SCALE)\n"
            "  const sum = length + laps + level.length + Number(picture.endsWith('car.png'))\n"
            "  return { step() { console.log('[1, 2]'); process.stdout.write('{'); return { sum } } }\n}\n",
            "metrics: {total: last(sum)}\n");
        QCOMPARE(metricIn(runShakedown({"run", scene, "--json"}), "total"), 23.0);
    }

    void chanceAndClocksFollowTheSeedAndTheStep() {
        Scratch scratch;
        const std::string scene = writeGame(
            scratch, "game.js",
            "const born = Date.now()\nlet rung = 0\nsetInterval(() => rung++, 300)\n" +
                stepping("return { dice: Math.random(), age: Date.now() - born, now: performance.now(), rung }"),
            "metrics: {lived: last(age), clock: last(now), rings: last(rung)}\n");
        const Finished run = runShakedown({"run", scene, "--json"});
        VERIFY_NEAR(metricIn(run, "clock"), 1000 - 1000.0 / 120, 1e-6);
        QCOMPARE(metricIn(run, "lived"), 991.0);
        QCOMPARE(metricIn(run, "rings"), 3.0);
        COMPARE_TEXT(findingsIn(run), "");
        QCOMPARE(runShakedown({"run", scene, "--json"})["hash"], run["hash"]);
        QVERIFY(runShakedown({"run", scene, "--json", "--seed", "1"})["hash"] != run["hash"]);
    }

    void aWarmWorkerKeepsNothingOfTheLastRun_data() {
        QTest::addColumn<QString>("top"); // `next()` must give 1, 2, 3 and so on in every run.
        QTest::newRow("variable") << "let n; const next = () => n = (n ?? 0) + 1";
        QTest::newRow("pattern") << "let { n, more: [step = 1] } = { n: 0, more: [] }; const next = () => n += step";
        QTest::newRow("on a function") << "function next() { return next.n = (next.n ?? 0) + 1 }";
        QTest::newRow("replaced function") << "function next() { let n = 1; next = () => ++n; return 1 }";
        QTest::newRow("static") << "class A { static n = 0 }; class B extends A {}; const next = () => ++B.n";
        QTest::newRow("singleton") << "class A { n = 0; static get() { return A.one ||= new A } }\n"
                                      "const next = () => ++A.get().n * A.name.replace('_', '').length";
        QTest::newRow("wrapped method") << "class A { by() { return 0 } }; const old = A.prototype.by; let n = 0\n"
                                           "A.prototype.by = () => old() + 1; const next = () => n += new A().by()";
        QTest::newRow("fixed property") << "class A {}; Object.defineProperty(A, 'box', { value: { n: 0 } })\n"
                                           "const next = () => ++A.box.n";
        QTest::newRow("await and loop") << "const by = await Promise.resolve(1); for (var n = 0; n < 0; ) {}\n"
                                           "const next = () => n += by";
    }
    void aWarmWorkerKeepsNothingOfTheLastRun() {
        QFETCH(const QString, top);
        Scratch scratch;
        const std::string source =
            top.toStdString() + "\nexport const create = () => ({ step: () => ({ n: next() }) })";
        const Finished run = runShakedown({"run", writeGame(scratch, "game.js", source, "metrics: {count: last(n)}"),
                                           "--seeds=3", "--jobs=1", "--json"});
        QCOMPARE(metricIn(run, "count"), 120.0);
        QCOMPARE(run["spread"]["count"]["std"].toDouble(-1), 0.0);
    }

    void whatAModuleSaysOfItselfIsNoTunableAndItsYIsUp() {
        Scratch scratch;
        const std::string scene = writeGame(scratch, "game.js",
                                            "export const units = { t: 's' }, PUSH = 2\n" +
                                                stepping("return { position: { x: ++n, y: n * PUSH, z: n / 99 } }"),
                                            "tuning: game.js");
        QCOMPARE(runShakedown({"inspect", scene, "--json"})["values"].toObject().keys(),
                 (QStringList{"PUSH", "step.position.z_1"}));
        VERIFY_CONTAINS(runShakedown({"run", scene}).err, "with Y up");
    }

    void theGuidesRecipeLoadsTheSealedCollision() {
        Scratch scratch;
        const std::string web = copyWeb(scratch);
        const std::string guide = contentOf(sourceFile("docs/guides/games.md"));
        const std::size_t start = guide.find("// shakedown audit track.glb");
        scratch.write("web/games/ship/package.json", "{}");
        QCOMPARE(runShakedown({"audit", web + "/games/yard/yard.obj", "--start=0,0,0", "--road=concrete",
                               "--outside=field", "--seal", web + "/games/ship/public/sealed.glb"})
                     .code,
                 0);
        scratch.write("web/games/ship/game.js",
                      "import RAPIER from '@dimforge/rapier3d-compat'\nawait RAPIER.init()\n"
                      "const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 })\n" +
                          guide.substr(start, guide.find("```", start) - start) +
                          "const ball = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(1, 2, 1))\n"
                          "world.createCollider(RAPIER.ColliderDesc.ball(0.5), ball)\n"
                          "export const create = () => ({ step: () => (world.step(), { y: ball.translation().y }) })");
        const std::string scene =
            scratch.write("web/games/ship/a.yaml", "game: game.js\nseconds: 2\nmetrics: {rest: last(y)}");
        const Finished run = runShakedown({"run", scene, "--json"});
        COMPARE_TEXT(failuresIn(run), "");
        VERIFY_NEAR(metricIn(run, "rest"), 0.5, 0.02);
    }

    void twoRunsThatDifferAreNamedByFrameAndChannel() {
        Scratch scratch;
        const std::string source = "const run = (globalThis.runs = (globalThis.runs ?? 0) + 1)\n" +
                                   stepping("return { n: ++n, leak: n > 40 ? run : n }");
        const std::string found = findingsIn(runShakedown({"run", writeGame(scratch, "game.js", source), "--json"}));
        VERIFY_CONTAINS(found, "nondeterministic: ");
        VERIFY_CONTAINS(found, "frame 41 ");
        VERIFY_CONTAINS(found, "'leak'");
    }

    void aFaultIsNamedAtItsLine_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("said");
        QTest::newRow("exception") << "if (++n > 9) throw new Error('flat tyre')"
                                   << "game.ts:3: the game threw Error: flat tyre";
        QTest::newRow("dom") << "return { w: document.body }"
                             << "game.ts:3: `document` belongs to the DOM";
        QTest::newRow("hang") << "if (++n > 9) for (;;) n++"
                              << "game.ts:3: the game made no progress for 0.5 s";
        QTest::newRow("syntax") << "return { a: 1 b }"
                                << "game.ts:3: ";
        QTest::newRow("import") << "require('./gone')"
                                << "game.ts:3: Could not resolve";
        QTest::newRow("exit") << "process.exit(0)"
                              << "game.ts:3: the game called `process.exit`";
        QTest::newRow("rejection") << "void Promise.reject(new Error('late'))"
                                   << "game.ts:3: the game threw Error: late";
    }
    void aFaultIsNamedAtItsLine() {
        QFETCH(QString, body);
        QFETCH(QString, said);
        Scratch scratch;
        const std::string patience = body.contains("for (;;)") ? "patience: 0.5\n" : "";
        const Finished run =
            runShakedown({"check", writeGame(scratch, "game.ts", stepping(body.toStdString()), patience)});
        VERIFY_CONTAINS(run.err, said.toStdString());
        QCOMPARE(run.code, 2);
    }

    void whatCannotRunIsNamed() {
        Scratch scratch;
        const std::string scene = writeGame(scratch, "game.js", "export const a = 1\n");
        VERIFY_CONTAINS(runShakedown({"run", scene}).err, "exports no `create`");
        VERIFY_CONTAINS(runShakedown({"run", scene}, {"PATH=/nowhere"}).err, "Node");
        VERIFY_CONTAINS(runShakedown({"run", scratch.write("a.yaml", "game: gone.ts\n")}).err, "a.yaml:1: ");
        VERIFY_CONTAINS(runShakedown({"run", scratch.write("b.yaml", "game: {command: [./gone]}\n")}).err,
                        "b.yaml:1: ");
        VERIFY_CONTAINS(
            runShakedown({"run", scratch.write("c.yaml", "game: {command: [sh, -c, 'echo oh no >&2; exit 3']}\n")}).err,
            "oh no");
        const Finished broken =
            runShakedown({"check", writeGame(scratch, "game.js", stepping("return { v: 1 / (9 - ++n) }")), "--json"});
        COMPARE_TEXT(failuresIn(broken), "finite\n");
    }

    void itsRecordingOpensAndIsSimulatedAgain() {
        Scratch scratch;
        const std::string scene = writeGame(scratch, "ball.mjs", m_ball, m_speed);
        const std::string recording = scratch.path("ball.shake");
        QCOMPARE(runShakedown({"run", scene, "--out", recording}).code, 0);
        QCOMPARE(runShakedown({"inspect", recording, "--json"})["rows"].toInt(), 120);
        const Finished same = runShakedown({"replay", recording});
        QVERIFY2(same.code == 0, (same.out + same.err).c_str());
        QCOMPARE(runShakedown({"replay", recording, "--set", "gravity=1"}).code, 1);
    }

    void theExampleInCppSpeaksTheProtocol() {
        Scratch scratch;
        std::filesystem::copy(std::filesystem::path(shakedownProgram()).replace_filename("bounce"),
                              scratch.path("bounce"));
        const std::string scene = scratch.write("scene.yaml", contentOf(sourceFile("examples/bounce/scene.yaml")));
        const Finished run = runShakedown({"check", scene, "--json", "--set", "bounce=0.5"});
        COMPARE_TEXT(failuresIn(run), "");
        VERIFY_NEAR(metricIn(run, "first_rebound"), 0.5 * std::sqrt(2 * 9.81 * 2), 0.05);
        QCOMPARE(run["tables"]["probe"].toArray().size(), 1);
    }
};

SHAKEDOWN_SUITE(ModuleTest)

} // namespace shakedown::testing

#include "module_test.moc"
