#include "analysis/launches/flight.h"
#include "core/base/text.h"
#include "runner/load/loader.h"
#include "runner/study/launching.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

#include "runner/batch/workers.h"
#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>
#include <unistd.h>

namespace shakedown::testing {

class LaunchingTest : public QObject {
    Q_OBJECT

    /// No Bullet: it goes where `path` says, whatever is in its way.
    struct Puppet final : driving::Car, driving::CarModel {
        using Path = std::function<glm::vec3(const driving::Pose& start, float speed, float time)>;

        explicit Puppet(Path given) : path(std::move(given)) {}

        Path path;
        driving::CarSpec about{"a puppet", {2.2F, 0.35F, 1}, 0.6F, 2.7F, 0.33F, 0.5F, 1.3F};
        driving::Pose start;
        driving::CarState state;
        float startSpeed = 0;
        float time = 0;

        [[nodiscard]] const driving::CarSpec& spec() const override { return about; }
        [[nodiscard]] std::unique_ptr<Car> makeCar() const override { return std::make_unique<Puppet>(path); }
        const driving::CarState& place(const driving::Pose& pose, float speed) override {
            start = pose;
            startSpeed = speed;
            time = 0.0F;
            return state = {pose};
        }
        const driving::CarState& step(const driving::Controls& /*controls*/) override {
            state.pose.position = path(start, startSpeed, time += 1.0F / 120);
            return state;
        }
        [[nodiscard]] Snapshot save() const override { return nullptr; }
        const driving::CarState& restore(const Snapshot& /*snapshot*/) override { return state; }
    };

    Scratch m_scratch;

    Setup yardSetup(double gap, double top, const Texts& values = {}) {
        Yard yard;
        yard.floor("asphalt", {-20, -20}, {20, 20});
        yard.ring("lawn", 40, 700);
        yard.walls(gap, top);
        m_scratch.write("yard.obj", yard.obj());
        Overrides overrides{.assignments = {"launch.places=2", "launch.drops=3", "launch.bearing_step=30"}};
        overrides.assignments.insert(overrides.assignments.end(), values.begin(), values.end());
        return setupOf(m_scratch.write("s.yaml", "mesh: yard.obj\nstart: [0, 0, 0]\nroles: {outside: lawn}\n"),
                       overrides);
    }

    /// The process ids of this program's workers.
    static std::vector<pid_t> workerIds() {
        std::vector<pid_t> ids;
        for (const QString& name : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
            std::string command;
            std::string status;
            std::getline(std::ifstream("/proc/" + name.toStdString() + "/cmdline"), command);
            std::getline(std::ifstream("/proc/" + name.toStdString() + "/stat"), status);
            const Texts fields = split(status.substr(status.rfind(')') + 1), ' ');
            if (command.find("--worker") != std::string::npos && fields.size() > 2 &&
                fields[2] == std::to_string(getpid()))
                ids.push_back(name.toInt());
        }
        return ids;
    }

    std::shared_ptr<const launches::ProvingGround> yardWith(double gap, double top, const Texts& values = {},
                                                            const Puppet::Path& path = {}) {
        launches::ProvingGround ground = *provingGroundOf(yardSetup(gap, top, values));
        if (path)
            ground.car = std::make_shared<Puppet>(path);
        return std::make_shared<const launches::ProvingGround>(ground);
    }

    /// The end of a puppet that goes from its start to `by`, over 2 s, and then on to `to`.
    launches::Result ending(glm::vec3 by, glm::vec3 to) {
        const auto ground = yardWith(3, 2, {}, [=](const driving::Pose& start, float, float time) {
            return time < 2 ? glm::mix(start.position, by, time / 2) : glm::mix(by, to, std::min(time - 2, 1.0F));
        });
        return fly(*ground, launches::Plan(*ground), 1, *ground->car->makeCar());
    }

private slots:
    void eachEndingAndEachWayOutIsToldApart() {
        using enum launches::Ending;
        for (const auto& [by, to, way, leak] :
             {std::tuple(glm::vec3(15, 0.6, 0), glm::vec3(50, 0.6, 0), launches::Way::Through, 1),
              {{15, 0.6, 10}, {50, 0.6, 10}, launches::Way::Through, 0},
              {{15, 4, 10}, {50, 4, 10}, launches::Way::Over, 0},
              {{5, 0.6, 10}, {5, -9, 10}, launches::Way::Under, 0}}) {
            const launches::Result result = ending(by, to);
            QVERIFY(result.ending == Escaped);
            QVERIFY(result.escape.way == way);
            QVERIFY(result.escape.leak == leak);
            VERIFY_NEAR(result.escape.distance, to.x > 20 ? 30 : 0, 1);
        }
        QVERIFY(ending({15, 0.6, 10}, {20.3, 0.6, 10}).ending == Pinned); // Within the slack.
        QVERIFY(ending({5, 2.2, 5}, {5, 2.2, 5}).ending == Perched);
    }

