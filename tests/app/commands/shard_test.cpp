#include "core/base/text.h"
#include "tests/support/suite.h"
#include "tests/support/web.h"
#include "tests/support/yard.h"

#include <QJsonArray>
#include <QProcess>

#include <csignal>

namespace shakedown::testing {

/// Jobs, shards, `merge` and resuming.
class ShardTest : public QObject {
    Q_OBJECT

    static Texts followedBy(Texts words, const Texts& more) {
        words.insert(words.end(), more.begin(), more.end());
        return words;
    }

    static Texts shardsOf(Scratch& scratch, const Texts& job, int count) {
        Texts parts;
        for (int shard = count; shard > 0; --shard) {
            const std::string& part = parts.emplace_back(scratch.path(std::to_string(shard) + ".part"));
            runShakedown(
                followedBy(job, {"--shard", std::to_string(shard) + "/" + std::to_string(count), "--out", part}));
        }
        return parts;
    }

private slots:
    void oneJobTwoJobsAndMergedShardsGiveTheSameBytes_data() {
        QTest::addColumn<Texts>("job");
        QTest::newRow("grid") << Texts{"scenes/hill.yaml", "--vary=cart.drag=0.001:0.01:3:log", "--vary=preset",
                                       "--seeds=2"};
        QTest::newRow("sample") << Texts{"scenes/hose.yaml", "--vary=pump.price", "--vary=fix.mass", "--sample=11"};
        QTest::newRow("workers") << Texts{"scenes/circuit.yaml", "--vary=driver.reverse", "--seeds=2", "--seconds=2"};
        QTest::newRow("game") << Texts{"web/example/soapbox.yaml", "--vary=PLANNED_LOCK=0.2:1:4", "--seconds=40"};
    }
    void oneJobTwoJobsAndMergedShardsGiveTheSameBytes() {
        QFETCH(Texts, job);
        Scratch scratch;
        job[0] = sourceFile(job[0]);
        job.insert(job.begin(), "sweep");
        const auto bytesOf = [&](const Texts& words) {
            const std::string json = runShakedown(followedBy(words, {"--json", "--out", scratch.path("a.csv")})).out;
            return json + contentOf(scratch.path("a.csv"));
        };
        const std::string one = bytesOf(followedBy(job, {"--jobs=1"}));
        VERIFY_CONTAINS(one, "\"run\":4,");
        QVERIFY(one.find("\"error\"") == std::string::npos);
        COMPARE_TEXT(bytesOf(followedBy(job, {"--jobs=2"})), one);
        COMPARE_TEXT(bytesOf(followedBy({"merge"}, shardsOf(scratch, job, 3))), one);
    }

    void theManualsRecipeForGnuParallelRuns() {
        Scratch scratch;
        const std::string scene = scratch.copyHill();
        const QString recipe = QRegularExpression("```sh\n([^`]*)```")
                                   .match(QString::fromStdString(contentOf(sourceFile("docs/guides/sharding.md"))))
                                   .captured(1);
        const std::string path = QFileInfo(QString::fromStdString(shakedownProgram())).path().toStdString() + ":" +
                                 qgetenv("PATH").toStdString();
        const Finished done = runProgram("bash", {"-ec", recipe.toStdString()},
                                         {"PATH=" + path, "HOME=" + scratch.path("")}, scratch.path(""));
        QCOMPARE(done.code, 0);
        runShakedown({"sweep", scene, "--name=ceiling", "--out", scratch.path("whole.csv")});
        QCOMPARE(split(contentOf(scratch.path("runs.csv")), '\n').size(), 202U);
        COMPARE_TEXT(contentOf(scratch.path("runs.csv")), contentOf(scratch.path("whole.csv")));
    }

