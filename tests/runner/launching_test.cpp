#include "analysis/launches/flight.h"
#include "core/base/text.h"
#include "core/platform/workers.h"
#include "runner/study/launching.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

#include <csignal>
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

    std::shared_ptr<const launches::ProvingGround> yardWith(double gap, double top, const Texts& values = {},
                                                            const Puppet::Path& path = {}) {
        Yard yard;
        yard.floor("asphalt", {-20, -20}, {20, 20});
        yard.ring("lawn", 40, 700);
        yard.walls(gap, top);
        m_scratch.write("yard.obj", yard.obj());
        Overrides overrides{.assignments = {"launch.places=2", "launch.drops=3", "launch.bearing_step=30"}};
        overrides.assignments.insert(overrides.assignments.end(), values.begin(), values.end());
        launches::ProvingGround ground = *provingGroundOf(setupOf(
            m_scratch.write("s.yaml", "mesh: yard.obj\nstart: [0, 0, 0]\nroles: {outside: lawn}\n"), overrides));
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

    void aWorkerThatDiesCostsOnlyItsLaunch() {
        const auto ground = yardWith(0, 2, {"launch.speeds=[36]", "launch.slide_speed=72", "launch.coarse_step=180"},
                                     [](const driving::Pose& start, float speed, float time) {
                                         if (speed == 20)
                                             std::raise(SIGKILL);
                                         return start.position + glm::vec3(0, 0, 1.5F * std::sin(2 * time));
                                     });
        const auto tally = runLaunches(ground, {.jobs = 2});
        QVERIFY(tally->isComplete());
        QVERIFY(!passes(*tally));
        QVERIFY(tally->count(launches::Ending::Lost) == 4);
        VERIFY_CONTAINS(tally->findings().front().message, "4 lost with a worker: launch 8, 17, 26, 35");
        VERIFY_CONTAINS(tally->findings().front().why, "was ended by signal 9");
    }

    void aWorkerThatHangsOrThrowsIsReplaced() {
        std::map<int, std::string> ends;
        const auto work = [](int number) -> std::string {
            if (number == 2)
                pause();
            return number == 4 ? throw std::runtime_error("") : std::string(number * 20'000UL, 'a');
        };
        WorkerBatch{work, [&](int number, std::string_view answer) { ends[number] = std::to_string(answer.size()); },
                    [&](int number, const std::string& what) { ends[number] = what; }, 1, 1}
            .run(std::array{0, 1, 2, 3, 4, 5}, {});
        QVERIFY((ends == std::map<int, std::string>{{0, "0"},
                                                    {1, "20000"},
                                                    {2, "gave no answer in 1 s"},
                                                    {3, "60000"},
                                                    {4, "exited with 1"},
                                                    {5, "100000"}}));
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
#include "runner/load/loader.h"