    void aPinnedCarIsTrappedOnlyIfNoHeadingFreesIt() {
        const auto stuck = yardWith(0, 2, {}, [](const driving::Pose& start, float, float) { return start.position; });
        QVERIFY(!passes(*runLaunches(stuck, {})));
        QCOMPARE(runLaunches(stuck, {})->launches.trapped, 140U);
        const auto freed = yardWith(0, 2, {"launch.drops=0"}, [](const driving::Pose& start, float speed, float time) {
            return start.position + (speed > 0 ? 0 : time) * start.forward();
        });
        const auto tally = runLaunches(freed, {});
        QVERIFY(passes(*tally));
        QVERIFY(tally->count(launches::Ending::Pinned) == 140);
        QVERIFY(tally->find(9)->confirmation.freeHeadings == 8);
    }

    void resultsAreTheSameForAnyJobsOrderAndShortcut() {
        const auto ground = yardWith(3, 1);
        const auto tally = runLaunches(ground, {.jobs = 1});
        QVERIFY(tally->count(launches::Ending::Escaped) > 5);
        QVERIFY(tally->count(launches::Ending::Contained) > 70);
        COMPARE_TEXT(runLaunches(ground, {.jobs = 3})->hash(), tally->hash());
        COMPARE_TEXT(runLaunches(yardSetup(3, 1), {.jobs = 3})->hash(), tally->hash());
        COMPARE_TEXT(runLaunches(yardWith(3, 1, {"shortcut.contacts=false"}), {.jobs = 2})->hash(), tally->hash());
        const launches::Plan plan(*ground);
        const auto car = ground->car->makeCar();
        const auto unhurried =
            runLaunches(yardWith(3, 1, {"shortcut.settled=false", "shortcut.rays=false"}), {.jobs = 2});
        for (const auto& result : tally->results | std::views::reverse) {
            QCOMPARE(fly(*ground, plan, result->launch.number, *car).hash, result->hash);
            QVERIFY(unhurried->find(result->launch.number)->ending == result->ending);
        }
    }

    void afterAnEditOnlyTheLaunchesNearItRunAgain() {
        // A straight of 400 m between low walls. One panel of 10 m is moved, lowered or taken out.
        const auto straightWith = [&](int edited, double inset, double top, const Texts& values = {}) {
            Yard yard;
            yard.floor("asphalt", {-200, -10}, {200, 10});
            yard.ring("lawn", 420, 900);
            yard.floor("lawn", {-210, 10}, {210, 210});
            yard.floor("lawn", {-210, -210}, {210, -10});
            for (const double x : {-200, 200})
                yard.wall({x, -10}, {x, 10});
            for (int panel = 0; panel < 80; ++panel) {
                const double x = panel / 2 * 10 - 200; // NOLINT(bugprone-integer-division)
                const double z = (panel % 2 == 0 ? 1 : -1) * (10 - (panel == edited ? inset : 0));
                if (panel != edited || top > 0)
                    yard.wall({x, z}, {x + 10, z}, panel == edited ? top : 1, -0.2, panel < 40 ? "rail" : "tyres");
            }
            const std::string name = "straight" + std::to_string(edited) + ".obj";
            m_scratch.write(name, yard.obj());
            return std::make_shared<const Setup>(setupOf(
                m_scratch.write(
                    "s.yaml",
                    "mesh: " + name +
                        "\nstart: [0, 0, 0]\nroles: {outside: lawn}\nlap: [-190, 0, 0, 0, 0, 0, 190, 0, 0]\n"
                        "values: {launch: {places: 8, drops: 20, bearing_step: 45, coarse_step: 90, seconds: 2}}\n"),
                {.assignments = values}));
        };
        const auto rowsOf = [](const launches::Tally& tally) {
            Texts rows;
            for (const auto& result : tally.results)
                rows.push_back(result->text(tally.mesh()) + result->hashText() + std::to_string(result->escape.leak));
            return rows;
        };
        const auto before = straightWith(-1, 0, 1);
        const Launched earlier{before, runLaunches(*before, {.jobs = 2})};
        for (const auto& [panel, inset, top] : {std::tuple(6, 0.5, 1.0), {45, 0, 0.9}, {0, 0, 0}}) {
            const auto after = straightWith(panel, inset, top);
            const auto full = runLaunches(*after, {.jobs = 2});
            const auto partial = runLaunches(*after, {.jobs = 2, .earlier = earlier});
            QCOMPARE(rowsOf(*partial), rowsOf(*full));
            QVERIFY(panel == 0 || full->hash() != earlier.tally->hash());
            QVERIFY2(partial->reused > full->results.size() / 2, qPrintable(QString::number(partial->reused)));
        }
        QCOMPARE(runLaunches(*straightWith(-1, 0, 1, {"car.mass=900"}), {.quick = true, .earlier = earlier})->reused,
                 0U);
    }

