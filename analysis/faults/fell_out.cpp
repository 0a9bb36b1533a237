#include "analysis/faults/fault.h"

#include "core/base/text.h"
#include "core/log/headings.h"

namespace shakedown::physics {
namespace {

constexpr double foreverSeconds = 2; // A game that puts a fallen player back has done so by then.

/// Whether a channel such as `dead` or `lives` changes from `time` on, which shows that the game knows of the fall.
bool isNoticedAfter(const Table& frames, double time) {
    static const Texts words{"dead",     "died", "dying", "alive",   "lives",  "over",
                             "gameover", "lost", "state", "playing", "deaths", "health"};
    return std::ranges::any_of(frames.channels, [&](const Channel& channel) {
        const Texts named = wordsOfName(channel.info.name);
        const Extent<double> extent = channel.values.extent(frames.axis.rowAt(time), frames.axis.size());
        return extent.low < extent.high && std::ranges::find_first_of(named, words) != named.end();
    });
}

class FallFinder {
public:
    FallFinder(const History& history, const History& scenery, const Level& level, const Table& frames)
        : m_history(history), m_scenery(scenery), m_level(level), m_frames(frames), m_player(history.info.player),
          m_track(history.trackOf(m_player)) {}

    Faults find() {
        std::optional<Fault> fault;
        for (std::size_t first = 0, end = 0; first < m_track.size() && !fault; first = end + 1) {
            for (end = first + 1; end < m_track.size() && !isPutBack(end);)
                ++end;
            if (m_history.at(m_player, m_track[first].step))
                fault = judgeLife(first, end);
            end -= end < m_track.size() && m_history.at(m_player, m_track[end].step) ? 1 : 0;
        }
        return fault ? Faults{*fault} : Faults();
    }

private:
    [[nodiscard]] glm::vec3 placeOf(std::size_t sample) const { return m_track[sample].state->at; }
    [[nodiscard]] std::size_t sceneryStep(std::size_t sample) const {
        const std::size_t steps = m_scenery.timeline.stepsUntil(m_history.step(m_track[sample].step).row);
        return &m_scenery == &m_history ? m_track[sample].step : std::max<std::size_t>(steps, 1) - 1;
    }

    /// Whether the player is removed in this sample, or jumps much further than it has been moving.
    [[nodiscard]] bool isPutBack(std::size_t sample) const {
        const BodyState* state = m_history.at(m_player, m_track[sample].step);
        if (!state || sample < 2)
            return !state;
        const float jump = glm::distance(placeOf(sample), placeOf(sample - 1));
        const float usual =
            std::max(glm::distance(placeOf(sample - 1), placeOf(sample - 2)),
                     sample + 1 < m_track.size() ? glm::distance(placeOf(sample + 1), placeOf(sample)) : 0);
        return jump > 4 * usual + 2 * m_history.measure(*state).size && usual > 0;
    }

    /// The sample from which the player has only gone down, without slowing, until `end`.
    [[nodiscard]] std::size_t startOfFall(std::size_t first, std::size_t end, glm::vec3 up) const {
        std::size_t start = end - 1;
        while (start > first && glm::dot(placeOf(start) - placeOf(start - 1), up) < 0)
            --start;
        return start;
    }

    [[nodiscard]] float downSpeedAt(std::size_t step, glm::vec3 up) const {
        const std::size_t before = m_history.after(step, -0.1);
        const BodyState* from = m_history.at(m_player, before);
        const BodyState* to = m_history.at(m_player, step);
        return from && to && before < step
                   ? glm::dot(from->at - to->at, up) / static_cast<float>(m_history.between(before, step))
                   : 0;
    }

