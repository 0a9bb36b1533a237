#include "app/window/main_window.h"
#include "core/base/files.h"
#include "core/mesh/word_reader.h"
#include "panels/viewport/viewport_panel.h"
#include "tests/support/fixtures.h"
#include "tests/support/scans.h"

#include <QAction>
#include <QTest>
#include <benchmark/benchmark.h>

namespace shakedown::testing {

namespace {

/// Copies of a flat town, side by side, as a LAS file.
const std::string& scanWithMillions(std::size_t millions) {
    static Scratch scratch;
    static std::map<std::size_t, std::string> files;
    if (!files.contains(millions)) {
        const Points town = scanOfTown(5);
        const std::size_t across = millions > 1 ? 5 : 2;
        Points points;
        for (std::size_t i = 0; i < millions * 1'000'000; ++i) {
            const std::size_t copy = i / town.size();
            points.push_back(town[i % town.size()] + glm::dvec3(copy % across, 0, copy / across) * 96.0);
        }
        files[millions] =
            scratch.write(std::to_string(millions) + ".las", lasOf(withZUp(std::move(points), {5e5, 5e6, 0})));
    }
    return files[millions];
}

/// The real command, from its start to its end. Targets: 1 s for a million; 12 times that, and 1 GB, for ten.
void bakeCommand(benchmark::State& state) {
    const std::string& file = scanWithMillions(state.range());
    for ([[maybe_unused]] const auto iteration : state)
        if (runProgram("time", {"-f", "%M", "-o", file + ".peak", shakedownProgram(), "bake", file}).code != 0)
            return state.SkipWithError("it did not bake");
    state.counters["peak_MiB"] = std::stod(contentOf(file + ".peak")) / 1024;
}

/// The window on ten million points, with the camera behind the driving car.
void scanPlayback(benchmark::State& state) {
    MainWindow window;
    window.resize(1600, 950);
    window.show();
    window.files().open({QString::fromStdString(scanWithMillions(10))});
    window.workbench().opening().finish();
    window.workbench().runs().finish();
    auto* viewport = window.findChild<ViewportPanel*>();
    viewport->cameraActions().front()->trigger();
    std::ignore = QTest::qWaitFor([&] { return viewport->settled() && viewport->frame(); }, 60'000);
    double frames = 0;
    QObject::connect(viewport, &ViewportPanel::frameShown, [&] { ++frames; });
    window.workbench().cursor().setLooping(true);
    window.workbench().cursor().setRunning(true);
    for ([[maybe_unused]] const auto iteration : state)
        QTest::qWait(6000);
    state.counters["frames"] = {frames, benchmark::Counter::kIsRate};
}

/// Over a square, one axis after the other.
template <class Pick>
std::vector<float> filtered(std::vector<float> grid, glm::ivec2 size, int radius, Pick pick) {
    for (int axis = 0; axis < 2; ++axis) {
        const std::vector<float> before = grid;
        for (int i = 0; i < size.x * size.y; ++i) {
            const int at = axis == 0 ? i % size.x : i / size.x;
            for (int step = std::max(-radius, -at); step <= std::min(radius, size[axis] - 1 - at); ++step)
                grid[i] = pick(grid[i], before[i + step * (axis == 0 ? 1 : size.x)]);
        }
    }
    return grid;
}

/// Its peer, on one thread: 1 m minima, openings up to 18 m, and a label for each point. It fills no hole, drops no
/// stray and fits no floor.
void plainMorphologicalFilter(benchmark::State& state) {
    const std::string& file = scanWithMillions(state.range());
    for ([[maybe_unused]] const auto iteration : state) {
        const std::string bytes = readBytes(file, SIZE_MAX);
        std::vector<glm::vec3> points;
        glm::vec3 low(1e9F);
        glm::vec3 high(-1e9F);
        for (std::size_t at = 227; at < bytes.size(); at += 26) {
            const glm::vec3& point = points.emplace_back(glm::vec3(valueAt<glm::ivec3>(bytes, at)) / 1000.0F);
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
        const glm::ivec2 size = glm::ivec2(high - low) + 1;
        const auto cellOf = [&](const glm::vec3& point) {
            return static_cast<int>(point.y - low.y) * size.x + static_cast<int>(point.x - low.x);
        };
        std::vector<float> ground(static_cast<std::size_t>(size.x) * size.y, high.z);
        for (const glm::vec3& point : points)
            ground[cellOf(point)] = std::min(ground[cellOf(point)], point.z);
        std::vector<float> last = ground;
        for (int radius = 1; radius <= 18; ++radius) {
            const std::vector<float> opened =
                filtered(filtered(last, size, radius, std::ranges::min), size, radius, std::ranges::max);
            for (std::size_t i = 0; i < ground.size(); ++i)
                ground[i] = last[i] - opened[i] > 0.15F * static_cast<float>(radius) ? opened[i] : ground[i];
            last = opened;
        }
        state.counters["ground_points"] = static_cast<double>(std::ranges::count_if(
            points, [&](const glm::vec3& point) { return point.z < ground[cellOf(point)] + 0.5F; }));
    }
}

} // namespace

BENCHMARK(bakeCommand)->Arg(1)->Arg(10)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(3);
BENCHMARK(scanPlayback)->Unit(benchmark::kSecond)->UseRealTime()->Iterations(1);
BENCHMARK(plainMorphologicalFilter)->Arg(1)->Arg(10)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(3);

} // namespace shakedown::testing
