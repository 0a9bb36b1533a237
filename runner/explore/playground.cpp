#include "runner/explore/playground.h"

#include "analysis/explore/control_roles.h"
#include "analysis/explore/steps_text.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "runner/batch/batch_runner.h"
#include "runner/setup/probe_plan.h"

#include <numeric>

namespace shakedown::explore {
namespace {

using Role = Control::Role;

constexpr double openingSeconds = 1.3; // A page's own drive has got past the start screen by then.
constexpr double ownDriveSeconds = 12;
constexpr double settlingSeconds = 1;
constexpr double testSeconds = 0.8;

/// The length of a scene that has a drive is that drive's, and says nothing of how long the game can be played.
double longestPlayOf(const Setup& setup) {
    const bool isOpenEnded = setup.traits().hasOwnWindow || !setup.scene.drive.tracks.empty();
    return std::min(isOpenEnded ? limits::runFrames / setup.scene.rate : setup.scene.seconds, limits::driveSeconds);
}

/// The inputs and the clicks of the scene's probe, leaving out the steps that wait for a formula.
Drive probeDriveOf(const Setup& setup) {
    const Script script = ProbePlan(setup, *setup.simulation()).script();
    const std::vector<InputInfo> inputs = setup.simulation()->inputs();
    const auto timeOf = [&](std::size_t frame) { return static_cast<double>(frame) / setup.scene.rate; };
    Drive drive;
    for (const Script::Given& given : script.inputs) {
        const InputInfo& input = inputs[given.index];
        setInput(drive, input.name, timeOf(given.first), given.value);
        if (given.end != ProbePlan::never && input.most <= 1)
            setInput(drive, input.name, timeOf(given.end), 0);
    }
    for (const Script::Given& given : script.actions)
        if (const std::string click = setup.simulation()->actions()[given.index];
            std::ranges::count(inputs, click, &InputInfo::name) > 0)
            holdInput(drive, click, 1, timeOf(given.first), timeOf(given.first + 1));
    return drive;
}

/// A snag needs steady input. Among thousands of seams crossed, a key is let go at just one of them now and then.
bool isOwnDoing(const Finding& fault, const Drive& drive) {
    const auto isAtTheFault = [&](const InputTrack::Change& change) {
        return std::abs(change.time - *fault.time) < 0.75 * tick;
    };
    return fault.kind == "snag" && std::ranges::any_of(drive.tracks, [&](const InputTrack& it) {
               return std::ranges::any_of(it.changes, isAtTheFault);
           });
}

/// What a player could do with an input that a module or a simulation declares.
Controls controlsOf(const InputInfo& input, const PlayerPath& path) {
    if (input.pointer == InputInfo::Pointer::X || input.pointer == InputInfo::Pointer::Y) {
        const float reach = path.empty() ? 1 : std::max(2 * path.reachFrom(0), 1.0F);
        return {{.input = input.name,
                 .role = Role::Pointer,
                 .range = {std::max<double>(input.least, -reach), std::min<double>(input.most, reach)}}};
    }
    Controls controls;
    for (const double end : {input.most, input.least})
        if (end != 0)
            controls.push_back({input.name, std::isfinite(end) ? end : std::copysign(1.0, end)});
    return controls;
}

/// What a player could do with an input that a drive of a page uses.
Controls controlsOf(const InputTrack& track) {
    static const Texts menus{"start", "Enter", "Escape", "unlock", "look.y", "wheel"};
    Extent<double> values;
    for (const InputTrack::Change& change : track.changes)
        values.add(change.value);
    if (track.name == "look.x")
        return {{.input = track.name, .role = Role::Look}};
    if (track.name == "mouse.x") // No usual page is higher than it is wide.
        return {{.input = "mouse.x", .role = Role::Pointer, .range = {0, 1.2 * std::max(values.high, 100.0)}},
                {.input = "mouse.y", .role = Role::Pointer, .range = {0, 0.7 * std::max(values.high, 100.0)}}};
    if (track.name.starts_with("pad.axis"))
        return {{track.name, 1}, {track.name, -1}};
    const bool isKey = std::ranges::count(menus, track.name) == 0 && !track.name.starts_with(clickPrefix) &&
                       !track.name.starts_with("touch") && track.name != "mouse.y";
    return isKey ? Controls{{track.name}} : Controls();
}

} // namespace

Playground::Playground(Setup setup, int jobs, std::stop_token stop)
    : m_setup(std::move(setup)), m_surveyed(m_setup), m_jobs(jobs), m_stop(std::move(stop)),
      m_longest(longestPlayOf(m_setup)) {
    if (!m_setup.simulation())
        throw InputError(
            {m_setup.opening.file},
            m_setup.traits().isLive
                ? "a linked game runs by itself, so Shakedown cannot play it; give its scene `clock: virtual`"
                : "there is no game here to play; name a page, or a scene that has `game` or `simulation`");
    m_own = run({.options = {.replays = true, .keepsRun = true}});
    if (stopped())
        return;
    // An error part way through is a fault of the game. One at its start leaves nothing to explore.
    if (const Finding* error = m_own.find("exception"); error && m_own.seconds < openingSeconds)
        throw InputError(error->source, error->message);
    if (m_setup.simulation()->inputs().empty())
        return;
    findStarts();
    watchIdlePlay();
    learnRoles();
}

std::vector<Trial> Playground::run(const std::vector<Attempt>& attempts, const std::function<bool()>& mayStart) {
    std::vector<std::size_t> longestFirst(attempts.size());
    std::iota(longestFirst.begin(), longestFirst.end(), 0);
    std::ranges::stable_sort(longestFirst, std::greater(), [&](std::size_t i) { return attempts[i].play.seconds; });
    const auto runOne = [&](std::size_t number) {
        const Attempt& it = attempts[longestFirst[number]];
        if (mayStart && !mayStart())
            return Trial();
        Setup setup = withPlay(it.play.drive ? m_surveyed : m_setup, it.play);
        if (const auto problem = attempt([&] { setup = withValues(setup, it.values); }))
            return Trial{{{"exception", Severity::Failure, problem->message}}};
        Trial trial = trialOf(std::move(setup), it.options, m_stop);
        std::erase_if(trial.faults, [&](const Finding& fault) {
            return it.play.drive && (m_goals.contains(kindOf(fault)) || isOwnDoing(fault, *it.play.drive));
        });
        return trial;
    };
    std::vector<Trial> trials(attempts.size());
    BatchRunner(m_jobs, m_stop).run<Trial>({attempts.size(), runOne, [&](std::size_t number, Trial trial) {
                                                trials[longestFirst[number]] = std::move(trial);
                                            }});
    for (const Trial& trial : trials)
        m_played += trial.seconds;
    return trials;
}

void Playground::findStarts() {
    const Scene& scene = m_setup.scene;
    const auto record = [&](const Drive& drive) {
        const double seconds =
            std::min({drive.end.value_or(scene.seconds), m_longest, scene.escape ? scene.escape->at : unbounded});
        if (const Play play{driveUntil(drive, seconds), seconds};
            !play.drive->tracks.empty() && std::ranges::count(m_recorded, play) == 0)
            m_recorded.push_back(play);
    };
    record(scene.drive.tracks.empty() ? probeDriveOf(m_setup) : scene.drive);
    for (const auto& [name, drive] : scene.drives)
        record(drive);
    m_starts = m_recorded;
    if (!m_setup.traits().hasOwnWindow)
        return findControls({});

    const bool hasPlayed = m_own.run && m_own.run->drive && m_own.seconds == ownDriveSeconds;
    const Drive own =
        driveUntil(hasPlayed ? *m_own.run->drive : m_setup.source->ownDrive(m_setup, {m_stop}), ownDriveSeconds);
    m_opening = {driveUntil(own, openingSeconds), openingSeconds};
    m_starts.push_back({onTicks(own), ownDriveSeconds});
    Play survey{own, ownDriveSeconds};
    if (!m_recorded.empty()) { // It may be the only way past the game's menus.
        const double end = nextTick(std::min(m_recorded.front().seconds, 40.0));
        survey = {followedBy(*m_recorded.front().drive, end, own, openingSeconds), end + ownDriveSeconds};
    }
    m_surveyed.source = m_setup.source->surveyedWith(*survey.drive, survey.seconds);
    findControls(followedBy({}, 0, own, openingSeconds));
    for (const Play& play : m_recorded)
        findControls(*play.drive);
    findControls({{{"look.x"}}}); // Only the player's path shows whether a turn of the camera matters.
}

void Playground::findControls(const Drive& tried) {
    const auto add = [&](const Controls& controls) {
        if (!controls.empty() && std::ranges::count(m_controls, controls.front().input, &Control::input) == 0)
            std::ranges::copy(controls, std::back_inserter(m_controls));
    };
    for (const InputTrack& track : tried.tracks)
        add(controlsOf(track));
    for (const InputInfo& input :
         m_setup.traits().hasOwnWindow ? std::vector<InputInfo>() : m_setup.simulation()->inputs())
        add(controlsOf(input, m_own.path));
}

void Playground::watchIdlePlay() {
    std::vector<Attempt> attempts{
        {{m_opening.drive, std::min(m_setup.traits().hasOwnWindow ? 8.0 : 20.0, m_longest)}, {}, {.keepsRun = true}}};
    if (!m_setup.scene.definitions.empty() || !m_setup.traits().hasOwnWindow)
        attempts.push_back({{m_opening.drive, std::min(m_opening.seconds + 0.5, m_longest)}});
    std::vector<Trial> trials = run(attempts);
    for (const Trial& trial : trials)
        for (const Finding& fault : trial.faults)
            if (!isRuleKind(fault.kind))
                m_goals.insert(kindOf(fault));
    m_idle = std::move(trials.front());
    std::erase_if(m_idle.faults, [&](const Finding& fault) { return m_goals.contains(kindOf(fault)); });
    if (m_idle.run)
        m_map.level = std::make_shared<const LevelSketch>(sketchOf(*std::exchange(m_idle.run, nullptr)));
}

Play Playground::holding(const Controls& held, double seconds, double rest) const {
    Play play = m_opening;
    const double start = play.seconds + (m_longest > 4 * settlingSeconds ? settlingSeconds : 0);
    for (const Control& control : held)
        holdInput(*play.drive, control.input, control.value, start, start + seconds);
    play.seconds = snapped(start + seconds + rest, tick);
    return play;
}

std::vector<Play> Playground::longRuns() const {
    std::vector<Play> plays;
    for (const Control& control : m_controls)
        if (control.role == Role::Move && plays.size() < 4)
            plays.push_back(holding({control}, std::clamp(m_longest - holding({}, 0, 0).seconds, tick, 24.0), 0));
    return plays;
}

void Playground::learnRoles() {
    const auto pathsOf = [&](const std::vector<Drive>& drives, double seconds) {
        std::vector<Attempt> attempts;
        std::ranges::transform(drives, std::back_inserter(attempts), [&](const Drive& drive) {
            return Attempt{{drive, seconds}};
        });
        std::vector<PlayerPath> paths;
        std::ranges::transform(run(attempts), std::back_inserter(paths), &Trial::path);
        return paths;
    };
    const auto learn = [&] {
        return rolesOf(m_controls, {*m_opening.drive, holding({}, 0, 0).seconds, testSeconds, m_own.path.topSpeed()},
                       pathsOf);
    };
    Roles roles = learn();
    const auto answers = [](const Control& control) {
        return control.role == Role::Move || control.role == Role::Jump;
    };
    if (std::ranges::none_of(roles.controls, answers) && !m_recorded.empty()) {
        const double end = nextTick(std::min(m_recorded.front().seconds, m_longest / 4));
        const Play usual = std::exchange(m_opening, {releasedAt(*m_recorded.front().drive, end, m_controls), end});
        if (Roles later = learn(); std::ranges::any_of(later.controls, answers))
            roles = std::move(later);
        else
            m_opening = usual;
    }
    m_controls = std::move(roles.controls);
    m_map.size = roles.size;
    m_map.unit = m_idle.path.unit;
    m_map.start = m_idle.path.empty() ? glm::vec3() : m_idle.path.places.front();
}

std::string Playground::controlsText() const {
    const std::vector<InputInfo> inputs = m_setup.simulation()->inputs();
    Texts names;
    for (const Control& control : m_controls) {
        const std::string name =
            control.role == Role::Pointer
                ? "the pointer"
                : keyText(*std::ranges::find(inputs, control.input, &InputInfo::name), control.value) +
                      (control.role == Role::Jump ? " (jump)" : "");
        if (std::ranges::count(names, name) == 0)
            names.push_back(name);
    }
    return joined(names, ", ");
}

} // namespace shakedown::explore
