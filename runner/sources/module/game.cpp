#include "runner/sources/module/game.h"

#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "runner/protocol/cues.h"
#include "runner/protocol/message.h"
#include "runner/protocol/stepping.h"

namespace shakedown::game {
namespace {

struct Difference {
    std::size_t row = 0;
    const Channel* first = nullptr;
    double second = missing;
};

/// The earliest row, and in it the first channel, at which two tables differ.
std::optional<Difference> firstDifferenceOf(const Table& first, const Table& second) {
    std::optional<Difference> difference;
    for (const Channel& channel : first.channels) {
        const Channel* other = second.find(channel.info.name);
        for (std::size_t row = 0; row < (difference ? difference->row : first.axis.size()); ++row) {
            const double value = other && row < other->values.size() ? other->values[row] : missing;
            if (!channel.info.isMeasurement && !sameValue(Value(value), Value(channel.values[row])))
                difference = {row, &channel, value};
        }
    }
    return difference;
}

std::vector<Finding> nondeterminismOf(const Run& first, const Run& second) {
    if (first.hash == second.hash)
        return {};
    Finding finding{
        "nondeterministic", Severity::Warning, "Two runs with the same constants, seed and inputs differ in length",
        "The game is not deterministic, so a change in a curve may be chance, and no run can be repeated.",
        "Look for state that outlives a run, `crypto`, the real clock, or the order in which loads finish."};
    const bool inTime = first.hasFrames() && second.hasFrames();
    const auto say = [&](const Difference& difference, const std::string& where) {
        finding.message = "Two runs with the same constants, seed and inputs first differ at " + where + ", in " +
                          inQuotes(difference.first->info.name) + ": " +
                          exactText(difference.first->values[difference.row]) + " against " +
                          exactText(difference.second);
    };
    if (const auto difference = inTime ? firstDifferenceOf(first.tables[0], second.tables[0]) : std::nullopt) {
        const Axis& clock = first.tables[0].axis;
        say(*difference, "frame " + std::to_string(clock.ticks[difference->row]) + " (" +
                             roundedText(clock.at(difference->row), 6) + " s)");
        finding.time = clock.at(difference->row);
        finding.channels = Texts{difference->first->info.name};
    }
    for (std::size_t i = 0; i < std::min(first.profiles.size(), second.profiles.size()) && !finding.time; ++i)
        if (const auto difference = firstDifferenceOf(first.profiles[i].table, second.profiles[i].table))
            say(*difference, roundedText(first.profiles[i].table.axis.at(difference->row), 6) + " m along " +
                                 inQuotes(first.profiles[i].name));
    return {finding};
}

} // namespace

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
    const std::scoped_lock lock(m_mutex);
    const bool canRepeat = !run.refusal && !stop.stop_requested() && !(request.inputs && request.inputs->isLive());
    if (!m_nondeterminism && canRepeat)
        if (const Run again = runOnce(request, world, false, stop, {}); !stop.stop_requested())
            m_nondeterminism = nondeterminismOf(run, again);
    if (m_nondeterminism)
        std::ranges::copy(*m_nondeterminism, std::back_inserter(run.findings));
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