    /// Whether a thin wall stands at the edge of the level, under the place where the player went out.
    [[nodiscard]] bool hasWallAt(std::size_t sample, std::size_t first, const Bounds& bounds, glm::vec3 up,
                                 float size) const {
        const glm::vec3 edge = glm::clamp(placeOf(sample), bounds.low, bounds.high);
        const glm::vec3 outward = levelPart(placeOf(sample) - edge, up);
        if (!(glm::length(outward) > 0))
            return false;
        const glm::vec3 inward = -glm::normalize(outward);
        const auto meetsWall = [&](glm::vec3 at, float reach) {
            const auto hit = m_level.cast(at - inward * size, at + inward * reach, sceneryStep(sample));
            return hit && std::abs(glm::dot(hit->normal, up)) < 0.5F && hit->crossing.leaves < 1;
        };
        const float rise = glm::dot(edge - placeOf(startOfStanding(first, sample, up)), up);
        const float across = std::abs(glm::dot(bounds.size(), inward));
        bool isWalled = meetsWall(edge - up * rise, across / 4);
        // A wall may also stand on raised ground, with nothing under it at the height of the start.
        for (int sizes = 1; !isWalled && sizes < 8 && size * static_cast<float>(sizes + 1) < rise; ++sizes)
            isWalled = meetsWall(edge - up * size * static_cast<float>(sizes), std::min(2 * size, across / 4));
        return isWalled;
    }

    /// The sample at which the player first stopped falling.
    [[nodiscard]] std::size_t startOfStanding(std::size_t first, std::size_t end, glm::vec3 up) const {
        while (first + 1 < end && glm::dot(placeOf(first + 1) - placeOf(first), up) < 0 && glm::length(up) > 0)
            ++first;
        return first;
    }

    [[nodiscard]] std::optional<Fault> judgeLife(std::size_t first, std::size_t end) const {
        const Step& last = m_history.step(m_track[end - 1].step);
        const bool isFromAbove = m_history.info.isFlat && !m_history.info.engine.empty() && last.gravity == glm::vec3();
        const glm::vec3 up = m_history.up(m_track[end - 1].step);
        const Bounds bounds = m_level.boundsAt(sceneryStep(end - 1));
        const float ownSize = m_history.measure(*m_track[first].state).size;
        const float size = ownSize > 0 ? ownSize : bounds.longest() / 50;
        if (auto fault =
                bounds.empty() ? std::nullopt : leavingIn(first, end, bounds, isFromAbove ? glm::vec3() : up, size))
            return fault;
        return end == m_track.size() && !isFromAbove ? fallIn(first, end, bounds, up, size) : std::nullopt;
    }

    /// Whether walls stand all round the player's start. Otherwise, a game that is seen from above has no boundary.
    [[nodiscard]] bool isWalledIn(std::size_t sample, float reach) const {
        int walls = 0;
        for (int eighth = 0; eighth < 8; ++eighth) {
            const glm::vec3 way =
                glm::angleAxis(0.785F * static_cast<float>(eighth) + 0.2F, glm::vec3(0, 0, 1)) * glm::vec3(reach, 0, 0);
            walls += m_level.cast(placeOf(sample), placeOf(sample) + way, sceneryStep(sample)) ? 1 : 0;
        }
        return walls >= 7;
    }

