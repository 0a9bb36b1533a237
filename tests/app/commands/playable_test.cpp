#include "core/base/text.h"
#include "tests/support/pages.h"
#include "tests/support/suite.h"

#include <QJsonArray>

namespace shakedown::testing {

/// Playable builds, played in Chromium from the disk.
class PlayableTest : public QObject {
    Q_OBJECT

    static std::string exported(Scratch& scratch, Texts arguments) {
        std::string page = scratch.path("play.html");
        arguments.insert(arguments.begin(), {"export", "--to", page});
        const Finished finished = runShakedown(arguments);
        [&] { QVERIFY2(finished.code == 0, finished.err.c_str()); }();
        return page;
    }

    /// What the steps read from the page, which must raise no error and load no other file.
    static QStringList played(const std::string& page, const std::string& steps, const std::string& options = "{}") {
        const Finished visit = visitPage(page, "[" + steps + "]", options);
        [&] {
            QVERIFY2(visit.code == 0, visit.err.c_str());
            QVERIFY2(visit["errors"].toArray().isEmpty(), visit.out.c_str());
            QCOMPARE(visit["requests"].toArray().size(), 1);
        }();
        QStringList results = visit["results"].toVariant().toStringList();
        results.resize(8);
        return results;
    }

    static std::string saving(const std::string& file) { return R"(,["save",)" + jsonQuoted(file) + "]"; }

private slots:
    void aPlayEndsOnTheEditorsHash_data() {
        QTest::addColumn<QString>("scene");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("result");
        QTest::newRow("hill")
            << "hill"
            << "road.length=500"
            << R"(["down","KeyD"],["advance",0.5],["up","KeyD"],["down","Space"],["advance",1],["up","Space"])"
            << "The rival wins";
        QTest::newRow("hose") << "hose"
                              << "pump.flow=40"
                              << R"(["advance",2],["drag",0.6,0.6],["advance",0.5],["drop"])"
                              << "Your bill is";
        QTest::newRow("slide") << "slide"
                               << "pump.strength=1.5"
                               << QString(R"(["advance",1.5],["press","Space"],)").repeated(9) + R"(["advance",0.5])"
                               << "of 9 riders";
    }
    void aPlayEndsOnTheEditorsHash() {
        QFETCH(const QString, scene);
        QFETCH(const QString, value);
        QFETCH(const QString, steps);
        QFETCH(const QString, result);
        Scratch scratch;
        const std::string page = exported(
            scratch, {sourceFile("scenes/" + scene.toStdString() + ".yaml"), "--seed=7", "--set", value.toStdString()});
        QVERIFY(contentOf(page).size() < 3'000'000);
        const std::string saved = scratch.path("play.yaml");
        const QStringList seen = played(page,
                                        R"(["press","Enter"],)" + steps.toStdString() +
                                            R"(,["advance",300],["text",".card"])" + saving(saved),
                                        R"({"hertz":4})");
        QVERIFY2(seen[0].contains(result), qPrintable(seen[0]));
        const Finished replayed = runShakedown({"run", saved, "--json"});
        QVERIFY2(replayed.code == 0, replayed.err.c_str());
        QVERIFY2(seen[0].contains("Hash " + replayed["hash"].toString() + "\n"), qPrintable(seen[0]));
    }

    void aRoadOfYourOwnPlaysTheSameAtAnyDisplayRateAndByTouch() {
        Scratch scratch;
        const std::string page =
            exported(scratch, {scratch.write("road.csv", "distance,height\n0,40\n100,30\n200,18\n")});
        const auto resultOf = [&](const std::string& press, const std::string& release, const std::string& options) {
            return played(page,
                          R"(["click","Play"],["advance",1],)" + press + R"(,["advance",0.5],)" + release +
                              R"(,["advance",40],["text",".card"])" + saving(scratch.path("play.yaml")),
                          options)[0];
        };
        const QString slow = resultOf(R"(["down","ArrowLeft"])", R"(["up","ArrowLeft"])", R"({"hertz":30})");
        QCOMPARE(resultOf(R"(["down","KeyA"])", R"(["up","KeyA"])", R"({"hertz":144})"), slow);
        QCOMPARE(resultOf(R"(["touch","◀"])", R"(["lift"])", R"({"isPhone":true,"width":390,"height":844})"), slow);
        QVERIFY(slow.contains("Hash " + runShakedown({"run", scratch.path("play.yaml"), "--json"})["hash"].toString() +
                              "\n"));
    }

