#include "runner/sources/browser/page_simulation.h"

#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/platform/installation.h"
#include "core/platform/temporary_folder.h"
#include "runner/protocol/message.h"
#include "runner/protocol/stepping.h"
#include "runner/sources/browser/page_inputs.h"

namespace shakedown::game {
namespace {

/// The page host times the page by itself, and can name the line that hangs, so we do not time the host.
Program pageHostAt(const SourceLocation& location) {
    return {.command = nodeCommand("page", location, "running a page"),
            .location = location,
            .patience = limits::mostGamePatience,
            .folder = "."};
}

/// A host whose browsers keep their profiles in a folder that goes with it. That folder is added to `site`.
Host hostFor(const Program& program, Message& site) {
    const auto folder = std::make_shared<const TemporaryFolder>();
    site["temporary"] = folder->path();
    return {program, "", folder};
}

/// Reads until the host has answered `count` step orders. False if it was stopped. Throws the page's error.
bool awaitSteps(Host::Worker& worker, RunBuilder& builder, std::size_t count, const std::stop_token& stop) {
    while (builder.done() < count && !builder.error())
        if (!worker.feed(builder, stop))
            return false;
    if (builder.error())
        refuseThrown(*builder.error());
    return true;
}

/// The run so far. The host puts the watched channels first, and then the player's, so those are the read-outs.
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

} // namespace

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
    : program(pageHostAt(location)), site(std::move(served)), unseen(hostFor(program, site)) {}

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
    for (const std::string& key : m_plan.clientKeys)
        order["values"][key] = messageOf(request.tuning.at(key).value);
    for (const Script::Given& click : request.script.actions)
        order["changes"].push_back({click.first, m_plan.clicks.at(click.index), 1});
    return order;
}

Run PageSimulation::runUnseen(const RunRequest& request, const std::stop_token& stop, Sink* shownTo) const {
    RunBuilder builder({m_browsers->program.location.file, static_cast<double>(request.rate)});
    const auto problem = attempt([&] {
        Host::Worker worker = m_browsers->unseen.worker();
        worker.send(lineOf(restartOrderFor(request, request.tuning, request.inputs, request.steps)));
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
        const Stepping stepping{.steps = request.steps,
                                .rate = request.rate,
                                .send = [&](const std::string& order) { worker.send(order); },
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
    return run;
}

void PageSimulation::drive(const RunRequest& request, Sink& sink, const std::stop_token& stop) const {
    std::optional<RunBuilder> builder;
    const auto problem = attempt([&] {
        Message site = m_browsers->site;
        site["isSeen"] = true;
        Host host = hostFor(m_browsers->program, site);
        Host::Worker worker = host.worker();
        // The game starts again, and replays the drive so far as fast as it can.
        const auto restart = [&](const Tuning& tuning, const Drive& soFar) {
            RecordedInputs recorded(m_plan.inputs, soFar, request.rate);
            const auto steps =
                static_cast<std::size_t>(builder ? std::llround(builder->frames().time() * request.rate) : 0);
            Message order = restartOrderFor(request, tuning, &recorded, steps);
            order["site"] = site;
            worker.send(lineOf(order));
            builder.emplace(RunBuilder::Options{host.location().file, static_cast<double>(request.rate)});
        };
        restart(request.tuning, {});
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
            if (!parseMessage(*worker.receive()).value("isApplied", false))
                restart(*wanted, soFar);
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
    Run run = runUnseen(request, stop, &sink);
    m_browsers->repeatCheck.apply(
        run, [&] { return runUnseen(request, stop, nullptr); }, stop);
    explainNondeterminism(run);
    if (const std::string player = movingThingsOf(run).second; !player.empty() && !m_plan.options.contains("player"))
        run.notices.push_back(
            {{m_browsers->program.location.file},
             "the player seems to be " + inQuotes(player) + ", which is the first to answer the controls",
             "`player` in a scene names another"});
    sink.adopt(std::move(run));
}

} // namespace shakedown::game