    /// `up` is 0 for a game that is seen from above.
    [[nodiscard]] std::optional<Fault> leavingIn(std::size_t first, std::size_t end, const Bounds& bounds, glm::vec3 up,
                                                 float size) const {
        const auto outsideBy = [&](std::size_t sample) {
            return glm::length(levelPart(placeOf(sample) - glm::clamp(placeOf(sample), bounds.low, bounds.high), up));
        };
        std::size_t out = end - 1;
        while (out > first && outsideBy(out - 1) > 0)
            --out;
        const bool isFromAbove = up == glm::vec3();
        // A player that is put back as soon as it is out has wrapped round, or has reached a goal.
        const bool isWellOut = outsideBy(end - 1) > 4 * size || (outsideBy(end - 1) > 0 && !isFromAbove &&
                                                                 bounds.distanceTo(placeOf(end - 1)) > 4 * size);
        // One that has fallen through the floor also drifts out sideways in the end.
        const bool isUnder =
            glm::dot(placeOf(out), up) < std::min(glm::dot(bounds.low, up), glm::dot(bounds.high, up)) - size;
        if (out == first || !isWellOut || isUnder ||
            !(isFromAbove ? isWalledIn(first, 2 * bounds.longest()) : hasWallAt(out, first, bounds, up, size)))
            return std::nullopt;
        Fault fault = faultOf(m_history, "fell_out", m_player, m_track[out].step, placeOf(out), "leaves the level");
        Finding& finding = fault.finding;
        finding.message += ": it gets " + lengthText(m_history.info, bounds.distanceTo(placeOf(end - 1))) +
                           " past the level's outer wall" +
                           (end < m_track.size() ? ", before the game puts it back" : "");
        finding.why = "The level has a wall there, so the player is meant to stay inside.";
        finding.remedy = "Make the wall higher, close the gap, or add an unseen wall above it.";
        finding.channels = {positionChannel(finding.body, placeOf(end - 1) - placeOf(out))};
        return fault;
    }

    [[nodiscard]] std::optional<Fault> fallIn(std::size_t first, std::size_t end, const Bounds& bounds, glm::vec3 up,
                                              float size) const {
        const std::size_t start = startOfFall(first, end, up);
        const std::size_t lastStep = m_history.steps() - 1;
        const auto heightOf = [&](glm::vec3 point) { return glm::dot(point, up); };
        Extent<float> before;
        for (std::size_t sample = first; sample <= start; ++sample)
            before.add(heightOf(placeOf(sample)));
        const float lowest = bounds.empty() ? before.low : std::min(heightOf(bounds.low), heightOf(bounds.high));
        std::size_t under = start;
        while (under < end && heightOf(placeOf(under)) > lowest - size)
            ++under;
        if (under == end || (bounds.empty() && start == first && m_track[std::min(start + 1, end - 1)].step < 3))
            return std::nullopt; // With no level, a body that falls from the first step may be meant to.
        const double seconds = m_history.between(m_track[under].step, lastStep);
        const float depth = lowest - heightOf(placeOf(end - 1));
        const float speed = downSpeedAt(lastStep, up);
        const bool speededUp =
            speed > 1.5F * downSpeedAt(m_history.after(m_track[std::min(start + 1, end - 1)].step, 0.1), up);
        const bool isFar = depth > std::max(20 * size, 3 * (before.high - before.low));
        const bool isSure = seconds > foreverSeconds && isFar;
        if (speed < 0.8F * depth / seconds || (bounds.empty() ? !isSure || !speededUp : seconds < foreverSeconds / 2) ||
            isNoticedAfter(m_frames, m_history.timeOf(m_track[start].step) - 0.2))
            return std::nullopt;
        Fault fault =
            faultOf(m_history, "fell_out", m_player, m_track[start].step, placeOf(start), "falls out of the level");
        Finding& finding = fault.finding;
        finding.message += ": when the run ends, " + roundedText(m_history.between(m_track[start].step, lastStep), 2) +
                           " s later, it is " + lengthText(m_history.info, depth) +
                           (bounds.empty() ? " lower than it has ever been" : " below the lowest ground") +
                           ", and still falling";
        finding.why = "Nothing catches the player or puts it back, so the game cannot go on.";
        finding.remedy = "Put a wall at that edge, or put the player back once it is below the level.";
        finding.severity = isSure ? Severity::Failure : Severity::Warning;
        finding.channels = {positionChannel(finding.body, up)};
        return fault;
    }

    const History& m_history;
    const History& m_scenery;
    const Level& m_level;
    const Table& m_frames;
    std::uint32_t m_player;
    const std::vector<History::Sample>& m_track;
};

} // namespace

Faults findFallOut(const History& history, const History& scenery, const Level& level, const Table& frames) {
    return history.info.player == noBody ? Faults() : FallFinder(history, scenery, level, frames).find();
}

} // namespace shakedown::physics
