#include "core/recording/database.h"
#include "core/recording/recording_reader.h"
#include "runner/write/recording.h"
#include "tests/support/fixtures.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

#include <QProcess>

#include <filesystem>

namespace shakedown::testing {

class RecordingTest : public QObject {
    Q_OBJECT

    static Setup hillFor(double seconds) {
        return setupOf(sourceFile("scenes/hill.yaml"), {.preset = "uncapped", .seed = 3, .seconds = seconds});
    }
    /// A race that goes on until its writer is stopped.
    static Texts endlessRaceInto(const std::string& file) {
        return {"run",   sourceFile("scenes/hill.yaml"), "--seconds", "8000",
                "--set", "driver.top_speed=1",           "--out",     file};
    }
    /// It opens, says that it was cut short, and holds the very frames of the race.
    static void verifyPartOfEndlessRace(const std::string& file) {
        const Run part = readRecording(file);
        QVERIFY(part.cutShort);
        QVERIFY(part.end() >= 1);
        QVERIFY(part.end() < 8000);
        VERIFY_CONTAINS(noticesText(part.notices), "the recording is incomplete");
        const Outcome whole = shippedHill({.assignments = {"driver.top_speed=1"}, .seconds = part.end()});
        QVERIFY(sameBits(part.tables.front(), whole.simulated->tables.front()));
        COMPARE_TEXT(part.hash, whole.run.hash);
        QCOMPARE(runShakedown({"replay", file}).code, 0);
    }

private slots:
    void aRunComesBackBitForBit() {
        Scratch scratch;
        const Outcome made = runInto(hillFor(60), scratch.path("race.shake"));
        const Run read = readRecording(scratch.path("race.shake"));
        QVERIFY(!read.cutShort);
        QVERIFY(sameBits(read.tables.front(), made.run.tables.front()));
        QVERIFY(sameBits(read.profiles.front().table, made.simulated->profiles.front().table));
        QVERIFY(std::ranges::equal(read.records, made.run.records, {}, &Records::rows, &Records::rows));
        QVERIFY(std::ranges::equal(read.keyframes, made.run.keyframes, {}, &Keyframe::hash, &Keyframe::hash));
        QVERIFY(read.keyframes.size() == 61);
        QVERIFY(read.hash == made.run.hash);

        const Outcome opened = runOnce(setupOf(scratch.path("race.shake")));
        QVERIFY(std::ranges::equal(opened.run.findings, made.run.findings, {}, &Finding::message, &Finding::message));
        QVERIFY(std::ranges::equal(opened.checks, made.checks, {}, &CheckResult::detail, &CheckResult::detail));
        QCOMPARE(metricOf(opened, "top_speed"), metricOf(made, "top_speed"));
    }

    void itsDrawingsAreTheRunsOwn() {
        Scratch scratch;
        const Outcome made = runInto(hillFor(5), scratch.path("race.shake"));
        const Run read = readRecording(scratch.path("race.shake"));
        for (const double time : {0.0, 1.0, 3.525, 5.0}) {
            const Drawing ours = made.simulated->animator->drawingAt(*made.simulated, time, true);
            const Drawing stored = read.animator->drawingAt(read, time, true);
            QCOMPARE(stored.shapes.size(), ours.shapes.size());
            QCOMPARE(stored.arrows.size(), ours.arrows.size());
            for (const Shape& shape : ours.shapes) {
                const Shape& twin = *std::ranges::find(stored.shapes, shape.id, &Shape::id);
                QVERIFY(twin.pose == shape.pose);
                QVERIFY(twin.mesh->vertices.size() == shape.mesh->vertices.size());
            }
        }
    }

    void aLogComesBackWithItsGapsStatesAndDates() {
        Scratch scratch;
        const std::string log =
            scratch.write("log.csv", "time_ns,v,s\n1734269640123456789,-0.0,é\n1734269640123456790,NaN,\n"
                                     "1734269640123456790,5e-324,'); DROP TABLE blocks; --\n");
        const Outcome made = runInto(setupOf(log), scratch.path("log.shake"));
        std::filesystem::remove(log);
        const Outcome opened = runOnce(setupOf(scratch.path("log.shake")));
        QVERIFY(sameBits(opened.run.tables.front(), made.run.tables.front()));
        QCOMPARE(findingsOf(opened, "non_finite").size(), 1U);
    }

