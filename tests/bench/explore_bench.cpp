#include "core/base/parallel.h"
#include "core/base/stopwatch.h"
#include "runner/explore/search.h"
#include "tests/support/web.h"

#include <benchmark/benchmark.h>

namespace shakedown::testing {
namespace {

using namespace explore;

constexpr double gameSeconds = 1800;

/// Every quarter of a second or so, each key is down or up by the toss of a coin, and the mouse moves at random.
Play randomKeys(const Playground& playground, Random& random) {
    Play play{playground.opening().drive, playground.longestPlay()};
    for (double time = playground.opening().seconds; time < play.seconds; time += random.between(0.1, 0.4)) {
        for (const Control& control : playground.controls()) {
            const double turned = valueBefore(*play.drive, control.input, time) + random.between(-100, 100);
            setInput(*play.drive, control.input, time,
                     control.isHeld() ? (random.next() < 0.5 ? control.value : 0) : turned);
        }
    }
    return play;
}

/// The places reached in the same game time, which includes the explorer's replays. Target: 3 times the peer's.
void coverLevel(benchmark::State& state, const char* level) {
    Playground playground(setupOf(sourceFile(std::string("web/games/") + level)), coreCount(), {});
    for (std::uint64_t stream = 1; [[maybe_unused]] const auto iteration : state) {
        Search search(playground, {}, stream);
        const Stopwatch watch;
        const double before = playground.played();
        search.follow({playground.opening()});
        while (playground.played() < before + gameSeconds)
            search.advance(8);
        const double played = playground.played() - before;
        const double pace = played / watch.seconds();

        Random random(stream++);
        std::vector<Play> plays;
        for (double left = played; left > 0; left -= plays.back().seconds)
            plays.emplace_back(randomKeys(playground, random)).seconds = std::min(left, playground.longestPlay());
        Search peer(playground, {}, 0);
        peer.follow(plays);
        const auto add = [&](const char* name, double value) {
            state.counters.try_emplace(name, 0, benchmark::Counter::kAvgIterations).first->second += value;
        };
        add("places", static_cast<double>(search.archive().places().size()));
        add("peer_places", static_cast<double>(peer.archive().places().size()));
        add("game_s_per_s", pace);
    }
}

BENCHMARK_CAPTURE(coverLevel, maze, "maze")->Unit(benchmark::kSecond)->UseRealTime()->Iterations(3);
BENCHMARK_CAPTURE(coverLevel, ridge, "ridge")->Unit(benchmark::kSecond)->UseRealTime()->Iterations(3);
BENCHMARK_CAPTURE(coverLevel, quarry, "quarry")->Unit(benchmark::kSecond)->UseRealTime()->Iterations(3);

} // namespace
} // namespace shakedown::testing
