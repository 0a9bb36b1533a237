#include "runner/sources/browser/page_simulation.h"

#include "core/base/text.h"
#include "runner/protocol/message.h"
#include "runner/protocol/orders.h"
#include "runner/sources/browser/page_inputs.h"

namespace shakedown::game {
namespace {

constexpr double leastReplayed = 0.5; // s. A shorter run shows nothing of the display rate.

/// Names the browser features that the page used and that our clock does not control, if two runs have differed.
void explainNondeterminism(Run& run) {
    const auto finding = std::ranges::find(run.findings, "nondeterministic", &Finding::kind);
    if (finding == run.findings.end())
        return;
    Texts causes;
    for (const Records& table : run.records)
        if (table.name == "uncontrolled")
            std::ranges::transform(table.rows, std::back_inserter(causes),
                                   [](const auto& row) { return valueText(row.at(1)); });
    finding->remedy = causes.empty()
                          ? "Look for a library that loads code on demand, or for a timer of the audio system."
                          : "The likely cause is " + joined(causes, ", or ") +
                                ", which Shakedown does not control. Keep it out of the game's physics.";
}

Diagnostic ownDriveNotice(const Run& run, const std::string& file) {
    Texts keys;
    for (const InputTrack& track : run.drive.value_or(Drive()).tracks)
        if (track.name != "start" && track.name != "Enter" && track.name != "mouse.y")
            keys.push_back(track.name);
    return {{file},
            "there is no probe or recorded drive, so Shakedown clicked to start, waited, and " +
                (keys.empty() ? "found no key that the game answers to (P, R and M are not tried)"
                              : "tried " + joined(keys, ", ")),
            "record a drive with F5 in the editor, or give a `probe`"};
}

} // namespace

std::string PageSimulation::driveGuide() const {
    return "Play the game in its browser window, and close that when you are done. Sliders work meanwhile. Here,";
}

Message PageSimulation::literalsOf(const Tuning& tuning) const {
    Message literals = Message::object();
    for (const Literal& literal : m_plan.literals)
        if (const Setting* setting = tuning.find(literal.key))
            literals[literal.file][literal.path] = messageOf(setting->value);
    return literals;
}

Message PageSimulation::restartOrderFor(const RunRequest& request, const Tuning& tuning, InputFeed* feed,
                                        std::size_t steps) const {
    Message order = m_plan.options;
    order.update({{"type", "restart"},
                  {"site", m_browsers->site},
                  {"seed", request.seed},
                  {"rate", request.rate},
                  {"steps", steps},
                  {"literals", literalsOf(tuning)},
                  {"values", Message::object()},
                  {"changes", inputChanges(m_plan.inputs, feed, steps)}});
    if (feed)
        order.erase("ownDrive");
    for (const std::string& key : m_plan.clientKeys)
        order["values"][key] = messageOf(request.tuning.at(key).value);
    for (const Script::Given& click : request.script.actions)
        order["changes"].push_back({click.first, m_plan.clicks.at(click.index), 1});
    return order;
}

void PageSimulation::drive(const RunRequest& request, Sink& sink, const std::stop_token& stop) const {
    std::optional<RunBuilder> builder;
    const auto problem = attempt([&] {
        Message site = m_browsers->site;
        site["isSeen"] = true;
        Host host = m_browsers->newHost();
        Host::Worker worker = host.worker();
        // The game starts again, and replays the drive so far as fast as it can.
        const auto restart = [&](const Tuning& tuning, InputFeed& soFar, std::size_t steps) {
            Message order = restartOrderFor(request, tuning, &soFar, steps);
            order["site"] = site;
            worker.send(lineOf(order));
            builder.emplace(RunBuilder::Options{host.location().file, static_cast<double>(request.rate)});
        };
        restart(request.tuning, *request.inputs, request.inputs->firstLiveFrame());
        for (std::shared_ptr<const Tuning> sent; !builder->isFinished() && builder->frames().size() < request.steps;) {
            worker.send(stepOrder(0, request.rate));
            if (!awaitSteps(worker, *builder, builder->done() + 1, stop))
                return;
            sink.adopt(pageRunOf(*builder));
            const Drive soFar = builder->drive();
            const std::shared_ptr<const Tuning> wanted = request.inputs->poll(soFar);
            if (!wanted)
                return;
            if (std::exchange(sent, wanted) == wanted || builder->isFinished())
                continue;
            worker.send(lineOf({{"type", "retune"}, {"literals", literalsOf(*wanted)}}));
            RecordedInputs recorded(m_plan.inputs, soFar, request.rate);
            if (!parseMessage(*worker.receive()).value("isApplied", false))
                restart(*wanted, recorded, std::llround(builder->frames().time() * request.rate));
        }
    });
    if (builder && problem) // The drive up to an exception is what reproduces it.
        request.inputs->poll(builder->drive());
    if (problem)
        sink.refuse(*problem);
}

void PageSimulation::run(const RunRequest& request, Sink& sink, const std::stop_token& stop) const {
    if (request.inputs && request.inputs->isLive())
        return drive(request, sink, stop);
    const Message order = restartOrderFor(request, request.tuning, request.inputs, request.steps);
    Run run = m_browsers->run(m_browsers->unseen, order, stop, &sink);
    run.recipe = lineOf(order);
    run.awaitsReplays = !run.refusal && run.end() >= leastReplayed;
    m_browsers->repeatCheck.apply(
        run, [&] { return m_browsers->run(m_browsers->unseen, order, stop, nullptr); }, stop);
    explainNondeterminism(run);
    if (const std::string player = movingThingsOf(run).second; !player.empty() && !m_plan.options.contains("player"))
        run.notices.push_back(
            {{m_browsers->program.location.file},
             "the player seems to be " + inQuotes(player) + ", which is the first to answer the controls",
             "`player` in a scene names another"});
    if (order.contains("ownDrive"))
        run.notices.insert(run.notices.begin(), ownDriveNotice(run, m_browsers->program.location.file));
    sink.adopt(std::move(run));
}

} // namespace shakedown::game