    void aKilledWriterLeavesItsFrames() {
        for (const std::uintmax_t bytes : {4'000'000U, 4'300'000U, 5'000'000U}) {
            Scratch scratch;
            const std::string file = scratch.path("race.shake");
            QStringList arguments;
            std::ranges::transform(endlessRaceInto(file), std::back_inserter(arguments), QString::fromStdString);
            QProcess writer;
            writer.start(QString::fromStdString(shakedownProgram()), arguments);
            QVERIFY(QTest::qWaitFor(
                [&] { return std::filesystem::exists(file) && std::filesystem::file_size(file) > bytes; }, 60'000));
            writer.kill();
            QVERIFY(writer.waitForFinished());
            QVERIFY(writer.exitStatus() == QProcess::CrashExit);
            verifyPartOfEndlessRace(file);
        }
    }

    void aFullDiskLeavesTheFramesBeforeIt() {
        Scratch scratch;
        const std::string file = scratch.path("race.shake");
        Texts arguments{"--fsize=4000000", shakedownProgram()};
        std::ranges::copy(endlessRaceInto(file), std::back_inserter(arguments));
        const Finished writer = runProgram("prlimit", arguments);
        QCOMPARE(writer.code, 2);
        verifyPartOfEndlessRace(file);
        VERIFY_CONTAINS(writer.err,
                        "the recording stops at " + std::to_string(std::lround(readRecording(file).end())) + ".000 s");
    }

    void aFileCutOrSpoiltAnywhereGivesTrueFramesOrAnError() {
        Scratch scratch;
        const Outcome made = runInto(hillFor(20), scratch.path("race.shake"));
        const std::string bytes = contentOf(scratch.path("race.shake"));
        int opened = 0;
        for (std::size_t at = 50; at < bytes.size(); at += bytes.size() / 23) {
            for (const std::string& spoilt : {bytes.substr(0, at), std::string(bytes).replace(at, 64, 64, '\xA5')}) {
                Run run;
                if (attempt([&] { run = readRecording(scratch.write("spoilt.shake", spoilt)); }))
                    continue;
                ++opened;
                QVERIFY(sameBits(run.tables.front(), made.run.tables.front(), run.tables.front().axis.size()));
                QVERIFY(run.cutShort || run.end() == 20);
            }
        }
        QVERIFY(opened > 20);
    }

    void theVersion1FixtureOpensWhole() {
        const std::string file = sourceFile("tests/data/version1.shake");
        const Outcome outcome = Pipeline().run(std::make_shared<const Setup>(setupOf(file)));
        QVERIFY(!outcome.run.cutShort);
        QVERIFY(outcome.run.tables.front().axis.size() == 241);
        QCOMPARE(outcome.run.tables.front().channels.size(), 38U);
        COMPARE_TEXT(outcome.run.hash, "d94fe862d3933744");
        QCOMPARE(metricOf(outcome, "top_speed"), 37.8467914610241);
        QCOMPARE(findSeries(outcome.run, "steer").at(0.75), 1.0);
        QVERIFY(checkOf(outcome, "rolls").passed);
        QVERIFY(outcome.setup->source->provenance()->road);
        QVERIFY(outcome.setup->scene.seed == 5);
        QVERIFY(outcome.animator->drawingAt(*outcome.simulated, 1.5, true).shapes.size() > 3);
        QCOMPARE(runShakedown({"replay", file, "--as-recorded", "--channel", "steer"}).code, 0);
    }

    void aNewerVersionAndOtherDatabasesAreRefusedByName() {
        Scratch scratch;
        const std::string file = scratch.write("new.shake", contentOf(sourceFile("tests/data/version1.shake")));
        Database(file, Database::Access::Write, file).execute("PRAGMA user_version = 2");
        VERIFY_CONTAINS(errorOf([&] { setupOf(file); }), "format version 2, and this Shakedown reads up to version 1");
        Database(file, Database::Access::Write, file).execute("PRAGMA application_id = 0");
        VERIFY_CONTAINS(errorOf([&] { setupOf(file); }), "not a Shakedown recording");
    }

    void aMistakeDoesNotCostTheRecordingThatIsThere() {
        Scratch scratch;
        const std::string file = scratch.write("race.shake", "last week");
        const std::string scene = scratch.write("scene.yaml", "simulation: hill\nmetrics: {top: max(sped)}\n");
        VERIFY_CONTAINS(errorOf([&] { runInto(setupOf(scene), file, {.force = true}); }), "did you mean 'speed'");
        COMPARE_TEXT(contentOf(file), "last week");
    }
};

SHAKEDOWN_SUITE(RecordingTest)

} // namespace shakedown::testing

#include "recording_test.moc"