    void aRestartBeginsAfreshAndAPauseStopsTime() {
        Scratch scratch;
        const std::string twoSeconds = R"(["advance",2],["text",".readouts"],)";
        const QStringList seen =
            played(exported(scratch, {sourceFile("scenes/hill.yaml")}),
                   R"(["click","Play"],)" + twoSeconds + R"(["press","Escape"],)" + twoSeconds +
                       R"(["click","Restart"],)" + twoSeconds + R"(["advance",1],["text",".readouts"])");
        QVERIFY2(seen[0].contains("2.0 s"), qPrintable(seen[0]));
        QCOMPARE(seen[1], seen[0]);
        QCOMPARE(seen[2], seen[0]);
        QVERIFY(seen[3].contains("3.0 s"));
    }

    /// The yard has a gateway with no gate, which the seal closes.
    void theRapierCarStaysInsideTheSealOfYourOwnTrack() {
        Scratch scratch;
        const std::string mesh = scratch.write("yard.obj", contentOf(sourceFile("web/games/yard/yard.obj")));
        const std::string saved = scratch.path("play.yaml");
        const QStringList seen =
            played(exported(scratch, {mesh, "--start=0,0,0", "--set=car.power=100"}),
                   R"(["press","Enter"],["down","KeyW"],["advance",2],["text",".readouts"],["advance",8],["up","KeyW"],
                      ["down","KeyS"],["down","KeyD"],["advance",291],["text",".card"])" +
                       saving(saved),
                   R"({"hertz":4})");
        QVERIFY2(seen[0].contains(QRegularExpression("\\b[3-6]\\d km/h")), qPrintable(seen[0]));
        QVERIFY2(seen[1].contains("Time is up"), qPrintable(seen[1]));
        QVERIFY2(!seen[1].contains("put back"), qPrintable(seen[1]));
        const Setup setup = setupOf(saved);
        QCOMPARE(setup.scene.seconds, 300.0);
        QCOMPARE(std::get<double>(setup.tuning.at("car.power").value), 100.0);
        QCOMPARE(setup.scene.drive.tracks.front().changes.size(), 3U);
    }

    void aTracksPicturesAreInItsBuildButNoOtherFileThatItNames() {
        Scratch scratch;
        const std::string picture = scratch.write("road.png", contentOf(sourceFile("docs/images/page.png")));
        const std::string secret = scratch.write("secret.txt", "a password");
        scratch.write("a.mtl", "newmtl a\nmap_Kd road.png\nnewmtl b\nmap_Kd secret.txt\n");
        const std::string mesh =
            scratch.write("a.obj", "mtllib a.mtl\nv -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nvt 0 0\nvt 1 1\n"
                                   "usemtl a\nf 1/1 2/2 3/1\nusemtl b\nf 1/1 3/2 4/1\n");
        const std::string page = exported(scratch, {mesh, "--start=0,0,5"});
        QCOMPARE(
            played(page, R"(["evaluate","let n = 0; scene.traverse((it) => (n += !!it.material?.map)); `${n}`"])")[0],
            "1");
        const Texts check{"export", mesh, "--to", page, "--check", "--start=0,0,5"};
        overwrite(secret, "another");
        QCOMPARE(runShakedown(check).code, 0);
        overwrite(picture, contentOf(sourceFile("docs/images/explore.png")));
        QCOMPARE(runShakedown(check).code, 1);
    }

