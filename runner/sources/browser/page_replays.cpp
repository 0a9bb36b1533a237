#include "runner/sources/browser/page_replays.h"

#include "analysis/faults/frame_rate.h"
#include "runner/protocol/message.h"
#include "runner/sources/browser/page_inputs.h"

#include <QByteArray>

#include <deque>

namespace shakedown::game {
namespace {

constexpr double longestReplay = 60; // s
constexpr int usualRate = physics::displayRates[1];

/// The times at which a key or a button goes down, each with its name.
std::multimap<double, std::string> pressesIn(const Run& run, const Message& order) {
    std::multimap<double, std::string> presses;
    for (const Message& change : order["changes"])
        if (change[2] > 0)
            presses.emplace(change[0].get<double>() / order["rate"].get<double>(), change[1]);
    for (const InputTrack& track : run.drive.value_or(Drive()).tracks)
        for (const InputTrack::Change& change : track.changes)
            if (change.value > 0)
                presses.emplace(change.time, track.name);
    for (const InputInfo& input : pageInputs({}))
        if (input.least != 0)
            std::erase_if(presses, [&](const auto& press) { return press.second == input.name; });
    return presses;
}

} // namespace

std::vector<Finding> replayAtOtherRates(const PageBrowsers& browsers, Host& host, const Run& run, const Job& job) {
    const double seconds = std::min(run.end(), longestReplay);
    Message order = Message::parse(run.recipe);
    physics::Replays replays{.stallTime = std::min(1.0, seconds / 2), .player = movingThingsOf(run).second};
    bool hasKey = false;
    for (const auto& [time, name] : pressesIn(run, order)) {
        replays.presses.push_back(time);
        if (name != "start" && name != "Enter" && !name.starts_with("click ") && !std::exchange(hasKey, true) &&
            time + 0.5 < seconds)
            replays.stallTime = time + 0.2;
    }
    std::deque<Run> made;
    const auto replay = [&](int rate, Message variant) -> const Run* {
        variant.update({{"rate", rate}, {"steps", std::llround(seconds * rate)}});
        order["variant"] = std::move(variant);
        return &made.emplace_back(job.cancelled() ? Run() : browsers.run(host, order, job.stop, nullptr));
    };
    for (std::size_t i = 0; const int rate : physics::displayRates)
        replays.atRates.at(i++) =
            order["rate"] == rate && seconds == run.end() ? &run : replay(rate, Message::object());
    replays.stalled = replay(usualRate, {{"stall", {replays.stallTime, physics::longFrameSeconds}}});
    const auto judge = [&]() -> std::vector<Finding> {
        if (job.cancelled())
            return {};
        if (const auto failed =
                std::ranges::find_if(made, [](const Run& each) { return each.refusal || !each.hasFrames(); });
            failed != made.end())
            return {{"frame_rate", Severity::Warning,
                     "A replay at another display rate, or with a long frame, did not finish",
                     failed->refusal ? failed->refusal->text() : "It made no frame.",
                     "Run it with `--display-rate 30`, and with 144."}};
        const auto finding = physics::frameRateFinding(replays);
        return finding ? std::vector{*finding} : std::vector<Finding>();
    };
    // Noise can only explain a difference away, so it is measured only once there is one.
    const double late = 1.0 / physics::displayRates.front();
    for (const Message& noise : {Message{{"pressDelay", late}, {"releaseDelay", late}, {"stretch", 1.005}},
                                 Message{{"releaseDelay", late}, {"stretch", 0.995}}})
        if (!judge().empty())
            replays.noise.push_back(replay(usualRate, noise));
    return judge();
}

void photographPage(Host& host, const Run& run, const std::vector<std::size_t>& rows, const Job& job,
                    const std::function<void(std::size_t row, std::string jpeg)>& take) {
    Message order = Message::parse(run.recipe);
    order["variant"] = {{"rate", order["rate"]}, {"steps", order["steps"]}, {"isPhotographed", true}};
    Host::Worker worker = host.worker();
    worker.send(lineOf(order));
    // A cancelled job ends between two pictures, so that the browser can be used again.
    for (auto row = rows.begin(); row != rows.end() && (row == rows.begin() || !job.cancelled()); ++row) {
        worker.send(lineOf({{"type", "photograph"}, {"frame", *row}}));
        const Message answer = parseMessage(*worker.receive());
        if (!answer.contains("jpeg"))
            refuseThrown(errorIn(answer, host.location().file));
        take(*row, QByteArray::fromBase64(QByteArray::fromStdString(answer["jpeg"].get<std::string>())).toStdString());
    }
    worker.settle();
}

} // namespace shakedown::game
