#include "analysis/launches/flight.h"
#include "core/base/stopwatch.h"
#include "core/mesh/glb_writer.h"
#include "runner/study/launching.h"
#include "tests/support/fixtures.h"

#include <benchmark/benchmark.h>
#include <set>

namespace shakedown::testing {

namespace {

Setup circuitWith(const std::string& preset, bool rays, bool contacts, bool settled) {
    const auto given = [](const std::string& key, bool on) { return "shortcut." + key + (on ? "=true" : "=false"); };
    return setupOf(sourceFile("scenes/circuit.yaml"),
                   {preset, {given("rays", rays), given("contacts", contacts), given("settled", settled)}});
}

/// The peer: Bullet's own rays and narrow phase with its four fixes, on this thread, each launch to its end.
const launches::Tally& plainLoop(const std::string& preset) {
    static std::map<std::string, launches::Tally> done;
    if (!done.contains(preset)) {
        const auto ground = provingGroundOf(circuitWith(preset, false, false, false));
        const Stopwatch watch;
        const launches::Plan plan(*ground);
        launches::Results results;
        for (const int number : plan.numbers(false))
            results.push_back(
                std::make_shared<const launches::Result>(fly(*ground, plan, number, *ground->car->makeCar())));
        done.try_emplace(preset, ground, results, results.size(), false).first->second.seconds = watch.seconds();
    }
    return done.at(preset);
}

/// All the launches and drops on two workers. Targets: 1.7 times the peer with no shortcut, and towards 3 with all.
void launchAudit(benchmark::State& state, const std::string& preset, bool rays, bool contacts, bool settled) {
    const launches::Tally& plain = plainLoop(preset);
    const Setup setup = circuitWith(preset, rays, contacts, settled);
    std::shared_ptr<const launches::Tally> tally;
    for ([[maybe_unused]] const auto iteration : state)
        tally = runLaunches(setup, {.jobs = 2});
    state.counters = {{"plain_s", plain.seconds},
                      {"times_plain", plain.seconds / tally->seconds},
                      {"escaped", tally->count(launches::Ending::Escaped)},
                      {"other_endings", 0},
                      {"other_hashes", 0}};
    for (const auto& result : tally->results) {
        state.counters["other_endings"] += result->ending == plain.find(result->launch.number)->ending ? 0 : 1;
        state.counters["other_hashes"] += result->hash == plain.find(result->launch.number)->hash ? 0 : 1;
    }
}

/// Launching again after 20 m of one tyre wall has been moved by 30 cm, once the edited track has been audited, as it
/// is in the editor. Targets: under a tenth of the time of a full run, and the same answer.
void launchAfterAnEdit(benchmark::State& state, const std::string& preset) {
    const auto ground = provingGroundOf(circuitWith(preset, true, true, true), true);
    TriangleMesh mesh = ground->track->collision.mesh();
    Scratch scratch;
    const auto setupWithMesh = [&](const std::string& name) {
        scratch.write(name, glbOf(mesh));
        const std::string scene =
            replaced(contentOf(sourceFile("scenes/circuit.yaml")), "../tuning/", sourceFile("tuning/")) +
            "mesh: " + name + "\nstart: " + valueText(mesh.space.listed(*ground->map->start)) + "\n";
        return std::make_shared<const Setup>(setupOf(scratch.write(name + ".yaml", scene), {preset}));
    };
    const auto before = setupWithMesh("before.glb");
    const Launched earlier{before, runLaunches(*before, {.jobs = 2})};

    std::set<std::uint32_t> tyres;
    for (const Triangle& triangle : mesh.triangles)
        if (mesh.parts[triangle.part].material == "tyres")
            tyres.insert(triangle.corners.begin(), triangle.corners.end());
    const glm::vec3 place = mesh.points[*std::next(tyres.begin(), std::ssize(tyres) / 2)];
    for (const std::uint32_t corner : tyres)
        mesh.points[corner].x += glm::distance(mesh.points[corner], place) < 10 ? 0.3F : 0;
    const auto after = setupWithMesh("after.glb");
    const Stopwatch auditing;
    provingGroundOf(*after);
    state.counters["audit_s"] = auditing.seconds();

    std::shared_ptr<const launches::Tally> partial;
    for ([[maybe_unused]] const auto iteration : state)
        partial = runLaunches(*after, {.jobs = 2, .earlier = earlier});
    const auto full = runLaunches(*after, {.jobs = 2});
    state.counters["full_s"] = full->seconds;
    state.counters["share"] = partial->seconds / full->seconds;
    state.counters["run_again"] = static_cast<double>(partial->results.size() - partial->reused);
    state.counters["same_answer"] = partial->hash() == full->hash() ? 1 : 0;
}

void onceByTheClock(benchmark::internal::Benchmark* run) {
    run->Unit(benchmark::kSecond)->UseRealTime()->Iterations(1);
}

} // namespace

BENCHMARK_CAPTURE(launchAudit, sealed_twoCores, "", false, false, false)->Apply(onceByTheClock);
BENCHMARK_CAPTURE(launchAudit, sealed_andRays, "", true, false, false)->Apply(onceByTheClock);
BENCHMARK_CAPTURE(launchAudit, sealed_andContacts, "", true, true, false)->Apply(onceByTheClock);
BENCHMARK_CAPTURE(launchAudit, sealed_andSettled, "", true, true, true)->Apply(onceByTheClock);
BENCHMARK_CAPTURE(launchAfterAnEdit, sealed, "")->Apply(onceByTheClock);
BENCHMARK_CAPTURE(launchAfterAnEdit, asDrawn, "unsealed")->Apply(onceByTheClock);
BENCHMARK_CAPTURE(launchAudit, asDrawn_all, "unsealed", true, true, true)->Apply(onceByTheClock);

} // namespace shakedown::testing
