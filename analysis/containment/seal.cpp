#include "analysis/containment/seal.h"

#include <cmath>

namespace shakedown::containment {
namespace {

constexpr float noCeiling = 1e30F;

/// The lowest ground that a car could be on at `point`, as it leaves the enclosure from `base`.
float footOf(const Enclosure& enclosure, glm::vec2 point, float base) {
    Ground& ground = enclosure.ground;
    const auto levels = ground.levelsAt(point);
    const auto under =
        std::ranges::find_if(levels, [&](const Sample& level) { return level.y < base + ground.rules.step; });
    const float foot = under == levels.end() ? base : under->y;
    bool isRoadBelow = false; // The wall must not reach down onto enclosed ground below.
    if (foot < base - ground.rules.clearTo)
        enclosure.forSamplesNear(
            point, 1, [&](SampleId id) { isRoadBelow |= std::abs(ground[id].y - foot) < ground.rules.step; });
    return isRoadBelow || foot < base - 4 * ground.cell ? base : std::min(foot, base);
}

/// The highest ground of the enclosure from which a car could drop over a wall at `point`.
float highestNear(const Enclosure& enclosure, glm::vec2 point, float base) {
    float highest = base;
    enclosure.forSamplesNear(point, 3, [&](SampleId id) {
        if (const float y = enclosure.ground[id].y; y < base + enclosure.ground.rules.drop + 1)
            highest = std::max(highest, y);
    });
    return highest;
}

/// The samples near `point` that are at about the height `base`, and those that a car reaches from them close by.
std::vector<SampleId> ownSurfaceAt(const Enclosure& enclosure, glm::vec2 point, float base) {
    const Ground& ground = enclosure.ground;
    std::vector<SampleId> near;
    std::vector<SampleId> surface;
    enclosure.forSamplesNear(point, 3, [&](SampleId id) {
        (std::abs(ground[id].y - base) < ground.rules.step ? surface : near).push_back(id);
    });
    for (std::size_t i = 0; i < surface.size(); ++i) // NOLINT(modernize-loop-convert): it grows.
        for (const SampleId next : ground[surface[i]].links)
            if (std::erase(near, next) > 0)
                surface.push_back(next);
    return surface;
}

/// Adds panels from one corner of an outline to the next, as few as the ground and what is over it allow.
void addRibbon(const Enclosure& enclosure, const SealRules& rules, const Segment& line,
               std::span<const glm::vec3> points, std::vector<Panel>& panels) {
    constexpr float mostRise = 1.5F; // Greatest range of ground heights under one panel, in metres.
    const Ground& ground = enclosure.ground;
    const int steps = static_cast<int>(line.length() / ground.cell) + 1;
    const auto pointAt = [&](float step) { return glm::mix(line.from, line.to, step / static_cast<float>(steps)); };
    struct Stretch {
        float lowest = 0;
        float highest = 0;
        float ceiling = 0;
    };
    std::optional<Stretch> open;
    for (int step = 0; step < steps; ++step) {
        const std::size_t first = step * (points.size() - 1) / steps;
        const std::size_t end = std::min((step + 1) * (points.size() - 1) / steps + 2, points.size());
        const auto [low, high] =
            std::ranges::minmax(points.subspan(first, end - first), {}, [](const glm::vec3& point) { return point.y; });
        const Segment piece{pointAt(static_cast<float>(step)), pointAt(static_cast<float>(step + 1))};
        const float overDrop = highestNear(enclosure, (piece.from + piece.to) / 2.0F, high.y) +
                               static_cast<float>(ground.rules.clearTo - rules.height);
        Stretch here{std::min(footOf(enclosure, piece.from, low.y), footOf(enclosure, piece.to, low.y)),
                     std::max(high.y, overDrop), ceilingAlong(enclosure, piece, low.y)};
        here.ceiling = here.ceiling > here.highest + rules.height + mostRise ? noCeiling : here.ceiling;
        if (open &&
            std::max(open->highest, here.highest) - std::min(open->lowest, here.lowest) <
                mostRise + here.highest - here.lowest - (high.y - low.y) &&
            std::abs(open->ceiling - here.ceiling) < 0.3F)
            here = {std::min(open->lowest, here.lowest), std::max(open->highest, here.highest),
                    std::min(open->ceiling, here.ceiling)};
        else
            panels.push_back({Panel::Step::Ribbon, {pointAt(static_cast<float>(step))}});
        open = here;
        panels.back().line.to = step + 1 == steps ? line.to : pointAt(static_cast<float>(step + 1));
        panels.back().bottoms.fill(here.lowest - static_cast<float>(rules.depth));
        panels.back().tops.fill(std::min(here.highest + static_cast<float>(rules.height), here.ceiling));
    }
}

/// Moves each corner `distance` away from the allowed side. The offset is limited at sharp corners.
std::vector<glm::vec2> behind(const std::vector<glm::vec2>& corners, float distance) {
    const bool closed = corners.front() == corners.back();
    const auto outward = [&](std::size_t side) {
        const glm::vec2 along = corners[side + 1] - corners[side];
        return glm::vec2(along.y, -along.x) / (glm::length(along) + 1e-9F);
    };
    std::vector<glm::vec2> moved;
    for (std::size_t i = 0, last = corners.size() - 2; i < corners.size(); ++i) {
        const glm::vec2 before = outward(i > 0 ? i - 1 : (closed ? last : 0));
        const glm::vec2 after = outward(i <= last ? i : (closed ? 0 : last));
        moved.push_back(corners[i] + (before + after) * distance / std::max(1 + glm::dot(before, after), 0.7F));
    }
    return moved;
}

} // namespace

std::string nameOf(Panel::Step step) {
    return std::array{"ribbons", "fence_backings", "raised_barriers", "garage_boxes"}.at(
        static_cast<std::size_t>(step));
}

float ceilingOver(const Enclosure& enclosure, glm::vec2 point, float base) {
    constexpr float deck = 0.3F; // m
    Ground& ground = enclosure.ground;
    const auto lowest = static_cast<float>(base + ground.rules.clearTo + deck);
    float ceiling = noCeiling;
    enclosure.forSamplesNear(point, 1, [&](SampleId id) {
        // A bank or a cliff beside the wall is not a level above: its plane or its ground does not cover the wall.
        const float y = ground[id].y;
        const float onItsPlane = y + glm::dot(ground.slopeAt(ground[id]), point - onPlan(ground.positionOf(id)));
        const auto goesOn = [&](const Sample& level) { return std::abs(level.y - onItsPlane) < ground.rules.step; };
        const auto isLower = [&](const Sample& level) { return level.y < onItsPlane - ground.rules.clearTo; };
        if (std::min(y, onItsPlane) <= lowest || y - deck >= ceiling ||
            std::ranges::none_of(ground.levelsAt(point), goesOn))
            return;
        if (ground[id].role == Role::Road || std::ranges::any_of(ground.levelsAt(point), isLower) ||
            std::ranges::count(ownSurfaceAt(enclosure, point, base), id) == 0)
            ceiling = std::min(y, onItsPlane) - deck;
    });
    return ceiling;
}

float ceilingAlong(const Enclosure& enclosure, const Segment& line, float base) {
    const int steps = static_cast<int>(std::min(line.length() / enclosure.ground.cell, 1e4F)) + 1;
    float ceiling = noCeiling;
    for (int step = 0; step <= steps; ++step)
        ceiling = std::min(
            ceiling,
            ceilingOver(enclosure, glm::mix(line.from, line.to, static_cast<float>(step) / static_cast<float>(steps)),
                        base));
    return ceiling;
}

void holdEscape(const Enclosure& enclosure, const glm::vec3& escape, std::vector<Panel>& ribbons) {
    constexpr float reach = 25; // m; wide, because no launch tried the points on either side.
    for (Panel& panel : ribbons) {
        if (panel.line.distanceTo(onPlan(escape)) > reach)
            continue;
        const float ceiling = ceilingAlong(enclosure, panel.line, panel.bottoms[0] + 1);
        panel.tops.fill(std::max(panel.tops[0], std::min(escape.y + escapeMargin, ceiling)));
        if (std::abs(escape.y - panel.bottoms[0]) < escapeMargin && escape.y < panel.bottoms[0] + 1)
            panel.bottoms.fill(std::min(panel.bottoms[0], escape.y - 1));
    }
}

std::vector<Panel> ribbonsRound(const Enclosure& enclosure, const SealRules& rules) {
    std::vector<Panel> panels;
    for (const Outline& outline : outlinesOf(enclosure)) {
        std::vector<std::size_t> corners = cornersOf(outline, rules.tolerance);
        const std::size_t first = panels.size();
        std::vector<glm::vec2> front;
        std::ranges::transform(corners, std::back_inserter(front),
                               [&](std::size_t corner) { return onPlan(outline[corner]); });
        std::vector<std::vector<glm::vec2>> lines{front};
        // Round a small island, a second wall would come out on the far side of the first.
        const auto isFar = [&](glm::vec2 corner) { return glm::distance(corner, front[0]) > 3 * rules.spacing; };
        if (front.front() != front.back() || std::ranges::any_of(front, isFar))
            lines.push_back(behind(front, static_cast<float>(rules.spacing)));
        for (const std::vector<glm::vec2>& line : lines)
            for (std::size_t i = 1; i < line.size(); ++i)
                if (line[i - 1] != line[i])
                    addRibbon(enclosure, rules, {line[i - 1], line[i]},
                              std::span(outline).subspan(corners[i - 1], corners[i] - corners[i - 1] + 1), panels);
        for (Panel& panel : std::span(panels).subspan(first))
            panel.facesBothWays = outline.front() != outline.back();
    }
    return panels;
}

TriangleMesh meshOf(const std::vector<Panel>& panels, const Space& space) {
    TriangleMesh mesh{.space = space};
    for (const Panel::Step step : {Panel::Step::Ribbon, Panel::Step::Fence, Panel::Step::Barrier, Panel::Step::Garage})
        mesh.parts.push_back({{sealNode, nameOf(step)}, "", sealNode, rgb(0x22d3ee)});
    for (const Panel& panel : panels) {
        const auto first = static_cast<std::uint32_t>(mesh.points.size());
        const auto part = static_cast<std::uint32_t>(panel.step);
        mesh.points.insert(mesh.points.end(),
                           {atHeight(panel.line.from, panel.bottoms[0]), atHeight(panel.line.to, panel.bottoms[1]),
                            atHeight(panel.line.to, panel.tops[1]), atHeight(panel.line.from, panel.tops[0])});
        mesh.triangles.insert(mesh.triangles.end(),
                              {{{first, first + 1, first + 2}, part}, {{first, first + 2, first + 3}, part}});
        if (panel.facesBothWays)
            mesh.triangles.insert(mesh.triangles.end(),
                                  {{{first, first + 2, first + 1}, part}, {{first, first + 3, first + 2}, part}});
    }
    return mesh;
}

} // namespace shakedown::containment
