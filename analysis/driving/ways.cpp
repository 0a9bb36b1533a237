#include "analysis/driving/ways.h"

#include <queue>

namespace shakedown::driving {

namespace {

constexpr float waysBin = 16; // m

glm::ivec2 waysBinAt(glm::vec2 point) {
    return glm::floor(glm::clamp(point / waysBin, -1e9F, 1e9F));
}

} // namespace

template <class Visit>
void Ways::forNeighbours(Id id, Visit visit) const {
    const std::array<Id, 4>& links = nodes[id].links;
    for (std::size_t heading = 0; heading < 4; ++heading) {
        if (links[heading] == none)
            continue;
        visit(links[heading]);
        const std::size_t next = (heading + 1) % 4;
        if (const Id corner = nodes[links[heading]].links[next];
            corner != none && links[next] != none && nodes[links[next]].links[heading] == corner)
            visit(corner);
    }
}

template <class IsEdge>
std::vector<glm::vec2> Ways::waysToEdges(IsEdge isEdge) const {
    std::vector<glm::vec2> ways(nodes.size(), glm::vec2(1e9F));
    std::vector<Id> queue;
    for (Id id = 0; id < nodes.size(); ++id)
        if (isEdge(nodes[id]))
            ways[queue.emplace_back(id)] = {};
    std::vector<bool> queued(nodes.size());
    for (std::size_t i = 0; i < queue.size(); ++i) {
        const Id id = queue[i];
        forNeighbours(id, [&](Id other) {
            const glm::vec2 way = ways[id] + onPlan(nodes[id].at - nodes[other].at);
            if (glm::dot(way, way) >= glm::dot(ways[other], ways[other]))
                return;
            ways[other] = way;
            if (!queued[other])
                queued[queue.emplace_back(other)] = true;
        });
    }
    return ways;
}

Ways::Ways(const containment::Ground& ground) {
    using containment::Sample;
    std::vector<Id> ids(ground.size(), none);
    for (containment::SampleId id = 0; id < ground.size(); ++id) {
        if (const Sample& sample = ground[id];
            sample.is(Sample::Allowed) && sample.is(Sample::Reached) && !sample.is(Sample::Steep)) {
            ids[id] = static_cast<Id>(nodes.size());
            nodes.push_back({.at = ground.positionOf(id), .isRoad = sample.role == Role::Road});
            hasRoad |= nodes.back().isRoad;
            m_bins[keyOf(waysBinAt(onPlan(nodes.back().at)))].push_back(ids[id]);
        }
    }
    // The audit assumes that a car climbs high steps, to be safe. A lap should avoid them.
    const float highestStep = 0.3F + 0.7F * ground.cell;
    for (containment::SampleId id = 0; id < ground.size(); ++id)
        for (int heading = 0; ids[id] != none && heading < 4; ++heading)
            if (const Sample& sample = ground[id];
                sample.opens(heading) && std::abs(ground[sample.links[heading]].y - sample.y) < highestStep)
                nodes[ids[id]].links.at(heading) = ids[sample.links[heading]];

    const auto isEdge = [](const Node& node) { return std::ranges::count(node.links, none) > 0; };
    const std::vector<glm::vec2> toEdges = waysToEdges(isEdge);
    const std::vector<glm::vec2> toVerges = !hasRoad ? toEdges : waysToEdges([&](const Node& node) {
        return isEdge(node) || std::ranges::any_of(node.links, [&](Id id) { return nodes[id].isRoad != node.isRoad; });
    });
    for (Id id = 0; id < nodes.size(); ++id) {
        nodes[id].toEdge = toEdges[id];
        nodes[id].middle = glm::length(toVerges[id]);
    }
}

Ways::Id Ways::nearest(const glm::vec3& point, float reach, float leastRoom) const {
    const glm::ivec2 first = waysBinAt(onPlan(point) - reach);
    const glm::ivec2 last = waysBinAt(onPlan(point) + reach);
    Id best = none;
    for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            const auto bin = m_bins.find(keyOf({x, z}));
            for (const Id id : bin == m_bins.end() ? std::span<const Id>() : bin->second)
                if (const float away = glm::length((nodes[id].at - point) * glm::vec3(1, 2, 1));
                    away < reach && nodes[id].room() >= leastRoom) {
                    reach = away;
                    best = id;
                }
        }
    }
    return best;
}

Ways::Tree Ways::treeFrom(Id root, Id goal) const {
    constexpr float offRoad = 20;    // Cost multiplier for ground that is not road.
    constexpr float widestPatch = 3; // m; the furthest that a path strays from the road, as across a painted line.
    Tree tree{{{root, {}}}};
    std::vector<float> costs(nodes.size(), 1e30F);
    costs[root] = 0;
    std::priority_queue<std::pair<float, Id>> open({}, {{0.0F, root}});
    while (!open.empty() && open.top().second != goal) {
        const float cost = -open.top().first;
        const Id id = open.top().second;
        open.pop();
        if (cost > costs[id])
            continue;
        forNeighbours(id, [&, length = tree.steps[id].length](Id other) {
            const Node& node = nodes[other];
            const bool isOff = hasRoad && !node.isRoad;
            const float step = glm::distance(nodes[id].at, node.at);
            const float total = cost + step * (isOff ? offRoad : 1 + 8 / (1 + node.middle * node.middle / 2));
            if (total >= costs[other] || (isOff && goal == none && node.middle > widestPatch))
                return;
            costs[other] = total;
            tree.steps[other] = {id, length + step};
            open.emplace(-total, other);
        });
    }
    return tree;
}

std::vector<Ways::Id> Ways::Tree::pathTo(Id id) const {
    std::vector<Id> path;
    for (; steps.contains(id); id = steps.at(id).before)
        path.push_back(id);
    std::ranges::reverse(path);
    return path;
}

} // namespace shakedown::driving
