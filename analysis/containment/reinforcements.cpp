#include "analysis/containment/seal.h"

#include <cmath>
#include <map>

namespace shakedown::containment {
namespace {

struct TopEdge {
    glm::vec3 from{};
    glm::vec3 to{};
    float foot = 0;
    Role role = Role::Plain;
};

/// The top edges of the fences and barriers: edges with a wall under them, and none over them.
std::vector<TopEdge> topEdgesOf(const Collision& collision) {
    using Key = std::array<std::int64_t, 6>;
    const auto keyFor = [](const glm::vec3& a, const glm::vec3& b) {
        const auto rounded = [](const glm::vec3& point) {
            return std::array{std::llround(point.x * 200), std::llround(point.y * 200), std::llround(point.z * 200)};
        };
        const auto [first, second] = std::minmax({rounded(a), rounded(b)});
        return Key{first[0], first[1], first[2], second[0], second[1], second[2]};
    };
    std::map<Key, std::optional<TopEdge>> edges;
    for (std::size_t triangle = 0; triangle < collision.mesh().triangles.size(); ++triangle) {
        const Face& face = collision.face(triangle);
        const std::array<glm::vec3, 3> corners = collision.mesh().cornersOf(triangle);
        for (std::size_t edge = 0; face.isWall && (face.role == Role::Fence || face.role == Role::Barrier) && edge < 3;
             ++edge) {
            const glm::vec3& a = corners.at(edge);
            const glm::vec3& b = corners.at((edge + 1) % 3);
            const glm::vec3& third = corners.at((edge + 2) % 3);
            const glm::vec2 along = onPlan(b - a);
            if (glm::length(along) < std::max(std::abs(b.y - a.y) / 2, 0.05F))
                continue;
            const bool hangs =
                third.y < glm::mix(a.y, b.y, glm::dot(onPlan(third - a), along) / glm::dot(along, along));
            const auto entry = edges.try_emplace(keyFor(a, b), TopEdge{a, b, third.y, face.role}).first;
            if (!hangs)
                entry->second.reset();
        }
    }
    std::vector<TopEdge> tops;
    for (const auto& [key, edge] : edges)
        if (edge)
            tops.push_back(*edge);
    return tops;
}

/// Whether allowed ground lies just off the side of `line` that a panel would face, within reach of these heights.
bool facesAllowed(Ground& ground, const Segment& line, float foot, float top) {
    const glm::vec2 along = (line.to - line.from) / line.length();
    for (const float share : {0.15F, 0.5F, 0.85F})
        for (const float off : {0.75F, 1.5F})
            for (const SampleId id : ground.samplesIn(ground.columnAt(
                     glm::mix(line.from, line.to, share) + glm::vec2(-along.y, along.x) * off * ground.cell)))
                if (ground[id].is(Sample::Allowed) && ground[id].y < top && ground[id].y > foot - ground.rules.clearTo)
                    return true;
    return false;
}

void reinforce(const Enclosure& enclosure, const SealRules& rules, const TopEdge& edge, std::vector<Panel>& panels) {
    Ground& ground = enclosure.ground;
    const Segment line{onPlan(edge.from), onPlan(edge.to)};
    const float top = std::max(edge.from.y, edge.to.y);
    if (!facesAllowed(ground, line, edge.foot, top))
        return;
    const bool isFence = edge.role == Role::Fence;
    const glm::vec2 along = (line.to - line.from) / line.length();
    // A fence with allowed ground on both sides has no room behind it, so its backing goes in the fence's own plane.
    const float back =
        isFence && !facesAllowed(ground, {line.to, line.from}, edge.foot, top) ? static_cast<float>(rules.spacing) : 0;
    const glm::vec2 shift = glm::vec2(along.y, -along.x) * back;
    Panel panel{isFence ? Panel::Step::Fence : Panel::Step::Barrier, {line.from + shift, line.to + shift}};
    const float ceiling = ceilingAlong(enclosure, panel.line, edge.foot);
    for (std::size_t end = 0; end < 2; ++end) {
        const float y = end == 0 ? edge.from.y : edge.to.y;
        panel.bottoms.at(end) = isFence ? std::min(edge.foot, y) - static_cast<float>(rules.depth) : y;
        panel.tops.at(end) = std::min(y + static_cast<float>(isFence ? rules.fenceRise : rules.barrierRise), ceiling);
    }
    if (panel.tops[0] > panel.bottoms[0] && panel.tops[1] > panel.bottoms[1])
        panels.push_back(panel);
}

} // namespace

std::vector<Panel> reinforcementsOf(const Audit& audit, const Enclosure& enclosure, const SealRules& rules) {
    std::vector<Panel> panels;
    glm::vec2 low(1e30F);
    glm::vec2 high(-1e30F);
    for (const SampleId id : audit.regions.allowed) {
        low = glm::min(low, onPlan(audit.ground.positionOf(id)));
        high = glm::max(high, onPlan(audit.ground.positionOf(id)));
    }
    for (const TopEdge& edge : topEdgesOf(audit.ground.collision)) {
        if (const glm::vec2 middle = onPlan(edge.from + edge.to) / 2.0F;
            glm::distance(middle, glm::clamp(middle, low, high)) >
            glm::distance(edge.from, edge.to) + audit.ground.sight)
            continue;
        reinforce(enclosure, rules, edge, panels);
        reinforce(enclosure, rules, {edge.to, edge.from, edge.foot, edge.role}, panels);
    }
    for (const Footprint& garage : audit.ground.collision.garages()) {
        const float bottom = garage.low.y - static_cast<float>(rules.depth);
        for (std::size_t i = 0; i < garage.outline.size(); ++i)
            panels.push_back({Panel::Step::Garage,
                              {garage.outline[(i + 1) % garage.outline.size()], garage.outline[i]},
                              {bottom, bottom},
                              {garage.high.y, garage.high.y}});
    }
    return panels;
}

} // namespace shakedown::containment
