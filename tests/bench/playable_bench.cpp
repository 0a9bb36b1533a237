#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/play/session.h"
#include "tests/support/web.h"

#include <benchmark/benchmark.h>

#include <QJsonArray>

namespace shakedown::testing {
namespace {

constexpr int playedSeconds = 10;

/// The first input goes up and down twice a second.
double nativeSeconds(const Setup& setup) {
    const auto& simulation = dynamic_cast<const play::SteppedSimulation&>(*setup.simulation());
    const play::Start start = play::readStart(play::startBytesOf(setup.request(), simulation), simulation);
    double best = unbounded;
    for (int turn = 0; turn < 7; ++turn) {
        play::Session session(simulation, start);
        const Stopwatch watch;
        for (int step = 0; step < playedSeconds * start.rate; ++step) {
            session.inputs()[0] = 4 * step / start.rate % 2;
            session.step();
        }
        best = std::min(best, watch.seconds());
    }
    return best;
}

/// The page's own program and start, stepped in Chromium in the same way.
constexpr auto stepInPage = R"((async () => {
  const read = (id) => new Response(new Blob([Uint8Array.from(atob(document.getElementById(id).textContent), (c) => c.charCodeAt(0))])
    .stream().pipeThrough(new DecompressionStream('deflate'))).arrayBuffer()
  const { rate } = JSON.parse(new TextDecoder().decode(await read('about')))
  const { exports } = (await WebAssembly.instantiate(await read('program'), { wasi_snapshot_preview1: new Proxy({}, { get: () => () => 0 }) })).instance
  const start = new Uint8Array(await read('start'))
  exports._initialize()
  const at = exports.reserve(start.length)
  new Uint8Array(exports.memory.buffer).set(start, at)
  let best = Infinity
  for (let turn = 0; turn < 15; turn++) {
    await new Promise((resolve) => setTimeout(resolve, 100))
    const inputs = exports.restart(), before = new Event('').timeStamp
    for (let step = 0; step < SECONDS * rate; step++) {
      new Float64Array(exports.memory.buffer, inputs)[0] = Math.floor(4 * step / rate) % 2
      exports.step()
    }
    best = Math.min(best, new Event('').timeStamp - before)
  }
  return best / 1000
})())";

/// Targets: WebAssembly within twice the native time; a page under 3 MB, which starts within 2 s.
void playableBuild(benchmark::State& state, const std::string& name) {
    Scratch scratch;
    const std::string scene = sourceFile("scenes/" + name + ".yaml");
    const std::string page = scratch.path("play.html");
    runShakedown({"export", scene, "--to", page});
    const Setup setup = setupOf(scene);
    const std::string code = setup.hasMap() ? "0" : replaced(stepInPage, "SECONDS", std::to_string(playedSeconds));
    for ([[maybe_unused]] const auto iteration : state) {
        const Finished visit = visitPage(page, R"([["evaluate",)" + jsonQuoted(code) + "]]");
        if (visit.code != 0)
            return state.SkipWithError(visit.err.c_str());
        state.SetIterationTime(visit["startSeconds"].toDouble());
        state.counters["MB"] = static_cast<double>(contentOf(page).size()) / 1e6;
        state.counters["wasm_ms"] = 1000 * visit["results"][0].toDouble();
        state.counters["native_ms"] = setup.hasMap() ? 0 : 1000 * nativeSeconds(setup);
    }
}

BENCHMARK_CAPTURE(playableBuild, hill, "hill")->Unit(benchmark::kSecond)->UseManualTime()->Iterations(2);
BENCHMARK_CAPTURE(playableBuild, hose, "hose")->Unit(benchmark::kSecond)->UseManualTime()->Iterations(2);
BENCHMARK_CAPTURE(playableBuild, slide, "slide")->Unit(benchmark::kSecond)->UseManualTime()->Iterations(2);
BENCHMARK_CAPTURE(playableBuild, circuit, "circuit")->Unit(benchmark::kSecond)->UseManualTime()->Iterations(2);
BENCHMARK_CAPTURE(playableBuild, ground, "ground")->Unit(benchmark::kSecond)->UseManualTime()->Iterations(2);

} // namespace
} // namespace shakedown::testing
