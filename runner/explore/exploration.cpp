#include "runner/explore/exploration.h"

#include "analysis/explore/steps_text.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "runner/explore/search.h"
#include "runner/explore/shrink.h"

namespace shakedown::explore {
namespace {

class Explorer {
public:
    Explorer(const Setup& setup, const ExploreRequest& request)
        : m_request(request), m_playground(setup, request.jobs, request.stop),
          m_search(m_playground, {}, request.shard.index),
          m_planned(request.plays ? request.shard.sizeIn(*request.plays) : SIZE_MAX) {}

    Exploration run() {
        const Setup& setup = m_playground.setup();
        if (!m_playground.stopped() && setup.simulation()->inputs().empty())
            throw InputError({setup.opening.file},
                             "this game takes no input, so there is nothing to explore; declare its `inputs`");
        m_result.map = m_playground.blankMap();
        m_result.controls = m_playground.controlsText();
        m_search.begin();
        const std::function<bool()> mayStart = m_request.plays ? std::function<bool()>() : [&] { return hasTime(); };
        for (followUp(); !m_playground.controls().empty() && m_search.plays() < m_planned && hasTime(); followUp())
            m_search.advance(m_planned - m_search.plays(), mayStart);
        addNotices();
        m_result.wasCancelled = m_playground.stopped();
        update("");
        return m_result;
    }

private:
    [[nodiscard]] bool hasTime() const {
        return !m_playground.stopped() && (m_request.plays || m_watch.seconds() < m_request.budget);
    }

    void update(const std::string& activity) {
        m_result.activity = activity;
        m_result.map.setCells(m_search.archive());
        m_result.plays = m_search.plays();
        m_result.played = m_playground.played();
        m_result.seconds = m_watch.seconds();
        m_result.progress = std::min(m_request.plays ? static_cast<double>(m_search.plays()) /
                                                           static_cast<double>(std::max<std::size_t>(m_planned, 1))
                                                     : m_result.seconds / m_request.budget,
                                     1.0);
        m_result.found.clear();
        for (auto [number, discovery] : m_confirmed) {
            const Discovery& seen = m_search.found()[number];
            discovery.alike = seen.alike;
            const auto isGraver = [&](const auto& other) {
                return other.second.finding.fails() &&
                       causeOf(m_search.found()[other.first].finding) == causeOf(seen.finding);
            };
            if (discovery.finding.fails() || std::ranges::none_of(m_confirmed, isGraver))
                m_result.found.push_back(std::move(discovery));
        }
        std::ranges::stable_partition(m_result.found, [](const Discovery& it) { return it.finding.fails(); });
        if (m_request.onProgress && !activity.empty())
            m_request.onProgress(m_result);
    }

    /// Shrinks and confirms what the search has found since the last call.
    void followUp() {
        for (; m_followed < m_search.found().size() && !m_playground.stopped(); ++m_followed) {
            const Discovery& seen = m_search.found()[m_followed];
            update("Shrinking the input for " + kindOf(seen.finding));
            std::vector<Play> plays = seen.play.drive ? shorterPlaysFor(seen) : std::vector<Play>();
            plays.push_back(seen.play);
            const bool isConfirmed = std::ranges::any_of(plays, [&](const Play& play) { return confirm(seen, play); });
            if (!isConfirmed && !m_playground.stopped())
                m_result.notices.push_back(
                    {{m_playground.setup().opening.file},
                     "this did not happen again with the same input, so it is left out: " + seen.finding.message});
        }
        update("Exploring");
    }

    /// On its floor, and not on its rim.
    [[nodiscard]] bool isInSameTrap(const Finding& a, const Finding& b) const {
        const float size = m_result.map.size;
        return a.spot && b.spot && glm::distance(a.spot->at, b.spot->at) < 3 * size &&
               std::abs(a.spot->at.y - b.spot->at.y) < (m_playground.idleTrial().path.hasHeight ? 0.5F : 3) * size;
    }

    [[nodiscard]] const Finding* sameFaultIn(const Trial& trial, const Finding& fault) const {
        const auto same = std::ranges::find_if(trial.faults, [&](const Finding& it) {
            return causeOf(it) == causeOf(fault) && it.fails() >= fault.fails() &&
                   (fault.kind != "stuck" || isInSameTrap(it, fault));
        });
        return same == trial.faults.end() ? nullptr : &*same;
    }