    void mergeRefusesWhatIsNotOneWholeJob() {
        Scratch scratch;
        const Texts job{"sweep", scratch.copyHill(), "--seeds=6", "--seconds=1"};
        const Texts parts = shardsOf(scratch, job, 2);
        const std::string sound = contentOf(parts[0]);
        const Texts lines = split(sound, '\n');
        const auto refusal = [&](const Texts& files) {
            const Finished done = runShakedown(followedBy({"merge"}, files));
            return done.code == 2 && done.out.empty() ? done.err : "exit " + std::to_string(done.code);
        };
        const auto with = [&](const std::string& text) { return refusal({parts[1], scratch.write("x.part", text)}); };
        VERIFY_CONTAINS(refusal({parts[0]}), "1 shard of this job is missing: '1/2'");
        VERIFY_CONTAINS(refusal({parts[0], parts[1], parts[0]}), "name each once");
        VERIFY_CONTAINS(with(sound.substr(0, sound.size() - 9)), "has 2 of its 3 runs");
        VERIFY_CONTAINS(with(sound + lines[1]), "x.part:5: this part is damaged");
        VERIFY_CONTAINS(with(replaced(sound, "\"seed\":1", "\"seed\":[]")), "x.part:2: this part is damaged");
        VERIFY_CONTAINS(with(replaced(sound, "\"version\":1", "\"version\":2")), "a newer Shakedown");
        VERIFY_CONTAINS(with("time,speed\n0,1\n"), "this is not a part");
        COMPARE_TEXT(with("\xEF\xBB\xBF" + std::string(trimmed(joined(lines, "\r\n")))), "exit 0");

        for (const auto& [flag, what] :
             {std::pair("--set=cart.drag=0.004", "their tuning"), {"--seed=1", "values or seeds"}}) {
            const Texts other = followedBy(job, {flag, "--shard=2/2", "--out", parts[0]});
            const std::string before = contentOf(parts[0]);
            VERIFY_CONTAINS(runShakedown(other).err, "this part belongs to a different job");
            COMPARE_TEXT(contentOf(parts[0]), before);
            QCOMPARE(runShakedown(followedBy(other, {"--fresh"})).code, 0);
            VERIFY_CONTAINS(refusal(parts), what);
        }
    }

