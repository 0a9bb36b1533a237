#include "runner/sources/module/game.h"

#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "runner/protocol/cues.h"
#include "runner/protocol/message.h"
#include "runner/protocol/stepping.h"

namespace shakedown::game {

Values Game::valuesOf(const Tuning& tuning) const {
    Values values;
    for (const auto& [name, key] : m_keys.given)
        values[name] = tuning.at(key).value;
    return values;
}

std::string Game::openingOrders(const RunRequest& request, const World& world, bool draws, bool mayReuse) const {
    Message restart{{"type", "restart"}, {"seed", request.seed},          {"draws", draws},
                    {"reuse", mayReuse}, {"literals", Message::object()}, {"world", Message::parse(world.json)}};
    for (const Literal& literal : m_keys.literals)
        restart["literals"][literal.file][literal.path] = messageOf(request.tuning.at(literal.key).value);
    return setOrder(valuesOf(request.tuning)) + "\n" + lineOf(restart);
}

void Game::stepThrough(const RunRequest& request, Host::Worker& worker, RunBuilder& builder,
                       const std::stop_token& stop, const std::function<void(Run)>& show) const {
    const bool isDriven = request.inputs && request.inputs->isLive();
    Cues cues(m_host->manifest(), std::bind_front(&Game::valuesOf, this));
    Stopwatch sinceShown;
    const auto catchUp = [&](std::size_t ordered) {
        while (builder.done() < ordered && !builder.error() && worker.feed(builder, stop))
            if (show && sinceShown.seconds() > 0.1 && builder.frames().size() > 0) {
                show(builder.snapshot());
                sinceShown = {};
            }
        const bool hasAnswered = builder.done() == ordered && !builder.error();
        if (hasAnswered && isDriven && show)
            show(builder.snapshot());
        return hasAnswered;
    };
    const Stepping stepping{.steps = request.steps,
                            .rate = request.rate,
                            .send = [&](const std::string& order) { worker.send(order); },
                            .ordersBefore =
                                [&](std::size_t frame) {
                                    return builder.isFinished() ? std::nullopt
                                                                : cues.before(frame, request.script, request.inputs);
                                },
                            .strideAt = [&](std::size_t /*frame*/) { return isDriven ? 1 : request.steps; },
                            .catchUp = catchUp};
    if (stepping.run())
        worker.settle();
}

Run Game::runOnce(const RunRequest& request, const World& world, bool draws, const std::stop_token& stop,
                  const std::function<void(Run)>& show) const {
    RunBuilder builder({m_host->name(), static_cast<double>(request.rate), m_host->manifest(), world.gauge});
    const auto problem = attempt([&] {
        Host::Worker worker = m_host->worker();
        worker.send(openingOrders(request, world, draws, false));
        stepThrough(request, worker, builder, stop, show);
        if (builder.error())
            refuseThrown(*builder.error());
        if (builder.badMessages() > 0)
            throw InputError(m_host->location(), "the game sent data that cannot be used: " + builder.firstBadCause());
    });
    Run run = builder.snapshot();
    run.refusal = problem;
    return run;
}

Run Game::run(const RunRequest& request, const World& world, bool draws, const std::stop_token& stop,
              const std::function<void(Run)>& show) const {
    Run run = runOnce(request, world, draws, stop, show);
    const std::function<Run()> again = [&] { return runOnce(request, world, false, stop, {}); };
    m_repeatCheck.apply(run, request.inputs && request.inputs->isLive() ? nullptr : again, stop);
    return run;
}

bool GameSimulation::isFixedAtStart(const std::string& key) const {
    return std::ranges::none_of(m_game->keys().given, [&](const auto& entry) { return entry.second == key; });
}

void GameSimulation::run(const RunRequest& request, Sink& sink, const std::stop_token& stop) const {
    Stopwatch sinceShown;
    const bool isDriven = request.inputs && request.inputs->isLive();
    const auto show = [&](Run soFar) {
        sink.adopt(std::move(soFar));
        if (!isDriven || sinceShown.seconds() >= 1) {
            sink.showSoFar();
            sinceShown = {};
        }
    };
    sink.adopt(m_game->run(request, {}, sink.wantsDrawings(), stop, show));
}

} // namespace shakedown::game