    /// The shrunk play: first with a second to spare, and then without.
    std::vector<Play> shorterPlaysFor(const Discovery& seen) {
        const Controls& controls = m_playground.controls();
        const std::optional<Escape>& escape = seen.play.escape;
        const auto completed = [&](const Play& play) -> Play {
            if (!escape)
                return play;
            const double rested = snapped(play.seconds + 1, 1e-6); // The player may be in the air.
            const auto [drive, end] = withEscape(releasedAt(*play.drive, play.seconds, controls), rested, controls);
            return {drive, end, Escape{rested, escape->distance}};
        };
        const bool replays = seen.finding.kind == "frame_rate";
        // In a slow game, one fault must not use up the time for finding the next.
        const double deadline = std::min(m_watch.seconds() + m_request.budget * (seen.finding.fails() ? 0.2 : 0.05),
                                         1.1 * m_request.budget);
        const auto firstThatShows = [&](const std::vector<Play>& plays) -> std::optional<std::size_t> {
            std::vector<Attempt> attempts;
            for (const Play& play : m_watch.seconds() < deadline || m_request.plays ? plays : std::vector<Play>())
                attempts.push_back({completed(play), {}, {.replays = replays}});
            const std::vector<Trial> trials = m_playground.run(attempts);
            const auto shown =
                std::ranges::find_if(trials, [&](const Trial& it) { return sameFaultIn(it, seen.finding); });
            return shown == trials.end() ? std::nullopt : std::optional<std::size_t>(shown - trials.begin());
        };
        const std::size_t trials = replays || !seen.finding.fails()
                                       ? 32
                                       : static_cast<std::size_t>(std::clamp(3000 / seen.play.seconds, 48.0, 160.0));
        const auto loopsOf = [&](const Play& play) {
            return m_playground.run({play}).path.loopsIn({0, play.seconds}, 0.3F * m_result.map.size);
        };
        const ShrinkTask task{replays || escape ? std::nullopt : seen.finding.time, trials, firstThatShows, loopsOf};
        if (escape)
            return {completed(shrunk({driveUntil(*seen.play.drive, escape->at - 1), escape->at - 1}, task))};
        const Play play = shrunk(seen.play, task);
        return {{releasedAt(*play.drive, play.seconds, controls), snapped(play.seconds + 1, 1e-6)}, play};
    }

    bool confirm(const Discovery& seen, const Play& play) {
        const Setup& setup = m_playground.setup();
        Discovery discovery{seen.finding, play, "run the scene as it is"};
        if (play.drive)
            discovery.steps =
                stepsText(*play.drive, play.escape ? play.escape->at : play.seconds, setup.simulation()->inputs()) +
                (play.escape ? "; then try to get away" : "");
        // The shorter input may not show which of a page's things is the player.
        const std::string& player = m_playground.idleTrial().path.name;
        for (const std::string& named :
             setup.traits().hasOwnWindow && !player.empty() ? Texts{"", player} : Texts{""}) {
            discovery.player = named;
            Trial trial;
            std::ignore = attempt([&] {
                trial = trialOf(loadKeptScene(setup, discovery), {.replays = seen.finding.kind == "frame_rate"},
                                m_playground.stop());
            });
            if (const Finding* fault = sameFaultIn(trial, seen.finding); fault && !m_playground.stopped()) {
                discovery.finding = *fault;
                m_confirmed.emplace(m_followed, std::move(discovery));
                return true;
            }
        }
        return false;
    }

    void addNotices() {
        const SourceLocation file{m_playground.setup().opening.file};
        const std::set<std::string>& goals = m_playground.goals();
        if (m_playground.stopped())
            return;
        if (m_playground.controls().empty())
            m_result.notices.push_back(
                {file, "the game answered to no control, so it was only watched", "record a drive that plays it"});
        else if (m_playground.idleTrial().path.empty())
            m_result.notices.push_back(
                {file, "no player was seen, so every play began at the start",
                 "name the `player` in a page's scene, or give a module the channels `x` and `y`"});
        if (!goals.empty())
            m_result.notices.push_back(
                {file,
                 "these checks fail if the player does nothing, so they were judged only on the scene's own run: " +
                     someOf({goals.begin(), goals.end()})});
    }

    Stopwatch m_watch;
    const ExploreRequest& m_request;
    Playground m_playground;
    Search m_search;
    std::size_t m_planned;
    std::size_t m_followed = 0;
    std::map<std::size_t, Discovery> m_confirmed; ///< By their number in the search.
    Exploration m_result;
};

} // namespace

std::string durationText(double seconds) {
    const auto whole = std::llround(seconds);
    if (whole < 120)
        return std::to_string(whole) + " s";
    return whole < 3600 ? std::to_string(whole / 60) + " min " + std::to_string(whole % 60) + " s"
                        : std::to_string(whole / 3600) + " h " + std::to_string(whole / 60 % 60) + " min";
}

std::size_t Exploration::failures() const {
    return std::ranges::count_if(found, [](const Discovery& it) { return it.finding.fails(); });
}

std::string Exploration::effortText() const {
    return counted(plays, "play") + " and " + durationText(played) + " of game time in " + durationText(seconds) +
           ". " +
           (map.cells.empty() ? "No place is known."
                              : "The player reached " + counted(map.cells.size(), "place") + " of " +
                                    roundedText(map.size, 2) + (map.unit.empty() ? "" : " " + map.unit) + " across.");
}

std::string Exploration::verdict() const {
    const std::size_t warnings = found.size() - failures();
    Texts parts;
    if (failures() > 0)
        parts.push_back(counted(failures(), "failure"));
    if (warnings > 0)
        parts.push_back(counted(warnings, "warning"));
    return (wasCancelled ? "Cancelled. " : "") +
           (parts.empty() ? "Nothing found." : "Found " + joined(parts, " and ") + ".");
}

Exploration runExploration(const Setup& setup, const ExploreRequest& request) {
    if (request.plays && *request.plays < request.shard.count)
        throw InputError({"--plays"}, "there are fewer plays than shards, so some shard would make none");
    if (request.onProgress)
        request.onProgress({.activity = "Learning the controls"});
    return Explorer(setup, request).run();
}

} // namespace shakedown::explore
