#include "core/base/limits.h"
#include "core/base/stopwatch.h"
#include "core/run/cost.h"
#include "runner/evaluate/pipeline.h"
#include "runner/load/loader.h"
#include "runner/load/open_file.h"
#include "runner/protocol/browser.h"
#include "tests/bench/window_timing.h"
#include "tests/support/web.h"

#include <QTcpServer>
#include <QTcpSocket>
#include <QWebSocket>
#include <QWebSocketServer>

namespace shakedown::testing {
namespace {

/// The real window, listening.
struct Editor {
    Editor() { showPaused(window, scratch.write("scene.yaml", "page:\norigins: ['file://']\nport: " + port + "\n")); }

    [[nodiscard]] std::string url() const { return "ws://127.0.0.1:" + port; }
    [[nodiscard]] game::Link::Status status() {
        const Links::Entry* entry = window.workbench().links().current();
        return entry ? entry->status : game::Link::Status();
    }

    Scratch scratch;
    std::string port = std::to_string(freePort());
    MainWindow window;
};

/// web/bench/page.js, in Chromium.
struct BenchPage {
    explicit BenchPage(const std::string& editor)
        : browser("file://" + sourceFile("web/bench/index.html"), "globalThis.editor = '" + editor + "'", {}) {
        while (browser.evaluate("!!globalThis.bench") != "true")
            idleFor(50);
    }
    double number(const std::string& expression) {
        return QByteArray::fromStdString(browser.evaluate(expression)).toDouble();
    }

