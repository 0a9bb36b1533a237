#include "runner/explore/shrink.h"

#include "analysis/explore/drives.h"
#include <ranges>

namespace shakedown::explore {
namespace {

/// Candidates are tried this many at a time whatever the number of jobs, so that the result does not depend on it.
constexpr std::size_t batchSize = 4;

Play playOf(const Drive& drive, double seconds) {
    return {driveUntil(drive, seconds), snapped(seconds, 1e-6)};
}

class Shrinker {
public:
    Shrinker(Play play, const ShrinkTask& task) : m_play(std::move(play)), m_task(task), m_trials(task.trials) {}

    Play shrink() {
        if (m_task.time)
            cutAfter(*m_task.time);
        tryOneKey();
        if (const Play coarse = playOf(onTicks(*m_play.drive), nextTick(m_play.seconds)); coarse != m_play)
            adoptFirstOf({coarse});
        dropTracks();
        dropLoops();
        joinHolds();
        for (double span = m_play.seconds / 2; span >= m_play.seconds / 8 && span > tick / 2; span /= 2)
            dropSpans(nextTick(span));
        dropChanges();
        for (double span = m_play.seconds / 4; span > tick / 2; span /= 2)
            dropSpans(nextTick(span));
        dropTracks();
        return m_play;
    }

private:
    using CandidateAt = std::function<std::optional<Play>(std::size_t number)>;

    /// Adopts the first candidate from `first` on that shows the fault, and returns its number.
    std::optional<std::size_t> adoptFirst(const CandidateAt& candidateAt, std::size_t first = 0) {
        for (;; first += batchSize) {
            std::vector<Play> plays;
            while (plays.size() < std::min(batchSize, m_trials))
                if (auto play = candidateAt(first + plays.size()))
                    plays.push_back(std::move(*play));
                else
                    break;
            if (plays.empty())
                return std::nullopt;
            m_trials -= plays.size();
            if (const auto shown = m_task.firstThatShows(plays)) {
                m_play = plays[*shown];
                return first + *shown;
            }
        }
    }

    /// Each candidate takes something out, so the one after an adopted one gets its number.
    void adoptEach(const CandidateAt& candidateAt) {
        for (std::optional<std::size_t> next = 0; next;)
            next = adoptFirst(candidateAt, *next);
    }

    void adoptFirstOf(const std::vector<Play>& plays) {
        adoptFirst([&](std::size_t i) { return i < plays.size() ? std::optional(plays[i]) : std::nullopt; });
    }

    /// Some rules must watch for seconds before they are sure.
    void cutAfter(double time) {
        std::vector<Play> plays;
        for (const double tail : {0.3, 1.0, 3.0, 5.0})
            if (nextTick(time + tail) < m_play.seconds)
                plays.push_back(playOf(*m_play.drive, nextTick(time + tail)));
        adoptFirstOf(plays);
    }

    void tryOneKey() {
        std::vector<Play> plays{playOf({}, m_play.seconds)};
        for (const InputTrack& track : m_play.drive->tracks)
            if (const double value = valueBefore(*m_play.drive, track.name, m_play.seconds - 0.3); std::abs(value) == 1)
                plays.push_back({Drive{{{track.name, {{0, value}}}}}, m_play.seconds});
        adoptFirstOf(plays);
    }

    void dropTracks() {
        adoptEach([&](std::size_t i) -> std::optional<Play> {
            Play play = m_play;
            if (i >= play.drive->tracks.size())
                return std::nullopt;
            play.drive->tracks.erase(play.drive->tracks.begin() + static_cast<std::ptrdiff_t>(i));
            return play;
        });
    }

    /// The longest loops first, and each time with the loops of the play as it then is.
    void dropLoops() {
        constexpr std::size_t mostTried = 8;
        constexpr double leastWorthIt = 8; // s
        for (double before = unbounded; m_play.seconds < before && m_play.seconds > leastWorthIt && m_trials > 0;) {
            before = m_play.seconds;
            std::vector<Range> loops = m_task.loopsOf(m_play);
            std::vector<Play> plays{m_play};
            for (const Range& loop : std::views::reverse(loops))
                plays.front() = playOf(withoutSpan(*plays.front().drive, loop.low, loop.high),
                                       plays.front().seconds - loop.width());
            std::ranges::stable_sort(loops, std::greater(), &Range::width);
            for (const Range& loop : loops | std::views::take(mostTried - 1))
                plays.push_back(playOf(withoutSpan(*m_play.drive, loop.low, loop.high), m_play.seconds - loop.width()));
            if (!loops.empty())
                adoptFirstOf(plays);
        }
    }

    /// Many taps of a key, as for jumps on the way, can often be one hold.
    void joinHolds() {
        constexpr std::size_t leastWorthIt = 8;
        for (std::size_t track = 0; track < m_play.drive->tracks.size(); ++track) {
            const std::size_t changes = m_play.drive->tracks[track].changes.size();
            std::vector<Play> plays;
            for (const double share : {1.0, 0.9, 0.75, 0.5})
                if (const auto holds = static_cast<std::size_t>(share * static_cast<double>(changes) / 2);
                    changes >= leastWorthIt)
                    plays.push_back(playOf(withoutChanges(*m_play.drive, track, 1, 2 * holds - 2), m_play.seconds));
            adoptFirstOf(plays);
        }
    }

    void dropSpans(double span) {
        adoptEach([&](std::size_t i) -> std::optional<Play> {
            const double from = static_cast<double>(i) * span;
            if (from + span > m_play.seconds + tick / 2 || span > m_play.seconds - tick / 2)
                return std::nullopt;
            return playOf(withoutSpan(*m_play.drive, from, from + span), m_play.seconds - span);
        });
    }

    void dropChanges() {
        adoptEach([&](std::size_t i) -> std::optional<Play> {
            for (std::size_t track = 0; track < m_play.drive->tracks.size(); ++track) {
                const std::size_t count = m_play.drive->tracks[track].changes.size();
                if (i < count)
                    return playOf(withoutChanges(*m_play.drive, track, i, 1), m_play.seconds);
                i -= count;
            }
            return std::nullopt;
        });
    }

    Play m_play;
    const ShrinkTask& m_task;
    std::size_t m_trials;
};

} // namespace

Play shrunk(Play play, const ShrinkTask& task) {
    return Shrinker(std::move(play), task).shrink();
}

} // namespace shakedown::explore