    /// The scan is Z up and far from its zero, so a floor in the wrong place would let the car fall.
    void theRapierCarDrivesOnTheFloorOfYourOwnScan() {
        Scratch scratch;
        std::string points;
        for (int i = 0; i < 200 * 200; ++i) {
            const int row = i / 200;
            points += exactText(500'000 + i % 200 * 0.5) + " " + exactText(4'000'000 + row * 0.5) + " 320\n";
        }
        const QStringList seen = played(
            exported(scratch, {scratch.write("field.xyz", points), "--start=500050,4000050,320"}),
            R"(["press","Enter"],["advance",1],["text",".readouts"],["down","KeyW"],["advance",2],["text",".readouts"])",
            R"({"hertz":4})");
        QVERIFY2(seen[0].contains("\n0 km/h"), qPrintable(seen[0]));
        QVERIFY2(seen[1].contains(QRegularExpression("\\b[56]\\d km/h")), qPrintable(seen[1]));
    }

    void aLapCanBeDriven_data() {
        QTest::addColumn<QString>("scene");
        QTest::newRow("circuit") << "circuit";
        QTest::newRow("ground") << "ground";
    }
    void aLapCanBeDriven() {
        QFETCH(const QString, scene);
        Scratch scratch;
        const std::string saved = scratch.path("play.yaml");
        const QStringList seen =
            played(exported(scratch, {sourceFile("scenes/" + scene.toStdString() + ".yaml")}),
                   R"(["click","Play"],["driveTheRoute",300],["text",".card"])" + saving(saved), R"({"hertz":20})");
        QVERIFY2(seen[0].startsWith("A lap in"), qPrintable(seen[0]));
        QVERIFY2(!seen[0].contains("put back"), qPrintable(seen[0]));
        QCOMPARE(setupOf(saved).scene.drive.tracks.size(), 5U);
    }

    void checkKnowsWhenABuildIsStale() {
        Scratch scratch;
        const std::string scene = scratch.write("race.yaml", "simulation: hill\nexport: out/race.html\n");
        const auto codeOf = [&](Texts flags) {
            flags.insert(flags.begin(), {"export", scene});
            return runShakedown(flags).code;
        };
        QCOMPARE(codeOf({"--check"}), 1);
        QCOMPARE(codeOf({}), 0);
        QCOMPARE(codeOf({"--check"}), 0);
        QCOMPARE(codeOf({"--check", "--set=cart.rolling=0.2"}), 1);
        QCOMPARE(codeOf({"--check", "--seed=2"}), 1);
        QCOMPARE(codeOf({"--seed=2"}), 0); // Its own page is replaced with no --force.
        QCOMPARE(codeOf({"--check"}), 1);

        const std::string mesh = scratch.write("yard.obj", contentOf(sourceFile("web/games/yard/yard.obj")));
        const std::string page = exported(scratch, {mesh, "--start=0,0,0"});
        const Texts check{"export", mesh, "--to", page, "--check", "--start=0,0,0"};
        QCOMPARE(runShakedown(check).code, 0);
        QCOMPARE(runShakedown({"export", mesh, "--to", page, "--check", "--start=1,0,0"}).code, 1);
        overwrite(mesh, contentOf(mesh) + "v 0 9 0\n");
        QCOMPARE(runShakedown(check).code, 1);
    }

    void whatCannotBePlayedIsRefusedAndAPageOfYourOwnIsKept() {
        Scratch scratch;
        const std::string own = scratch.write("index.html", "<p>mine");
        const Finished constants =
            runShakedown({"export", scratch.write("tuning.yaml", "gravity: 9.8\n"), "--to", scratch.path("a.html")});
        QCOMPARE(constants.code, 2);
        QVERIFY(constants.err.find("playable build") != std::string::npos);
        QCOMPARE(runShakedown({"export", sourceFile("scenes/hose.yaml"), "--to", own}).code, 2);
        QCOMPARE(contentOf(own), "<p>mine");
    }

    void aTitleStaysText() {
        const std::string title = "</title><script>throw 1</script> $& inputs: INPUTS_PLAYED";
        Scratch scratch;
        const std::string page =
            exported(scratch, {scratch.write("a.yaml", "simulation: hill\ntitle: " + jsonQuoted(title) + "\n")});
        const QStringList seen = played(page, R"(["text","h1"],["press","Enter"],["advance",0.5],["press","Escape"])" +
                                                  saving(scratch.path("play.yaml")));
        QCOMPARE(seen[0].toStdString(), title);
        QCOMPARE(setupOf(scratch.path("play.yaml")).scene.title, "A play of " + title);
    }

    void ourOwnCheckFindsNoFailureInABuild() {
        Scratch scratch;
        const Finished checked = runShakedown({"check", exported(scratch, {sourceFile("scenes/hill.yaml")}), "--json"});
        QVERIFY2(checked.code == 0, (checked.err + findingsIn(checked)).c_str());
        // The page unpacks itself with streams, and its script is minified. Neither may hide the game, or unsettle it.
        QCOMPARE(findingsIn(checked), "");
        QVERIFY(checked.err.find("tried ArrowRight") != std::string::npos ||
                checked.out.find("tried ArrowRight") != std::string::npos);
    }
};

SHAKEDOWN_SUITE(PlayableTest)

} // namespace shakedown::testing

#include "playable_test.moc"