    game::Browser browser;
};

/// From `change` until the page has the value, by the system's clock, which both read.
void timeArrivals(benchmark::State& state, BenchPage& page, const std::function<void(double)>& change) {
    Numbers seconds;
    for ([[maybe_unused]] const auto iteration : state) {
        const double offset = page.number("bench.clockOffset()");
        const std::chrono::duration<double> sent = std::chrono::system_clock::now().time_since_epoch();
        change(2 + static_cast<double>(seconds.size() % 20));
        idleFor(60);
        state.SetIterationTime(seconds.emplace_back(page.number("bench.arrival()") + offset - sent.count()));
    }
    reportSpread(state, seconds);
}

/// While the game sends 50 channels at 60 Hz, and the window plots them. Target: 20 ms.
void sliderToGame(benchmark::State& state) {
    Editor editor;
    BenchPage page(editor.url());
    page.browser.evaluate("bench.play()");
    while (editor.status().frames < 120)
        idleFor(50);
    touchSlider(editor.window, "gravity", QEvent::MouseButtonPress, 25);
    timeArrivals(state, page, [&](double value) { touchSlider(editor.window, "gravity", QEvent::MouseMove, value); });
}

/// Its peer: a message on a bare WebSocket.
void socketToPage(benchmark::State& state) {
    QWebSocketServer server({}, QWebSocketServer::NonSecureMode);
    server.listen(QHostAddress::LocalHost);
    BenchPage page(server.serverUrl().toString().toStdString());
    page.browser.evaluate("bench.openBare()");
    while (!server.hasPendingConnections())
        idleFor(50);
    const std::unique_ptr<QWebSocket> socket(server.nextPendingConnection());
    timeArrivals(state, page, [&](double value) {
        socket->sendTextMessage(QString::number(value));
        socket->flush();
    });
}

/// Of the page's own thread, for 50 channels. Target: 0.05 ms.
void clientFrame(benchmark::State& state, const char* how) {
    Editor editor;
    BenchPage page(how == std::string("alone") ? "ws://127.0.0.1:" + std::to_string(freePort()) : editor.url());
    page.browser.evaluate(std::string("bench.prepare('") + how + "')");
    idleFor(1000);
    Numbers seconds;
    for ([[maybe_unused]] const auto iteration : state) {
        state.SetIterationTime(seconds.emplace_back(page.number("bench.secondsPerFrame()")));
        idleFor(50);
    }
    reportSpread(state, seconds);
}

double ownMebibytes() {
    QFile status("/proc/self/status");
    status.open(QIODevice::ReadOnly);
    return QRegularExpression("VmRSS:\\s*(\\d+)").match(status.readAll()).captured(1).toDouble() / 1024;
}

Child::Launch floodOf(const std::string& url, int seconds) {
    return {{"node", sourceFile("web/bench/flood.js"), url, std::to_string(seconds)}};
}

/// 200 channels at 1 kHz into the real window. Target: none lost in ten minutes, and memory bounded.
void tenMinuteFlood(benchmark::State& state) {
    const int seconds =
        qEnvironmentVariableIsSet("SHAKEDOWN_SOAK") ? qEnvironmentVariableIntValue("SHAKEDOWN_SOAK") : 600;
    Editor editor;
    const Child game(floodOf(editor.url(), seconds));
    for ([[maybe_unused]] const auto iteration : state) {
        const std::clock_t before = std::clock();
        double early = 0;
        double most = 0;
        double longestWait = 0;
        while (!editor.status().ending) {
            const Stopwatch watch;
            idleFor(20);
            longestWait = editor.status().time < 2 ? 0 : std::max(longestWait, watch.seconds() - 0.02);
            most = std::max(most, ownMebibytes());
            early = editor.status().time < seconds / 10.0 ? most : early;
        }
        state.counters["frames_lost"] = 1000.0 * seconds - static_cast<double>(editor.status().frames);
        state.counters["MiB_at_a_tenth"] = early;
        state.counters["MiB_most"] = most;
        state.counters["longest_wait_ms"] = longestWait * 1000;
        state.counters["percent_of_core"] =
            100.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / seconds;
    }
}

/// Its peer: ten seconds of the same, kept as text in memory.
void floodKeptAsText(benchmark::State& state) {
    QTcpServer server;
    server.listen(QHostAddress::LocalHost);
    const Child game(floodOf("ws://127.0.0.1:" + std::to_string(server.serverPort()), 10));
    server.waitForNewConnection(-1);
    QTcpSocket* socket = server.nextPendingConnection();
    for ([[maybe_unused]] const auto iteration : state) {
        while (socket->state() == QAbstractSocket::ConnectedState)
            socket->waitForReadyRead();
        state.counters["MiB_a_minute"] = 6 * static_cast<double>(socket->bytesAvailable()) / limits::mebibyte;
    }
}

std::string aMinuteOfTheExample(Scratch& scratch) {
    std::string scene = copyWeb(scratch) + "/example/soapbox.yaml";
    overwrite(scene, replaced(contentOf(scene), "seconds: 240", "seconds: 60"));
    return scene;
}

/// Each with another value of a private constant, and taking turns with the peer, a bare Node loop that collects the
/// same channels. Target: 2× that.
void resimulateExample(benchmark::State& state) {
    Scratch scratch;
    const Opening opening = openFile(aMinuteOfTheExample(scratch));
    Child bare({{"node", sourceFile("web/bench/bare_loop.js")}});
    Loader loader;
    Numbers ours;
    Numbers theirs;
    for ([[maybe_unused]] const auto iteration : state) {
        const Setup setup = loader.load(opening, {.assignments = {"PLANNED_LOCK=0.8" + std::to_string(ours.size())}});
        const Stopwatch watch;
        benchmark::DoNotOptimize(simulate(setup, false));
        state.SetIterationTime(ours.emplace_back(watch.seconds()));
        bare.send("60");
        theirs.push_back(std::stod(std::string(bare.receive(60).value())));
    }
    reportSpread(state, theirs);
    state.counters["peer_ms"] = state.counters["median_ms"];
    reportSpread(state, ours);
}

/// Target: 200 ms.
void sliderToExamplesPlots(benchmark::State& state) {
    Scratch scratch;
    MainWindow window;
    showPaused(window, aMinuteOfTheExample(scratch));
    timeSliderToPlots(state, window, "PLANNED_LOCK", {0.1, 2.1});
}

BENCHMARK(sliderToGame)->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(100);
BENCHMARK(socketToPage)->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(100);
BENCHMARK_CAPTURE(clientFrame, linked, "linked")->Unit(benchmark::kMicrosecond)->UseManualTime()->Iterations(40);
BENCHMARK_CAPTURE(clientFrame, alone, "alone")->Unit(benchmark::kMicrosecond)->UseManualTime()->Iterations(40);
BENCHMARK_CAPTURE(clientFrame, peer, "bare")->Unit(benchmark::kMicrosecond)->UseManualTime()->Iterations(40);
BENCHMARK(tenMinuteFlood)->Unit(benchmark::kSecond)->UseRealTime()->Iterations(1);
BENCHMARK(floodKeptAsText)->Unit(benchmark::kSecond)->UseRealTime()->Iterations(1);
BENCHMARK(resimulateExample)->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(60);
BENCHMARK(sliderToExamplesPlots)->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(60);

} // namespace
} // namespace shakedown::testing
