#include "analysis/explore/escape.h"

#include "core/base/text.h"
#include "core/log/headings.h"

namespace shakedown::explore {
namespace {

/// Whether a channel such as `won` or `paused` differs at the end from what it was when the player first moved.
bool hasEnded(const Table& frames, const PlayerPath& path) {
    static const Texts words{"dead", "died",     "dying",    "alive",     "over",    "gameover",
                             "lost", "playing",  "won",      "win",       "victory", "paused",
                             "goal", "finished", "complete", "completed", "menu",    "ended"};
    const auto moved = std::ranges::find_if(path.places, [&](const glm::vec3& place) {
        return glm::length(path.levelPart(place - path.places.front())) > path.size;
    });
    const std::size_t first =
        moved == path.places.end() ? 0 : frames.axis.rowAt(path.times[moved - path.places.begin()]);
    return std::ranges::any_of(frames.channels, [&](const Channel& channel) {
        const Texts named = wordsOfName(channel.info.name);
        return std::ranges::find_first_of(named, words) != named.end() &&
               !sameValue(Value(channel.values[first]), Value(channel.values[frames.axis.size() - 1]));
    });
}

Finding findingAt(const PlayerPath& path, double time, const char* kind, const std::string& does) {
    const glm::vec3 place = glm::inverse(path.placement) * glm::vec4(path.at(time), 1);
    Texts coordinates;
    for (int axis = 0; axis < (path.isFlat ? 2 : 3); ++axis)
        coordinates.push_back(roundedText(snapped(place[axis], 0.01)));
    Finding finding{.kind = kind,
                    .severity = Severity::Failure,
                    .message = inQuotes(path.name) + " " + does + " at " + fixedText(time, 2) + " s, near (" +
                               joined(coordinates, ", ") + "): ",
                    .time = time,
                    .spot = Spot{path.at(time), path.size, {place.x, place.y, place.z}},
                    .body = path.name};
    for (std::size_t i = path.sampleAt(time - 1); i <= path.sampleAt(time + 3); ++i)
        finding.spot->route.push_back(path.places[i]);
    return finding;
}

} // namespace

std::optional<Finding> failedEscapeIn(const Run& run, const Escape& escape) {
    constexpr double leastTrying = 2; // s
    const PlayerPath path = playerPathOf(run);
    if (path.empty())
        return Finding{"stuck", Severity::Failure, "No player was seen, so `escape` could not be judged",
                       "It follows the player's body, or else the position channels.",
                       "Name the `player` in the scene."};
    const double seconds = path.times.back() - escape.at;
    if (seconds < leastTrying || hasEnded(run.tables.front(), path))
        return std::nullopt;
    const auto lengthText = [&](double length) {
        return roundedText(length, 3) + (path.unit.empty() ? "" : " " + path.unit);
    };
    const std::string tried = "in " + roundedText(seconds, 3) + " s of trying the controls, it ";
    const float reach = path.reachFrom(escape.at);
    if (const double start = path.startOfLastFall(); start <= escape.at && reach >= escape.distance) {
        Finding finding = findingAt(path, std::max(start, path.times.front()), "fell_out", "falls out of the level");
        finding.message += tried + "falls another " + lengthText(reach);
        finding.why = "Nothing catches the player or puts it back, so the game cannot go on.";
        finding.remedy = "Put a wall at that edge, or put the player back once it is below the level.";
        return finding;
    }
    if (reach >= escape.distance)
        return std::nullopt;
    Finding finding = findingAt(path, escape.at, "stuck", "is stuck");
    finding.message += tried + "gets no further than " + lengthText(reach);
    finding.why = "The game goes on, but no input gets the player away from this place.";
    finding.remedy = "Give the place a way out, close the way in, or put the player back.";
    return finding;
}

} // namespace shakedown::explore
