#include "analysis/launches/way_out.h"

namespace shakedown::launches {

namespace {

/// Where an upright plane along the car's way cuts a wall.
struct WallCut {
    float along = 0;
    float low = 0;
    float high = 0;
    glm::vec2 normal{};
    std::uint32_t part = 0;
};

std::vector<WallCut> wallsAcross(const containment::Collision& track, const Segment& way, float floor, float ceiling) {
    const glm::vec2 ahead = (way.to - way.from) / (way.length() + 1e-9F);
    std::vector<WallCut> cuts;
    for (const std::uint32_t triangle : track.trianglesIn(glm::min(way.from, way.to), glm::max(way.from, way.to))) {
        const std::array<glm::vec3, 3> corners = track.mesh().cornersOf(triangle);
        const glm::vec2 normal = onPlan(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
        WallCut cut{0, 1e30F, -1e30F, normal / (glm::length(normal) + 1e-9F), track.mesh().triangles[triangle].part};
        for (std::size_t edge = 0; edge < 3 && !track.face(triangle).drivable; ++edge) {
            const glm::vec3& a = corners.at(edge);
            const glm::vec3& b = corners.at((edge + 1) % 3);
            const float sideOfA = crossOf(ahead, onPlan(a) - way.from);
            const float sideOfB = crossOf(ahead, onPlan(b) - way.from);
            if ((sideOfA < 0) == (sideOfB < 0))
                continue;
            const glm::vec3 point = glm::mix(a, b, sideOfA / (sideOfA - sideOfB));
            cut.along += glm::dot(onPlan(point) - way.from, ahead) / 2;
            cut.low = std::min(cut.low, point.y);
            cut.high = std::max(cut.high, point.y);
        }
        if (cut.along >= 0 && cut.along <= way.length() && cut.high > floor && cut.low < ceiling)
            cuts.push_back(cut);
    }
    std::ranges::stable_sort(cuts, {}, &WallCut::along);
    return cuts;
}

/// Whether the car hit something near `step`: within a car's length, its velocity changed faster than tyres allow.
bool struckNear(const ProvingGround& ground, const std::vector<glm::vec3>& path, std::size_t step) {
    const float hardest = 4 * ground.car->spec().grip * 9.81F / static_cast<float>(ground.rate * ground.rate);
    for (std::size_t i = 1; i + 1 < path.size(); ++i)
        if (glm::distance(onPlan(path[i]), onPlan(path[step])) < 2 * ground.car->spec().half.x &&
            glm::length(onPlan(path[i + 1] - 2.0F * path[i] + path[i - 1])) > hardest)
            return true;
    return false;
}

Cause causeOf(const ProvingGround& ground, const std::vector<WallCut>& cuts, const WallCut& top, float floor,
              bool struck) {
    const containment::Collision& track = ground.track->collision;
    const float thickness = (cuts.back().along - cuts.front().along);
    if (std::ranges::count(track.mesh().parts[top.part].nodes, sealNode) > 0)
        return Cause::Seal;
    if (!struck)
        return Cause::Jump;
    if (track.roles()[top.part] == Role::Fence)
        return Cause::LonePanel;
    if (thickness < 0.3F)
        return Cause::ThinWall;
    return top.high - floor < 2 * ground.car->spec().rideHeight + 0.3F ? Cause::WallAsRamp : Cause::HighWall;
}

int staticFaultAt(const containment::Faults& faults, const glm::vec3& foot, float reach) {
    int rank = 0;
    for (std::size_t leak = 0; leak < faults.leaks.size(); ++leak)
        for (const glm::vec3& crossing : faults.leaks[leak].crossings)
            if (const float away = glm::distance(crossing, foot); away < reach) {
                reach = away;
                rank = static_cast<int>(leak) + 1;
            }
    for (std::size_t trap = 0; trap < faults.traps.size() && rank == 0; ++trap)
        if (glm::distance(onPlan(faults.traps[trap].at), onPlan(foot)) < reach + std::sqrt(faults.traps[trap].area))
            rank = -static_cast<int>(trap) - 1;
    return rank;
}

} // namespace

int leakAt(const ProvingGround& ground, const glm::vec3& at) {
    return staticFaultAt(ground.track->audit.faults, atHeight(onPlan(at), ground.region->groundAt(at).value_or(at.y)),
                         ground.car->spec().turningRoom());
}

Escape wayOutOf(const ProvingGround& ground, const std::vector<glm::vec3>& path, std::size_t escapedAt) {
    constexpr float runIn = 1.5F; // m before the last point inside to look for walls, as a cell may reach past one.
    std::size_t inside = escapedAt;
    while (inside > 0 && !ground.region->holds(path[inside], 0, 0))
        --inside;
    std::size_t before = inside;
    while (before > 0 && glm::distance(onPlan(path[before]), onPlan(path[inside])) < runIn)
        --before;

    const float floor = ground.region->groundAt(path[inside]).value_or(path[inside].y);
    Escape escape{path[inside], static_cast<float>(escapedAt) / static_cast<float>(ground.rate)};
    for (const glm::vec3& point : std::span(path).subspan(inside))
        if (point.y > ground.region->bottom() - 1)
            escape.distance = std::max(escape.distance, glm::distance(onPlan(point), onPlan(escape.at)));
    const auto leaving = std::span(path).subspan(inside, escapedAt - inside + 1);
    const float peak = std::ranges::max(leaving, {}, [](const glm::vec3& point) { return point.y; }).y;
    const bool sinks = path[escapedAt].y < floor && peak < floor + 2 * ground.car->spec().rideHeight;
    escape.height = (sinks ? path[escapedAt].y : peak) - floor;
    escape.leak = leakAt(ground, escape.at);

    const Segment way{onPlan(path[before]), onPlan(path[escapedAt])};
    const std::vector<WallCut> cuts = wallsAcross(ground.track->collision, way, floor + 0.2F, peak + 1);
    if (cuts.empty() || sinks) {
        escape.way =
            sinks ? Way::Under : (escape.height > 3 * ground.car->spec().rideHeight ? Way::Over : Way::Through);
        escape.cause = std::array{Cause::Gap, Cause::Jump, Cause::Hole}.at(static_cast<std::size_t>(escape.way));
        return escape;
    }
    const WallCut top = std::ranges::max(cuts, {}, &WallCut::high);
    const glm::vec2 crossing = glm::mix(way.from, way.to, top.along / way.length());
    const float y =
        std::ranges::min(std::span(path).subspan(before, escapedAt - before + 1), {}, [&](const glm::vec3& point) {
            return glm::distance(onPlan(point), crossing);
        }).y;
    const float bottom = std::ranges::min(cuts, {}, &WallCut::low).low;
    escape.way = y > top.high ? Way::Over : (y < bottom ? Way::Under : Way::Through);
    escape.cause = causeOf(ground, cuts, top, floor, escape.way != Way::Over || struckNear(ground, path, inside));
    escape.part = static_cast<int>(top.part);
    return escape;
}

} // namespace shakedown::launches
