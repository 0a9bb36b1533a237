#include "runner/explore/shrink.h"

#include "analysis/explore/drives.h"

namespace shakedown::explore {
namespace {

/// Candidates are tried this many at a time whatever the number of jobs, so that the result does not depend on it.
constexpr std::size_t batchSize = 4;

Play playOf(const Drive& drive, double seconds) {
    return {driveUntil(drive, seconds), snapped(seconds, 1e-6)};
}

class Shrinker {
public:
    Shrinker(Play play, std::size_t trials, const FirstThatShows& firstThatShows)
        : m_play(std::move(play)), m_trials(trials), m_firstThatShows(firstThatShows) {}

    Play shrink(std::optional<double> time) {
        if (time)
            cutAfter(*time);
        tryOneKey();
        dropTracks();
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
            if (const auto shown = m_firstThatShows(plays)) {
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
                    return playOf(withoutChange(*m_play.drive, track, i), m_play.seconds);
                i -= count;
            }
            return std::nullopt;
        });
    }

    Play m_play;
    std::size_t m_trials;
    const FirstThatShows& m_firstThatShows;
};

} // namespace

Play shrunk(Play play, std::optional<double> time, std::size_t trials, const FirstThatShows& firstThatShows) {
    return Shrinker(std::move(play), trials, firstThatShows).shrink(time);
}

} // namespace shakedown::explore
