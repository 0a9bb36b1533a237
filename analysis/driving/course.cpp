#include "analysis/driving/course.h"

#include "core/base/diagnostic.h"

#include <unordered_set>

namespace shakedown::driving {

namespace {

using Ids = std::vector<Ways::Id>;

/// The loop made by joining the paths to two neighbouring nodes, without the stretch that the paths share.
Ids loopThrough(const Ways::Tree& tree, Ways::Id one, Ways::Id other) {
    Ids out = tree.pathTo(one);
    Ids back = tree.pathTo(other);
    const auto [fork, otherFork] = std::ranges::mismatch(out, back);
    out.erase(out.begin(), fork - 1);
    out.insert(out.end(), back.rbegin(), std::make_reverse_iterator(otherFork));
    return out;
}

/// The longest loop found. A loop closes where two paths from the start meet head on.
Ids longestLoop(const Ways& ways, Ways::Id start) {
    constexpr float lookBack = 12; // m
    constexpr std::size_t mostTried = 400;
    const Ways::Tree tree = ways.treeFrom(start);
    const auto cameFrom = [&](Ways::Id id) {
        const float until = tree.steps.at(id).length - lookBack;
        while (tree.steps.at(id).length > until && id != start)
            id = tree.steps.at(id).before;
        return ways.nodes[id].at;
    };
    std::vector<std::tuple<float, Ways::Id, Ways::Id>> meetings;
    for (const auto& [id, step] : tree.steps) {
        const Ways::Node& node = ways.nodes[id];
        const auto isMoreCentral = [&](Ways::Id other) {
            return other == Ways::none || ways.nodes[other].middle > node.middle + 0.9F;
        };
        if (node.isRoad != ways.hasRoad || std::ranges::any_of(node.links, isMoreCentral))
            continue;
        for (const Ways::Id other : node.links)
            if (tree.steps.contains(other) && glm::distance(cameFrom(id), cameFrom(other)) > 1.4F * lookBack)
                meetings.emplace_back(-step.length, id, other);
    }
    std::ranges::sort(meetings);
    Ids longest;
    for (const auto& [length, one, other] : meetings | std::views::take(mostTried))
        if (Ids loop = loopThrough(tree, one, other); loop.size() > longest.size())
            longest = std::move(loop);
    return longest;
}

std::vector<glm::vec3> placesOf(const Ways& ways, const Ids& ids) {
    std::vector<glm::vec3> line;
    std::ranges::transform(ids, std::back_inserter(line), [&](Ways::Id id) { return ways.nodes[id].at; });
    return line;
}

/// The share of `points` that have part of `line` within about `reach`.
double shareNear(const std::vector<glm::vec3>& points, const std::vector<glm::vec3>& line, float reach) {
    const auto keyAt = [&](glm::vec2 point) { return keyOf(glm::floor(point / reach)); };
    std::unordered_set<std::uint64_t> near;
    for (const glm::vec3& point : line)
        for (int side = 0; side < 4; ++side)
            near.insert(keyAt(onPlan(point) + (glm::vec2(side % 2, side / 2) - 0.5F) * reach));
    return static_cast<double>(std::ranges::count_if(
               points, [&](const glm::vec3& point) { return near.contains(keyAt(onPlan(point))); })) /
           static_cast<double>(points.size());
}

std::optional<Lap> lapByShape(const Ways& ways, const glm::vec3& start) {
    constexpr std::size_t mostNodes = 1'000'000; // Open country has no lap, and would be slow to search.
    std::vector<glm::vec3> road;
    for (const Ways::Node& node : ways.nodes)
        if (node.isRoad == ways.hasRoad)
            road.push_back(node.at);
    if (road.empty() || road.size() > mostNodes)
        return std::nullopt;
    const glm::vec3 onRoad = std::ranges::min(road, {}, [&](const glm::vec3& at) { return glm::distance(at, start); });
    const std::vector<glm::vec3> loop = placesOf(ways, longestLoop(ways, ways.nearest(onRoad, 1)));
    return shareNear(road, loop, 30) < 0.5 ? std::nullopt : std::optional(Lap::along(loop, true));
}

Ways::Id nodeOfLapPoint(const Ways& ways, const TrackInput& track, std::size_t number) {
    constexpr float reach = 6; // m
    const glm::vec3 point = track.mesh->space.fromFile(track.lap[number]);
    const Ways::Id id = ways.nearest(point, reach);
    if (id == Ways::none)
        throw InputError(track.lapLocation, "point " + std::to_string(number + 1) + " of the lap, " +
                                                track.mesh->space.text(point) +
                                                ", is not on the allowed ground; give x, y and z in the mesh's own "
                                                "coordinates, or remove the lap");
    return id;
}

/// A lap through the track's lap points. Points that are close are joined by a straight line, and others by road.
std::optional<Lap> lapThroughPoints(const Ways& ways, const TrackInput& track) {
    constexpr float close = 15; // m
    const auto leg = [&](std::size_t from, std::size_t to) {
        const Ways::Id first = nodeOfLapPoint(ways, track, from);
        const Ways::Id last = nodeOfLapPoint(ways, track, to);
        const glm::vec3 end = atHeight(onPlan(track.mesh->space.fromFile(track.lap[to])), ways.nodes[last].at.y);
        return glm::distance(ways.nodes[first].at, end) < close
                   ? std::vector{end}
                   : placesOf(ways, ways.treeFrom(first, last).pathTo(last));
    };
    std::vector<glm::vec3> line = leg(0, 0);
    for (std::size_t i = 1; i < track.lap.size(); ++i) {
        const std::vector<glm::vec3> more = leg(i - 1, i);
        if (more.empty())
            throw InputError(track.lapLocation,
                             "only a high step or a drop leads from point " + std::to_string(i) +
                                 " of the lap to the next; move one of the two points, or add points under 15 m apart");
        line.insert(line.end(), more.begin(), more.end());
    }
    const std::vector<glm::vec3> home = leg(track.lap.size() - 1, 0);
    const bool closed = track.lap.size() > 2 && !home.empty() && (home.size() < 30 || shareNear(home, line, 6) < 0.5);
    if (closed)
        line.insert(line.end(), home.begin(), home.end());
    if (line.size() < 2)
        return std::nullopt;
    const Lap lap = Lap::along(line, closed);
    return lap.length() > close ? std::optional(lap) : std::nullopt;
}

/// Smooths out the grid's corners. No point moves by more than half its distance to the road's edge, or else 0.6 m.
Lap smoothed(Lap lap, const Ways& ways) {
    constexpr int rounds = 80;
    const std::vector<glm::vec3> original = lap.points;
    std::vector<float> leeways;
    for (const glm::vec3& point : original) {
        const Ways::Id id = ways.nearest(point, 3);
        leeways.push_back(id == Ways::none ? 0 : std::max(ways.nodes[id].middle / 2, 0.6F));
    }
    for (int round = 0; round < rounds; ++round) {
        const std::vector<glm::vec3> before = lap.points;
        for (std::ptrdiff_t i = lap.closed ? 0 : 1; i < std::ssize(before) - (lap.closed ? 0 : 1); ++i) {
            const glm::vec2 shift = onPlan((before[lap.indexOf(i - 1)] + before[lap.indexOf(i + 1)]) / 4.0F +
                                           before[i] / 2.0F - original[i]);
            lap.points[i] =
                original[i] + atHeight(shift * std::min(1.0F, leeways[i] / (glm::length(shift) + 1e-9F)), 0);
        }
    }
    return lap;
}

} // namespace

Course::Course(const containment::Ground& ground, const glm::vec3& startPoint, const TrackInput& track, bool reversed)
    : ways(ground), start(startPoint),
      lap(track.lap.empty() ? lapByShape(ways, start) : lapThroughPoints(ways, track)) {
    if (!lap)
        return;
    std::vector<glm::vec3> line = smoothed(*lap, ways).points;
    // A loop has no direction of its own, so it leaves the start along whichever of +x and +z it is nearer to.
    const glm::vec2 heading = lap->headingAt(lap->distanceOf(start));
    const std::size_t first = lap->closed ? lap->indexOf(std::lround(lap->distanceOf(start) / lap->spacing)) : 0;
    std::ranges::rotate(line, line.begin() + static_cast<std::ptrdiff_t>(first));
    if (reversed != (track.lap.empty() && heading.x + heading.y < 0))
        std::reverse(line.begin() + (lap->closed ? 1 : 0), line.end());
    lap = Lap::along(line, lap->closed);
}

} // namespace shakedown::driving
