#include "analysis/containment/seal.h"

#include <cmath>

namespace shakedown::containment {
namespace {

constexpr float noCeiling = 1e30F;

/// Adds panels from one corner of an outline to the next, as few as the ground and what is over it allow.
void addRibbon(Ground& ground, const SealRules& rules, const Segment& line, std::span<const glm::vec3> points,
               std::vector<Panel>& panels) {
    constexpr float mostRise = 1.5F; // m of ground under one panel.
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
        Stretch here{low.y, high.y, ceilingOver(ground, pointAt(static_cast<float>(step) + 0.5F), low.y)};
        here.ceiling = here.ceiling > high.y + rules.height + mostRise ? noCeiling : here.ceiling;
        if (open && std::max(open->highest, here.highest) - std::min(open->lowest, here.lowest) < mostRise &&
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

/// Each corner moved away from the allowed side. A sharp one is cut short.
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

float ceilingOver(Ground& ground, glm::vec2 point, float base) {
    constexpr float deck = 0.3F; // m
    float ceiling = noCeiling;
    const ColumnId middle = ground.columnAt(point);
    for (int near = 0; near < 9; ++near) {
        const ColumnId side = near == 8 ? middle : ground.beside(middle, near / 2);
        for (const SampleId id : ground.samplesIn(near % 2 == 0 ? side : ground.beside(side, (near / 2 + 1) % 4))) {
            // A bank beside the wall is no level above it: that is as high only as its slope would make it.
            const Sample& level = ground[id];
            const float onItsPlane =
                level.y + glm::dot(ground.collision.face(level.triangle).slope, point - onPlan(ground.positionOf(id)));
            if (level.is(Sample::Allowed) && !level.is(Sample::Steep) &&
                std::min(level.y, onItsPlane) > base + ground.rules.clearTo + deck)
                ceiling = std::min(ceiling, level.y - deck);
        }
    }
    return ceiling;
}

float ceilingAlong(Ground& ground, const Segment& line, float base) {
    const int steps = static_cast<int>(std::min(line.length() / ground.cell, 1e4F)) + 1;
    float ceiling = noCeiling;
    for (int step = 0; step <= steps; ++step)
        ceiling = std::min(
            ceiling,
            ceilingOver(ground, glm::mix(line.from, line.to, static_cast<float>(step) / static_cast<float>(steps)),
                        base));
    return ceiling;
}

void holdEscape(Ground& ground, const glm::vec3& escape, std::vector<Panel>& ribbons) {
    constexpr float reach = 25; // m, as its neighbours on either side were not tried.
    for (Panel& panel : ribbons) {
        if (panel.line.distanceTo(onPlan(escape)) > reach)
            continue;
        const float ceiling = ceilingAlong(ground, panel.line, panel.bottoms[0] + 1);
        panel.tops.fill(std::max(panel.tops[0], std::min(escape.y + escapeMargin, ceiling)));
        if (std::abs(escape.y - panel.bottoms[0]) < escapeMargin && escape.y < panel.bottoms[0] + 1)
            panel.bottoms.fill(std::min(panel.bottoms[0], escape.y - 1));
    }
}

std::vector<Panel> ribbonsAlong(Audit& audit, const std::vector<Outline>& outlines, const SealRules& rules) {
    std::vector<Panel> panels;
    for (const Outline& outline : outlines) {
        std::vector<std::size_t> corners = cornersOf(outline, rules.tolerance);
        const std::size_t first = panels.size();
        std::vector<glm::vec2> front;
        std::ranges::transform(corners, std::back_inserter(front),
                               [&](std::size_t corner) { return onPlan(outline[corner]); });
        for (const std::vector<glm::vec2>& line : {front, behind(front, static_cast<float>(rules.spacing))})
            for (std::size_t i = 1; i < line.size(); ++i)
                if (line[i - 1] != line[i])
                    addRibbon(audit.ground, rules, {line[i - 1], line[i]},
                              std::span(outline).subspan(corners[i - 1], corners[i] - corners[i - 1] + 1), panels);
        for (Panel& panel : std::span(panels).subspan(first))
            panel.facesBothWays = outline.front() != outline.back();
    }
    return panels;
}

TriangleMesh withPanels(TriangleMesh mesh, const std::vector<Panel>& panels) {
    const auto firstPart = static_cast<std::uint32_t>(mesh.parts.size());
    for (const Panel::Step step : {Panel::Step::Ribbon, Panel::Step::Fence, Panel::Step::Barrier, Panel::Step::Garage})
        mesh.parts.push_back({{sealNode, nameOf(step)}, "", sealNode, rgb(0x22d3ee)});
    for (const Panel& panel : panels) {
        const auto first = static_cast<std::uint32_t>(mesh.points.size());
        const std::uint32_t part = firstPart + static_cast<std::uint32_t>(panel.step);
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
