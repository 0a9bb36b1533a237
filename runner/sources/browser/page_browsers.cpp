#include "runner/sources/browser/page_browsers.h"

#include "core/base/stopwatch.h"
#include "core/platform/installation.h"
#include "core/platform/temporary_folder.h"
#include "runner/protocol/message.h"
#include "runner/protocol/stepping.h"
#include "runner/sources/browser/page_player.h"

namespace shakedown::game {
namespace {

/// The page host times the page by itself, and can name the line that hangs, so we do not time the host.
Program pageHostAt(const SourceLocation& location) {
    return {.command = nodeCommand("page", location, "running a page"),
            .location = location,
            .patience = limits::mostGamePatience,
            .folder = "."};
}

} // namespace

bool awaitSteps(Host::Worker& worker, RunBuilder& builder, std::size_t count, const std::stop_token& stop) {
    while (builder.done() < count && !builder.error())
        if (!worker.feed(builder, stop))
            return false;
    if (builder.error())
        refuseThrown(*builder.error());
    return true;
}

/// The host puts the watched channels first, and then the player's, so those are the read-outs.
Run pageRunOf(const RunBuilder& builder) {
    constexpr std::size_t mostReadouts = 4;
    Run run = builder.snapshot();
    for (Table& table : run.tables) {
        for (Channel& channel : table.channels) {
            channel.info.mayRest = true; // Nothing says that these must keep moving.
            if (const auto extent = channel.values.extent();
                extent.low < extent.high && run.readouts.size() < mostReadouts)
                run.readouts.push_back(channel.info.name);
        }
    }
    return run;
}

std::pair<Texts, std::string> movingThingsOf(const Run& run) {
    std::pair<Texts, std::string> things;
    const auto table = std::ranges::find(run.records, "moving_things", &Records::name);
    if (table == run.records.end() || table->fields.size() < 3)
        return things;
    for (const std::vector<Value>& row : table->rows) { // The fields are time, name and role.
        things.first.push_back(valueText(row[1]));
        things.second = valueText(row[2]) == "player" ? valueText(row[1]) : things.second;
    }
    return things;
}

PageBrowsers::PageBrowsers(nlohmann::json served, const SourceLocation& location)
    : program(pageHostAt(location)), site(std::move(served)), unseen(newHost()), aside(newHost()) {
    site["temporary"] = folder->path();
}

Run PageBrowsers::run(Host& host, const Message& order, const std::stop_token& stop, Sink* shownTo) const {
    const Message& pace = order.contains("variant") ? order["variant"] : order;
    const int rate = pace["rate"];
    RunBuilder builder({program.location.file, static_cast<double>(rate)});
    const auto problem = attempt([&] {
        Host::Worker worker = host.worker();
        worker.send(lineOf(order));
        Stopwatch sinceShown;
        // The runtime pauses every 64 frames anyway, so a stride that is a multiple of that changes nothing in the run.
        std::size_t stride = 256;
        Stopwatch strideTime;
        // Once frames come, a stop waits for the stride to end, so that the browser can be used again.
        const auto catchUp = [&](std::size_t ordered) {
            const bool hasAnswered = awaitSteps(worker, builder, ordered, ordered == 1 ? stop : std::stop_token());
            if (std::exchange(strideTime, {}).seconds() < 0.1 || ordered == 1)
                stride *= ordered == 1 ? 2 : 4;
            if (shownTo && sinceShown.seconds() > 0.3) {
                shownTo->adopt(pageRunOf(builder));
                shownTo->showSoFar();
                sinceShown = {};
            }
            return hasAnswered;
        };
        const Stepping stepping{.steps = pace["steps"],
                                .rate = rate,
                                .send = [&](const std::string& line) { worker.send(line); },
                                .ordersBefore =
                                    [&](std::size_t /*frame*/) {
                                        const bool isOver = builder.isFinished() || stop.stop_requested();
                                        return isOver ? std::nullopt : std::optional(Texts());
                                    },
                                .strideAt = [&](std::size_t /*frame*/) { return stride; },
                                .catchUp = catchUp};
        if (stepping.run())
            worker.settle();
    });
    Run run = pageRunOf(builder);
    run.refusal = problem;
    if (Drive own = builder.drive(); !own.tracks.empty()) {
        run.drive = std::move(own);
        run.seed = order["seed"];
    }
    markPlayer(movingThingsOf(run).second, run);
    return run;
}

} // namespace shakedown::game
