#include "runner/explore/search.h"
#include <ranges>

namespace shakedown::explore {
namespace {

constexpr double restSeconds = 3.5;    // Long enough for the rules that watch a body at rest, or in a long fall.
constexpr double tooLateSeconds = 0.3; // From this long before the player is lost, every play would end the same way.
constexpr std::size_t mostExamples = 12;
constexpr std::size_t mostAlike = 200;
constexpr std::ptrdiff_t mostCausesOfAKind = 4;
constexpr std::size_t randomTries = 14; // To get out of a trap.
constexpr int mostFallsExamined = 8;

float distanceBetween(const Finding& a, const Finding& b) {
    return a.spot && b.spot ? glm::distance(a.spot->at, b.spot->at) : 0;
}

bool comesNear(const PlayerPath& path, glm::vec3 goal, float radius) {
    return std::ranges::any_of(path.places,
                               [&](const glm::vec3& at) { return glm::length(path.levelPart(at - goal)) < radius; });
}

/// The play, without what comes long after the fault.
Play cutAfter(const Finding& fault, Play play) {
    if (play.drive && !play.escape && fault.time && fault.kind != "fell_out" && fault.kind != "frame_rate") {
        play.seconds = std::min(play.seconds, nextTick(*fault.time + (fault.kind == "tunnelling" ? 1 : restSeconds)));
        play.drive = driveUntil(*play.drive, play.seconds);
    }
    return play;
}

} // namespace

Search::Search(Playground& playground, Values values, std::uint64_t stream)
    : m_playground(playground), m_values(std::move(values)), m_random(playground.setup().scene.seed, stream),
      m_archive(playground.blankMap().size) {}

void Search::follow(const std::vector<Play>& plays, const TrialOptions& options) {
    const std::vector<Trial> trials = runAndKeep(plays, options);
    for (std::size_t i = 0; i < plays.size(); ++i)
        note(plays[i], trials[i]);
}

void Search::begin() {
    const Trial& own = m_playground.ownTrial();
    note({m_playground.opening().drive, m_playground.idleTrial().seconds}, m_playground.idleTrial());
    // A page that has played by itself has been replayed at other rates already.
    const bool hasOwnDrive = own.run && own.run->drive;
    follow(m_playground.starts(), {.replays = !hasOwnDrive});
    if (const Finding* fault = hasOwnDrive ? own.find("frame_rate") : nullptr)
        add(*fault, {driveUntil(*own.run->drive, own.seconds), own.seconds});
    note({}, own);
    follow(m_playground.longRuns());
}

void Search::advance(std::size_t most, const std::function<bool()>& mayStart) {
    // Small batches build on each other's finds sooner, and large ones keep more cores busy.
    std::vector<std::size_t> manners(std::min(std::clamp<std::size_t>(m_plays / 16, 4, 128), most));
    std::ranges::generate(manners, [&] { return m_manners.choose(m_random); });
    std::vector<Play> plays;
    for (const std::size_t manner : manners)
        plays.push_back(nextPlay(manner));
    const std::vector<Trial> trials = m_playground.run(attemptsAt(plays, {}), mayStart);
    for (std::size_t i = 0; i < plays.size(); ++i) {
        m_manners.reward(manners[i], keep(plays[i], trials[i]), trials[i].seconds);
        m_plays += trials[i].seconds > 0 || !trials[i].faults.empty() || !mayStart ? 1 : 0;
        note(plays[i], trials[i]);
    }
    if (!m_playground.idleTrial().path.isPlace || (mayStart && !mayStart()))
        return;
    if (const auto suspect = m_archive.takeSuspect())
        examineTrap(*suspect);
}

void Search::aimAt(const Finding& fault) {
    static const Texts kinds{"tunnelling", "snag", "fell_out", "stuck"};
    if (fault.spot && fault.body == m_playground.idleTrial().path.name && std::ranges::count(kinds, fault.kind) > 0)
        m_goals.emplace_back(fault.spot->at, 0);
}

std::size_t Search::approaches() const {
    return m_goals.empty() ? SIZE_MAX : std::ranges::min(m_goals | std::views::values);
}

Play Search::nextPlay(std::size_t manner) {
    const Controls& controls = m_playground.controls();
    const double longest = m_playground.longestPlay();
    const Play& opening = m_playground.opening();
    std::optional<Archive::Place> place;
    if (!m_goals.empty() && m_random.next() < 0.5) {
        place = m_archive.chooseNear(m_random,
                                     std::ranges::min(m_goals, {}, [](const auto& it) { return it.second; }).first);
        if (place) // Some faults need a run-up.
            place->time = std::min(place->time - m_random.between(0, 2), longest - 1);
    } else if (std::ranges::count(controls, Control::Role::Jump, &Control::role) > 0 && m_random.next() < 0.35) {
        // The way out of a level is usually over a wall. Go back a little, so as to take the jump another way.
        place = m_archive.chooseHigh(m_random, longest - 1);
        if (place)
            place->time -= m_random.between(0, 1);
    } else if (m_random.next() > 0.05) {
        place = m_archive.choose(m_random, longest - 1);
    }
    const bool returns = place && place->time > opening.seconds;
    Drive way = returns ? place->route->drive : *opening.drive;
    double from = returns ? nextTick(place->time) : opening.seconds;
    // A way that is found at random is full of detours. Without them it may end elsewhere, which is no loss.
    if (returns && m_random.next() < 0.7) {
        const auto leeway = static_cast<float>(m_random.between(0.05, 0.8)) * m_playground.blankMap().size;
        const std::vector<Range> loops = place->route->path.loopsIn({opening.seconds, from}, leeway);
        for (const Range& loop : std::views::reverse(loops)) {
            way = withoutSpan(way, loop.low, loop.high);
            from = snapped(from - loop.width(), tick);
        }
    }
    // The way back costs time, so the longer it is, the longer the play stays. It also pays to stay while a large
    // level is still opening up. The figures are fitted to the levels in `web/games`.
    const double stretch = m_archive.places().size() > 200 && m_manners.placesASecond() > 0.25 ? 2.5 : 1;
    const double until = std::min(nextTick(from + stretch * std::min(12 + from, 60.0)), longest);
    const Drive drive = withRandomPlay(way, from, until, controls, manner, m_random);
    const bool rests = m_random.next() < 0.1 && until - from > 2 * restSeconds;
    return {rests ? releasedAt(drive, until - restSeconds, controls) : drive, until};
}

std::vector<Attempt> Search::attemptsAt(const std::vector<Play>& plays, const TrialOptions& options) const {
    std::vector<Attempt> attempts;
    std::ranges::transform(plays, std::back_inserter(attempts), [&](const Play& play) {
        return Attempt{play, m_values, options};
    });
    return attempts;
}

std::size_t Search::keep(const Play& play, const Trial& trial) {
    for (auto& [goal, count] : m_goals)
        count += comesNear(trial.path, goal, 6 * m_playground.blankMap().size) ? 1 : 0;
    const std::size_t before = m_archive.places().size();
    if (play.drive && !trial.path.empty())
        m_archive.add(trial.path, *play.drive,
                      std::min(trial.lossTime() - tooLateSeconds, trial.path.startOfLastFall()),
                      trial.seconds > play.seconds - tick && std::isinf(trial.lossTime()));
    return m_archive.places().size() - before;
}

std::vector<Trial> Search::runAndKeep(const std::vector<Play>& plays, const TrialOptions& options) {
    std::vector<Trial> trials = m_playground.run(attemptsAt(plays, options));
    for (std::size_t i = 0; i < plays.size(); ++i)
        keep(plays[i], trials[i]);
    return trials;
}

void Search::note(const Play& play, const Trial& trial) {
    const auto isKnown = [&](const Finding& fault) {
        return std::ranges::any_of(m_found, [&](const Discovery& it) { return causeOf(it.finding) == causeOf(fault); });
    };
    const Finding* fall = play.drive && !play.escape ? trial.find("fell_out") : nullptr;
    for (const Finding& fault : trial.faults)
        if (&fault != fall || (fault.fails() && isKnown(fault)))
            add(fault, play);
    // With no world there is no rule for a fall, and only its length makes it suspect.
    const bool fallsLong =
        !fall && trial.bodies == 0 && play.drive && !trial.path.empty() && trial.seconds > play.seconds - tick &&
        trial.path.startOfLastFall() < trial.seconds - restSeconds && !trial.find("fell_out") &&
        std::ranges::none_of(m_found, [](const Discovery& it) { return it.finding.kind == "fell_out"; });
    if (((fall && !isKnown(*fall)) || fallsLong) &&
        m_fallsExamined++ < mostFallsExamined + static_cast<int>(m_plays / 50))
        examineFall(play, trial);
}

void Search::add(const Finding& fault, const Play& play) {
    const float size = m_playground.blankMap().size;
    const auto known = std::ranges::find_if(m_found, [&](const Discovery& it) {
        return causeOf(it.finding) == causeOf(fault) && it.finding.fails() >= fault.fails() &&
               (fault.kind != "stuck" || distanceBetween(it.finding, fault) < Archive::farSizes * size);
    });
    if (known == m_found.end()) {
        if (std::ranges::count(m_found, kindOf(fault), [](const Discovery& it) { return kindOf(it.finding); }) <
            mostCausesOfAKind)
            m_found.push_back({fault, cutAfter(fault, play)});
        return;
    }
    const auto isNear = [&](const Spot& spot) { return glm::distance(spot.at, fault.spot->at) < 5 * size; };
    if (fault.spot && distanceBetween(known->finding, fault) >= 5 * size && known->alike.size() < mostAlike &&
        std::ranges::none_of(known->alike, isNear))
        known->alike.push_back({fault.spot->at, fault.spot->size, fault.spot->inFile});
    std::vector<Play>& examples = known->examples;
    if (Play example = cutAfter(fault, play);
        fault.fails() && example != known->play && std::ranges::count(examples, example) == 0) {
        examples.insert(std::ranges::upper_bound(examples, example.seconds, {}, &Play::seconds), std::move(example));
        examples.resize(std::min(examples.size(), mostExamples));
    }
}

std::vector<Play> Search::escapesFrom(const Drive& drive, double time, std::size_t random) {
    const Controls& controls = m_playground.controls();
    const auto [planned, end] = withEscape(drive, time, controls);
    std::vector<Play> plays{{planned, end}};
    while (plays.size() <= random)
        plays.push_back(
            {withRandomPlay(drive, time, time + 15, controls, plays.size() % Manners::count, m_random), time + 15});
    plays.push_back({releasedAt(drive, time, controls), end});
    return plays;
}

/// A fall is a fault only if no input brings the player back up, and the game does not either.
void Search::examineFall(const Play& play, const Trial& trial) {
    const float size = m_playground.blankMap().size;
    const Finding* seen = trial.find("fell_out");
    const double time =
        nextTick(std::min(trial.seconds, (seen ? *seen->time : trial.path.startOfLastFall()) + restSeconds));
    std::vector<Play> plays = escapesFrom(*play.drive, time, 2);
    plays.front().escape = seen ? std::nullopt : std::optional(Escape{time, 2.0 * size});
    const std::vector<Trial> trials = runAndKeep(plays);
    const auto comesBack = [&](const Trial& it) {
        return !it.find("fell_out") && !it.path.empty() && it.path.places.back().y > it.path.at(time).y + size;
    };
    if (std::ranges::any_of(trials, comesBack))
        return;
    if (seen && seen->fails())
        add(*seen, play);
    else if (const Finding* fault = trials.front().find("fell_out"); fault && fault->fails())
        add(*fault, plays.front());
}

bool Search::canTravel() {
    if (!m_canTravel) {
        const Play& opening = m_playground.opening();
        const auto getsAway = [&](const Trial& trial) {
            return !trial.path.empty() &&
                   trial.path.reachFrom(opening.seconds) >= Archive::farSizes * m_playground.blankMap().size;
        };
        m_canTravel =
            std::ranges::count_if(runAndKeep(escapesFrom(*opening.drive, opening.seconds, randomTries)), getsAway) > 1;
    }
    return *m_canTravel;
}

/// A place is a trap if the game still answers the controls there, and yet no input gets the player far.
void Search::examineTrap(const Archive::Place& place) {
    const float size = m_playground.blankMap().size;
    const double time = nextTick(place.time + 1);
    const std::vector<Play> plays =
        escapesFrom(releasedAt(place.route->drive, nextTick(place.time), m_playground.controls()), time, randomTries);
    float reach = 0;
    const auto staysNear = [&](const Trial& trial) {
        reach = std::max(reach, trial.path.empty() ? 0 : trial.path.reachFrom(time));
        return !trial.path.empty() && trial.path.times.back() > time + restSeconds && reach < Archive::farSizes * size;
    };
    if (!std::ranges::all_of(runAndKeep({plays[0], plays[1]}), staysNear)) // Most suspects are only corners.
        return;
    const std::vector<Trial> trials = runAndKeep({plays.begin() + 2, plays.end()});
    if (!std::ranges::all_of(trials, staysNear))
        return;
    if (!canTravel())
        return;
    const PlayerPath& left = trials.back().path;
    const glm::vec3 trap = left.at(time);
    const double distance = snapped(1.25 * reach + size, niceCeiling(size / 100));
    m_archive.markTrap(trap, static_cast<float>(distance));

    Play play = plays.front();
    play.escape = {time, distance};
    const Trial tried = m_playground.run({play, m_values});
    const Finding* stuck = tried.find("stuck");
    const PlayerPath& idle = m_playground.idleTrial().path;
    // A small arena is not a trap, and nor is the place at which a game leaves a player who does nothing.
    if (stuck && !tried.path.empty() && (tried.path.places != left.places || tried.path.pushes != left.pushes) &&
        std::ranges::none_of(idle.places, [&](const glm::vec3& at) { return glm::distance(at, trap) < distance; }))
        add(*stuck, play);
}

} // namespace shakedown::explore