    void aWorkerThatDiesCostsOnlyItsLaunch() {
        bool hasKilled = false;
        const auto killWorker = [&](const auto&) {
            for (const pid_t worker : std::exchange(hasKilled, true) ? std::vector<pid_t>() : workerIds())
                kill(worker, SIGKILL);
        };
        const auto tally = runLaunches(yardSetup(0, 2), {.onProgress = killWorker});
        QVERIFY(tally->isComplete());
        QVERIFY(!passes(*tally));
        QCOMPARE(tally->count(launches::Ending::Lost), 1U);
        const std::vector<Finding> findings = tally->findings();
        const auto lost = std::ranges::find(findings, "lost", &Finding::kind);
        QVERIFY(lost != findings.end());
        VERIFY_CONTAINS(lost->message, "1 launch gave no result");
        VERIFY_CONTAINS(lost->why, "was ended by signal 9");
        QVERIFY(workerIds().empty());
    }

    void aWorkerThatHangsIsReplaced() {
        Workers workers(yardSetup(0, 2), {{"kind", launchesKind}, {"as_drawn", false}}, 1);
        const std::string first = workers.ask("1", {})->bytes;
        QCOMPARE(workerIds().size(), 1U);
        kill(workerIds().front(), SIGSTOP);
        COMPARE_TEXT(workers.ask("1", {})->loss.value_or(""), "gave no answer in 1 s");
        QCOMPARE(launches::resultIn(workers.ask("1", {})->bytes).hash, launches::resultIn(first).hash);
    }

    void workersSeeUnsavedEditsAndRefuseAChangedMesh() {
        const Setup saved = yardSetup(3, 1);
        const Setup edited = Loader().load(saved.opening, saved.overrides, [&](const std::string&, const Encodings*) {
            return saved.sceneText + "values: {car.mass: 700} # caf\xE9\n";
        });
        const std::string hash = runLaunches(edited, {})->hash();
        COMPARE_TEXT(hash, runLaunches(provingGroundOf(edited), {})->hash());
        QVERIFY(hash != runLaunches(saved, {})->hash());

        m_scratch.write("yard.obj", contentOf(m_scratch.path("yard.obj")) + "v 0 0 0\n");
        VERIFY_CONTAINS(errorOf([&] { runLaunches(saved, {}); }), "its input files changed after the job began");
    }

    void aCancelledAuditKeepsWhatIsDone() {
        std::stop_source stop;
        const auto tally = runLaunches(
            yardWith(0, 2), {.stop = stop.get_token(), .onProgress = [&](const auto&) { stop.request_stop(); }});
        QVERIFY(!tally->results.empty());
        QVERIFY(!tally->isComplete());
    }
};

SHAKEDOWN_SUITE(LaunchingTest)

} // namespace shakedown::testing

#include "launching_test.moc"
