// A new kind of source, written and registered in this one file, gets all that the others have.
#include "core/tuning/binder.h"
#include "runner/load/recorded_scenes.h"
#include "runner/sources/registry.h"
#include "runner/write/recording.h"
#include "tests/app/window/user.h"
#include "tests/support/suite.h"

namespace shakedown::testing {
namespace {

/// A ball that falls from `height` metres.
class DropSimulation final : public Simulation {
public:
    explicit DropSimulation(double height) : m_height(height) {}

    [[nodiscard]] std::vector<Tunable> tunables() const override {
        Binder binder;
        gravityIn(binder);
        return binder.tunables();
    }

    void run(const RunRequest& request, Sink& sink, const std::stop_token& /*stop*/) const override {
        Binder binder(request.tuning);
        const double gravity = gravityIn(binder);
        sink.declareChannels({{.name = "height", .unit = "m"}}, request.rate, {});
        for (std::size_t frame = 0; frame <= request.steps; ++frame) {
            const double time = static_cast<double>(frame) / request.rate;
            sink.addFrame(std::array{m_height - gravity * time * time / 2});
        }
    }

private:
    static double gravityIn(Binder& binder) {
        double gravity = 0;
        binder.number(gravity, "gravity", 10, {{0, 100}, {0, 20}, 0.1, "m/s²"}, "Downward acceleration");
        return gravity;
    }

    double m_height;
};

SourceKind dropKind() {
    return {.key = "drop_from", .make = [](const SourceContext& context) {
                const double height = context.fields.number(*context.entry("drop_from"), {0, 1000});
                return std::make_shared<SimulatedSource>("drop_from", std::make_shared<DropSimulation>(height));
            }};
}

} // namespace

class ToySourceTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::string m_scene;

private slots:
    void initTestCase() { addSourceKind(dropKind()); }

    void init() {
        m_scene = m_scratch.write("drop.yaml", "drop_from: 8\nseconds: 1\nmetrics: {lowest: min(height)}\n"
                                               "checks: {stays_up: lowest > 0}\nplots: [height]\n");
    }

    void itHasAWindowWithSlidersPlotsChecksAndHotReload() {
        User user;
        user.drop({m_scene});
        QVERIFY(user.bench.selection().plotted() == Texts{"height"});
        VERIFY_NEAR(metricOf(user.settle(), "lowest"), 3, 1e-9);
        QVERIFY(user.listed("Checks", "stays_up").glyph == Glyph::Pass);

        overwrite(m_scene, replaced(contentOf(m_scene), "drop_from: 8", "drop_from: 9"));
        QTRY_VERIFY(metricOf(*user.bench.outcome(), "lowest") == 4);

        user.type("gravity", "20");
        VERIFY_NEAR(metricOf(user.settle(), "lowest"), -1, 1e-9);
        QVERIFY(user.listed("Checks", "stays_up").glyph == Glyph::Fail);
        user.press(Qt::Key_Z, Qt::ControlModifier);
    }

    void itCanBeSwept() {
        const auto sweep = study::runSweep(setupOf(m_scene), {.vary = {Variation::from("gravity=10,14,18", {})}},
                                           {.options = {.jobs = 2}, .keeps = false});
        QCOMPARE(sweep->rows.size(), 3U);
        VERIFY_NEAR(sweep->rows[1]->metric("lowest"), 1, 1e-9);
        QCOMPARE(sweep->failures(), 1U);
    }

    void itCanBeRecordedAndReplayed() {
        const std::string file = m_scratch.path("drop.shake");
        const std::string hash = hashOf(*runInto(setupOf(m_scene), file).simulated);
        const Outcome stored = runOnce(setupOf(file));
        COMPARE_TEXT(hashOf(*stored.simulated), hash);
        QVERIFY(checkOf(stored, "stays_up").passed);
        COMPARE_TEXT(hashOf(*runOnce(Loader().load(openReplay(file))).simulated), hash);
    }

    void itsSettingsAreCheckedLikeAnyOthers() {
        const auto errorIn = [&](const std::string& text) {
            return errorOf([&] { setupOf(m_scratch.write("bad.yaml", text)); });
        };
        VERIFY_CONTAINS(errorIn("seconds: 1\ndrop_from: -1\n"), "bad.yaml:2:");
        VERIFY_CONTAINS(errorIn("simulation: hill\ndrop_from: 1\n"), "a scene has one source");
        VERIFY_CONTAINS(errorIn("drop_frum: 1\nchecks: {a: 1 > 0}\n"), "'drop_from'");
    }
};

SHAKEDOWN_SUITE(ToySourceTest)

} // namespace shakedown::testing

#include "toy_source_test.moc"
