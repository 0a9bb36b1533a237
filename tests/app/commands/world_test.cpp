#include "core/physics/world.h"
#include "tests/support/suite.h"
#include "tests/support/web.h"

namespace shakedown::testing {

/// A world is plain data, which any program can send.
class WorldTest : public QObject {
    Q_OBJECT

    /// A module whose ball flies at a wall 0.1 m thick, and is not stopped by it.
    static std::string writeShot(Scratch& scratch, const std::string& wallMore, const std::string& more = "") {
        return writeGame(
            scratch, "shot.js",
            "let x = 0\nexport const create = () => ({ step: () => ({ x: x += 1.5 }), world })\n"
            "function world() { return { engine: 'Ours', dt: 1 / 60, bodies: [\n"
            "  { id: 'ball', mass: 1, at: [x, 0, 0], velocity: [90, 0, 0], shapes: [{ shape: 'ball', radius: 0.2 }] "
            "},\n"
            "  { id: 'wall', type: 'static', at: [10, 0, 0], shapes: [{ shape: 'box', size: [0.1, 4, 4] }], " +
                wallMore + " }], " + more + " } }");
    }

private slots:
    void aModulesWorldIsHeldToTheRules() {
        Scratch scratch;
        const Finished check = runShakedown({"check", writeShot(scratch, ""), "--json"});
        QCOMPARE(check.code, 1);
        VERIFY_CONTAINS(findingsIn(check), "tunnelling: 'ball'");
        VERIFY_CONTAINS(check.out, "1.5 m in a step");
        for (const char* excuse : {"sensor: true", "mask: 2", "one_way: true"})
            COMPARE_TEXT(findingsIn(runShakedown({"check", writeShot(scratch, excuse), "--json"})), "");
    }

    void aPlaneIsPassedThroughAndNotSunkInto() {
        Scratch scratch;
        const std::string scene = writeShot(scratch, "shapes: [{ shape: 'plane', angle: Math.PI / 2 }]");
        VERIFY_CONTAINS(findingsIn(runShakedown({"check", scene, "--json"})),
                        "it moves 1.5 m in a step, and 'wall' has no thickness");
    }

    void aRecordingKeepsTheWorldAndItsFindings() {
        Scratch scratch;
        const std::string scene = writeShot(scratch, "", "contacts: [], joints: []");
        const std::string file = scratch.path("shot.shake");
        const Finished run = runShakedown({"run", scene, "--json", "--out", file});
        COMPARE_TEXT(findingsIn(runShakedown({"check", file, "--json"})), findingsIn(run));
        const Run sent = *simulate(setupOf(scene), false);
        const Run kept = *simulate(setupOf(file), false);
        QVERIFY(sent.world && kept.world);
        QCOMPARE(kept.world->info.engine, "Ours");
        QVERIFY(kept.world->bodies.names == (Texts{"ball", "wall"}));
        QCOMPARE(kept.world->bodies.steps().size(), sent.world->bodies.steps().size());
        for (std::size_t step = 0; step < sent.world->bodies.steps().size(); ++step)
            QVERIFY(kept.world->bodies.statesAt(step) == sent.world->bodies.statesAt(step));
        QVERIFY(kept.world->bodies.of(kept.world->bodies.statesAt(0)[1]) ==
                sent.world->bodies.of(sent.world->bodies.statesAt(0)[1]));
    }

    void aBadWorldSaysWhatIsWrong_data() {
        QTest::addColumn<QString>("wall");
        QTest::addColumn<QString>("more");
        QTest::addColumn<QString>("error");
        QTest::newRow("shape") << "shapes: [{ shape: 'cube' }]"
                               << ""
                               << "shape is one of ball, box";
        QTest::newRow("size") << "shapes: [{ shape: 'box' }]"
                              << ""
                              << "a box needs a 'size'";
        QTest::newRow("type") << "type: 'fixed'"
                              << ""
                              << "'type' must be one of dynamic, kinematic, static";
        QTest::newRow("index") << "shapes: [{ shape: 'mesh', points: [0, 0, 0], indices: [0, 0, 1] }]"
                               << ""
                               << "outside its list of points";
        QTest::newRow("heights") << "shapes: [{ shape: 'heights', heights: [1, 2, 3], columns: 2 }]"
                                 << ""
                                 << "whole rows";
        QTest::newRow("contact") << ""
                                 << "contacts: [{ a: 'bal', b: 'wall' }]"
                                 << "'a' must be the id of a body";
        QTest::newRow("field") << "position: [1, 2, 3]"
                               << ""
                               << "in the body \"wall\", 'position' is not a field of a body; did you mean 'at'";
        QTest::newRow("dt") << ""
                            << "dt: -1"
                            << "'dt' must be";
    }
    void aBadWorldSaysWhatIsWrong() {
        QFETCH(const QString, wall);
        QFETCH(const QString, more);
        QFETCH(const QString, error);
        Scratch scratch;
        const Finished check = runShakedown({"check", writeShot(scratch, wall.toStdString(), more.toStdString())});
        QCOMPARE(check.code, 2);
        VERIFY_CONTAINS(check.err, error.toStdString());
    }
};

SHAKEDOWN_SUITE(WorldTest)

} // namespace shakedown::testing

#include "world_test.moc"
