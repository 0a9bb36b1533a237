#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/random.h"
#include "core/log/log_reader.h"
#include "runner/load/open_file.h"
#include "tests/bench/window_timing.h"
#include "tests/support/fixtures.h"

#include <benchmark/benchmark.h>
#include <fast_float/fast_float.h>

#include <charconv>
#include <chrono>
#include <fstream>
#include <malloc.h>

namespace shakedown::testing {
namespace {

constexpr std::size_t csvColumns = 20;

/// A time and 19 random walks, with six decimals each. It is written once, and stays in the system's cache.
const std::string& walksCsv(std::size_t rows) {
    static Scratch scratch;
    static std::map<std::size_t, std::string> files;
    if (files.contains(rows))
        return files.at(rows);
    std::ofstream out(files[rows] = scratch.path(std::to_string(rows) + ".csv"), std::ios::binary);
    out << "time";
    for (std::size_t column = 1; column < csvColumns; ++column)
        out << ",c" << column;
    Random random(1);
    std::array<double, csvColumns> values{};
    std::array<char, 32 * csvColumns> line{};
    for (std::size_t row = 0; row < rows; ++row) {
        char* end = line.data();
        for (std::size_t column = 0; column < csvColumns; ++column) {
            values[column] =
                column == 0 ? static_cast<double>(row) / 1000 : values[column] * 0.9999 + random.between(-1, 1);
            *end++ = column == 0 ? '\n' : ',';
            end = std::to_chars(end, line.end(), values[column], std::chars_format::fixed, 6).ptr;
        }
        out.write(line.data(), end - line.data());
    }
    out << '\n';
    return files.at(rows);
}

/// The peer: the whole file in one read, and fast_float on one thread into reserved columns, with no check of any kind.
std::vector<Numbers> bareLoop(const std::string& file, std::size_t rows) {
    const std::size_t size = std::filesystem::file_size(file);
    const auto text = std::make_unique_for_overwrite<char[]>(size); // NOLINT(*-avoid-c-arrays)
    std::ifstream(file, std::ios::binary).read(text.get(), static_cast<std::streamsize>(size));
    std::vector<Numbers> columns(csvColumns);
    for (Numbers& column : columns)
        column.reserve(rows);
    const char* const end = text.get() + size;
    for (const char* at = std::find<const char*>(text.get(), end, '\n') + 1; at < end;) {
        for (Numbers& column : columns) {
            double value = 0;
            at = fast_float::from_chars(at, end, value).ptr + 1;
            column.push_back(value);
        }
    }
    return columns;
}

/// Both sides start with no pages in hand, as a fresh process does. Freeing the result is not timed.
template <class Work>
double secondsFor(Work work) {
    malloc_trim(0);
    const auto start = std::chrono::steady_clock::now();
    const auto result = work();
    benchmark::DoNotOptimize(&result);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double medianOf(Numbers values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// Ours and the peer take turns. Target: 1.3 times as fast.
void loadCsv(benchmark::State& state) {
    const auto rows = static_cast<std::size_t>(state.range());
    const std::string& file = walksCsv(rows);
    Numbers ours;
    Numbers peers;
    for ([[maybe_unused]] const auto iteration : state) {
        state.SetIterationTime(ours.emplace_back(secondsFor([&] { return LogReader(file, {}).read(); })));
        peers.push_back(secondsFor([&] { return bareLoop(file, rows); }));
    }
    state.counters["median_ms"] = medianOf(ours) * 1000;
    state.counters["peer_ms"] = medianOf(peers) * 1000;
    state.counters["times_as_fast"] = medianOf(peers) / medianOf(ours);
}

/// The real `check`, with the automatic findings and a formula, in a process of its own. Targets: under 1.5 times the
/// columns' memory, and at most twelve times the cost for ten times the rows.
void checkCsv(benchmark::State& state) {
    const auto rows = static_cast<std::size_t>(state.range());
    Scratch scratch;
    const std::string scene =
        scratch.write("scene.yaml", "log: " + walksCsv(rows) + "\nchecks: {tame: max(c1) < 1e6}\n");
    double peakBytes = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        if (runProgram("time", {"-f", "%M", "-o", scratch.path("peak"), shakedownProgram(), "check", scene}).code != 0)
            return state.SkipWithError("the check did not pass");
        peakBytes = std::stod(contentOf(scratch.path("peak"))) * 1024;
    }
    state.counters["peak_MiB"] = peakBytes / limits::mebibyte;
    state.counters["times_columns"] = peakBytes / static_cast<double>(rows * csvColumns * sizeof(double));
}

void answersDuringALog(benchmark::State& state) {
    const std::string& file = walksCsv(5'000'000);
    MainWindow window;
    window.resize(1600, 950);
    window.show();
    window.files().show(std::make_unique<Document>(openFile(file), Overrides()));
    idleFor(300);
    timeAnswers(state, [&] { return window.workbench().runs().busy(); });
}

BENCHMARK(answersDuringALog)->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK(loadCsv)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(9);
BENCHMARK(loadCsv)->Arg(10'000'000)->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(3);
BENCHMARK(checkCsv)->Arg(1'000'000)->Arg(10'000'000)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(3);

} // namespace
} // namespace shakedown::testing