    void anInterruptedSweepResumes_data() {
        QTest::addColumn<int>("signal");
        QTest::newRow("Ctrl-C") << SIGINT;
        QTest::newRow("killed") << SIGKILL;
    }
    void anInterruptedSweepResumes() {
        QFETCH(const int, signal);
        Scratch scratch;
        const Texts job{"sweep", scratch.copyHill(), "--seeds=200", "--jobs=1", "--json"};
        const QDir cache(qEnvironmentVariable("XDG_CACHE_HOME") + "/shakedown/sweeps", "*.part");
        const auto noted = [&] { return QDir(cache.path(), "*.part").entryInfoList(QDir::Files); };
        QProcess first;
        QStringList words;
        std::ranges::transform(job, std::back_inserter(words), &QString::fromStdString);
        first.setChildProcessModifier([] { std::signal(SIGINT, SIG_DFL); }); // A shell's background job ignores it.
        first.start(QString::fromStdString(shakedownProgram()), words);
        QVERIFY(QTest::qWaitFor([&] { return !noted().empty() && noted().front().size() > 5000; }, 60'000));
        kill(static_cast<pid_t>(first.processId()), signal);
        QVERIFY(first.waitForFinished());
        QVERIFY((signal == SIGKILL || first.exitCode() == 130));

        const Finished resumed = runShakedown(job);
        VERIFY_CONTAINS(resumed.err, "resumed after");
        QVERIFY(noted().empty());
        const Finished whole = runShakedown(job);
        QVERIFY(whole.err.empty());
        QVERIFY(whole["runs"].toArray().size() == 200);
        COMPARE_TEXT(resumed.out, whole.out);
    }

    void aFileThatTheGameFetchesIsPartOfItsJob() {
        Scratch scratch;
        const std::string scene = writeGame(scratch, "game.js",
                                            "export async function create() { const y = await (await "
                                            "fetch('/d.json')).json(); return { step: () => ({ y }) } }");
        for (const std::string shard : {"1", "2"}) {
            scratch.write("public/d.json", shard);
            runShakedown(
                {"sweep", scene, "--seeds=2", "--shard", shard + "/2", "--out", scratch.path(shard + ".part")});
        }
        VERIFY_CONTAINS(runShakedown({"merge", scratch.path("1.part"), scratch.path("2.part")}).err,
                        "their input files");
    }

    void aCacheThatCannotBeWrittenStopsNothing() {
        Scratch scratch;
        const Finished done = runShakedown({"sweep", scratch.copyHill(), "--seeds=2", "--json"},
                                           {"XDG_CACHE_HOME=" + scratch.write("file", "")});
        QVERIFY(done.code == 0);
        QVERIFY(done["runs"].toArray().size() == 2);
    }

    void mergedLaunchesAreTheWholeAudit() {
        Scratch scratch;
        Yard yard(1);
        yard.floor("asphalt", {-20, -20}, {20, 20});
        yard.ring("lawn", 40, 300);
        yard.walls(0, 1, "rail");
        const std::string mesh = scratch.write("yard.obj", yard.obj());
        const Texts job{"audit",
                        mesh,
                        "--start=" + yard.listed({0, 0, 0}),
                        "--outside=lawn",
                        "--launches",
                        "--set=launch.places=3",
                        "--set=launch.drops=4",
                        "--set=launch.bearing_step=45"};
        const auto bytesOf = [&](const Texts& words) {
            const Finished done = runShakedown(
                followedBy(words, {"--json", "--out", scratch.path("a.csv"), "--html", scratch.path("a.html")}));
            return std::to_string(done.code) + done.out + contentOf(scratch.path("a.csv")) +
                   contentOf(scratch.path("a.html"));
        };
        const std::string whole = bytesOf(job);
        QVERIFY(whole.starts_with("1{"));
        const Texts parts = shardsOf(scratch, job, 2);
        const std::string part = contentOf(parts[0]);
        overwrite(parts[0], part.substr(0, part.size() / 2));
        shardsOf(scratch, job, 2);
        COMPARE_TEXT(contentOf(parts[0]), part);
        QVERIFY(bytesOf(followedBy({"merge"}, parts)) == whole);

        const std::string moved = scratch.write("moved.obj", yard.obj());
        overwrite(mesh, yard.obj() + "v 0 0 0\n");
        VERIFY_CONTAINS(runShakedown(followedBy({"merge"}, parts)).err, "differ in their input files");
        QCOMPARE(runShakedown(followedBy({"merge", "--with", moved}, parts)).code, 1);
        VERIFY_CONTAINS(runShakedown(followedBy(job, {"--shard=1/2"})).err, "add --out NAME.part");
    }

    void aPartAloneStartsNoCode() {
        Scratch scratch;
        const std::string scene = scratch.write("a.yaml", "game: {command: [touch, started]}");
        const std::string head = "{\"format\":\"shakedown-part\",\"version\":1,\"kind\":\"launches\",\"shard\":\"1/1\","
                                 "\"total\":1,\"fingerprint\":{},\"file\":" +
                                 jsonQuoted(scene) + ",\"lists\":{\"flags\":[]}}\n";
        VERIFY_CONTAINS(runShakedown({"merge", scratch.write("a.part", head)}).err, "name the scene with --with");
        VERIFY_CONTAINS(runShakedown({"merge", scratch.write("a.part", replaced(head, "[]", "[\"--listen\"]"))}).err,
                        "flags cannot be used");
        QVERIFY(!std::filesystem::exists(scratch.path("started")));
    }
};

SHAKEDOWN_SUITE(ShardTest)

} // namespace shakedown::testing

#include "shard_test.moc"
