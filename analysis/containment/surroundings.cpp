#include "analysis/containment/surroundings.h"

#include <cmath>

namespace shakedown::containment {
namespace {

/// Where a triangle cuts the vertical plane through `origin` along `direction`. Each end is (distance along, height).
std::optional<Segment> sectionOf(const Wall& wall, glm::vec2 origin, glm::vec2 direction) {
    std::array<glm::vec2, 2> ends{};
    std::size_t found = 0;
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const glm::vec3& a = wall.corners[edge];
        const glm::vec3& b = wall.corners[edge == 2 ? 0 : edge + 1];
        const float first = crossOf(direction, onPlan(a) - origin);
        const float second = crossOf(direction, onPlan(b) - origin);
        if ((first < 0) == (second < 0))
            continue;
        const float share = first / (first - second);
        ends[found++ % 2] = {
            glm::mix(glm::dot(onPlan(a) - origin, direction), glm::dot(onPlan(b) - origin, direction), share),
            glm::mix(a.y, b.y, share)};
    }
    return found == 2 ? std::optional(Segment{ends[0], ends[1]}) : std::nullopt;
}

/// `point`, moved towards `from` if necessary to be within `reach` of it.
glm::vec2 within(glm::vec2 from, glm::vec2 point, float reach) {
    const float distance = glm::distance(from, point);
    return distance > reach ? from + (point - from) * (reach / distance) : point;
}

/// Narrows `shares` to the part of a line in which a value that goes from `from` to `to` lies between two levels.
void clipShares(float from, float to, float low, float high, std::pair<float, float>& shares) {
    if (from == to) {
        shares.second = from >= low && from <= high ? shares.second : -1;
        return;
    }
    const auto [enter, leave] = std::minmax({(low - from) / (to - from), (high - from) / (to - from)});
    shares = {std::max(shares.first, enter), std::min(shares.second, leave)};
}

} // namespace

void Surroundings::moveTo(SampleId id, bool wantsAll) {
    const Sample& sample = m_ground[id];
    m_at = m_ground.positionOf(id);
    m_slope = m_ground.slopeAt(sample);
    m_clearance = m_ground.sight;
    m_walls.clear();
    m_obstacles.clear();
    const glm::vec2 here = onPlan(m_at);
    const auto headroom = static_cast<float>(m_ground.rules.clearTo);
    const float climb = glm::length(m_slope) * m_ground.sight;
    m_inSight.clear();
    float nearestWall = m_ground.sight;
    for (const Wall* wall : m_ground.wallsNear(sample.column)) {
        const float away = std::max(glm::distance(here, glm::clamp(here, onPlan(wall->low), onPlan(wall->high))),
                                    std::abs(glm::dot(wall->normal, m_at - wall->corners[0])) -
                                        std::abs(wall->normal.y) * (headroom + climb + 2 * m_ground.cell));
        if (away <= m_ground.cell + 1)
            m_walls.emplace_back(wall, away);
        if (away > m_ground.sight || wall->high.y < m_at.y - climb + m_ground.rules.clearFrom ||
            wall->low.y > m_at.y + climb + headroom)
            continue;
        m_inSight.push_back(wall);
        nearestWall = std::min(nearestWall, away);
    }
    if (nearestWall > m_ground.cell + m_ground.rules.carWidth / 2 && !wantsAll)
        m_inSight.clear();
    for (const Wall* wall : m_inSight) {
        const std::optional<Segment> slice = bodySliceOf(*wall);
        const float distance = slice ? slice->distanceTo(here) : m_ground.sight;
        if (distance >= m_ground.sight || isStep(*wall, slice->nearestTo(here)))
            continue;
        const glm::vec2 nearest = slice->nearestTo(here);
        m_obstacles.push_back(
            {within(nearest, slice->from, m_ground.sight), within(nearest, slice->to, m_ground.sight)});
        if (distance < m_clearance) {
            m_clearance = distance;
            m_towardWall = (nearest - here) / (distance + 1e-9F);
        }
    }
    m_gapsFound = false;
    m_openDepth = m_ground.sight;
    for (const Segment& obstacle : m_obstacles)
        m_openDepth = std::min(
            {m_openDepth, glm::dot(obstacle.from - here, m_towardWall), glm::dot(obstacle.to - here, m_towardWall)});
}

std::optional<Segment> Surroundings::bodySliceOf(const Wall& wall) const {
    std::array<float, 3> heights{};
    for (std::size_t i = 0; i < 3; ++i)
        heights[i] = wall.corners[i].y - m_at.y - glm::dot(m_slope, onPlan(wall.corners[i] - m_at));
    std::array<glm::vec2, 6> ring{};
    std::size_t count = 0;
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const std::size_t next = edge == 2 ? 0 : edge + 1;
        std::pair shares{0.0F, 1.0F};
        clipShares(heights[edge], heights[next], static_cast<float>(m_ground.rules.clearFrom),
                   static_cast<float>(m_ground.rules.clearTo), shares);
        if (shares.first > shares.second)
            continue;
        for (const float share : {shares.first, shares.second})
            ring[count++] = onPlan(wall.corners[edge]) + onPlan(wall.corners[next] - wall.corners[edge]) * share;
    }
    if (count == 0)
        return std::nullopt;
    if (std::abs(wall.normal.y) < 0.1F) { // A vertical wall is a single line from above.
        const auto [first, last] = std::ranges::minmax(std::span(ring).first(count), {}, [&](glm::vec2 point) {
            return crossOf(onPlan(wall.normal), point - onPlan(m_at));
        });
        return Segment{first, last};
    }
    Segment nearest{ring[count - 1], ring[0]};
    for (std::size_t i = 1; i < count; ++i)
        if (const Segment side{ring[i - 1], ring[i]};
            side.from != side.to && side.distanceTo(onPlan(m_at)) < nearest.distanceTo(onPlan(m_at)))
            nearest = side;
    return nearest;
}

bool Surroundings::isStep(const Wall& wall, glm::vec2 point) {
    constexpr float tread = 0.25F; // m; the ground on top must be this deep.
    constexpr float lip = 0.15F;   // m; the face may rise this far above that ground.
    const Role role = m_ground.collision.face(wall.triangle).role;
    if (role == Role::Barrier || role == Role::Fence)
        return false;
    const glm::vec2 inward =
        glm::normalize(onPlan(wall.normal)) * (glm::dot(onPlan(wall.normal), point - onPlan(m_at)) < 0 ? -1.0F : 1.0F);
    point = glm::mix(point, onPlan(wall.corners[0] + wall.corners[1] + wall.corners[2]) / 3.0F,
                     std::min(0.02F / (glm::distance(onPlan(wall.low), onPlan(wall.high)) + 0.02F), 1.0F) * 3);
    const std::optional<Segment> section = sectionOf(wall, point, inward);
    const glm::vec2 top =
        !section ? glm::vec2(0, wall.high.y) : (section->from.y > section->to.y ? section->from : section->to);
    const float below = m_at.y + glm::dot(m_slope, point - onPlan(m_at));
    const auto step = static_cast<float>(m_ground.rules.step);
    if (top.y - below > m_ground.rules.clearTo + step)
        return false;
    const auto floorAt = [&](float offset, float highest) {
        for (const Sample& level : m_ground.levelsAt(point + inward * (top.x + offset)))
            if (level.y <= highest)
                return level.is(Sample::Steep | Sample::Covered) ? -1e30F : level.y;
        return -1e30F;
    };
    // Ground that a car can drive under is a roof, and the wall goes on through it.
    const float own = floorAt(-tread, below + step);
    const float front = own > below - step ? own : floorAt(-tread, std::max(top.y, below + step) + lip);
    if (front >= top.y - lip) // The car is on top of the wall.
        return true;
    const float highest = std::max(front, below) + step + 0.005F;
    return top.y - lip <= highest && (floorAt(tread, highest) >= top.y - lip ||
                                      (std::abs(wall.normal.y) > 0.1F && floorAt(2 * tread, highest) >= top.y - lip));
}

/// Thins the obstacles. Foliage can give hundreds of them, and testing every pair would take seconds.
void Surroundings::keepNearestInEachDirection() {
    constexpr int directions = 16;
    std::array<std::pair<float, Segment>, directions> nearest{};
    nearest.fill({m_ground.sight, {}});
    for (const Segment& obstacle : m_obstacles) {
        const glm::vec2 away = obstacle.nearestTo(onPlan(m_at)) - onPlan(m_at);
        const float quarters = away.x / (std::abs(away.x) + std::abs(away.y) + 1e-9F);
        auto& best =
            nearest[static_cast<int>((away.y < 0 ? 3 + quarters : 1 - quarters) * directions / 4) % directions];
        if (glm::length(away) < best.first)
            best = {glm::length(away), obstacle};
    }
    m_obstacles.clear();
    for (const auto& [distance, obstacle] : nearest)
        if (distance < m_ground.sight)
            m_obstacles.push_back(obstacle);
}

void Surroundings::findGaps() {
    m_gaps.clear();
    m_closePairs.clear();
    if (m_obstacles.size() > 24)
        keepNearestInEachDirection();
    for (std::size_t i = 1; i < m_obstacles.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const Segment gap = shortestBetween(m_obstacles[i], m_obstacles[j]);
            if (gap.length() >= m_ground.rules.carWidth)
                continue;
            m_closePairs.emplace_back(i, j);
            if (gap.length() > 0.01F && gap.distanceTo(onPlan(m_at)) <= m_ground.cell)
                m_gaps.push_back(gap);
        }
    }
}

float Surroundings::gapToward(int heading) {
    auto narrowest = static_cast<float>(m_ground.rules.carWidth);
    // A gap that is too narrow has an end within half a car of any way through it, and lies among the obstacles.
    if (m_clearance > m_ground.cell + narrowest / 2 ||
        m_openDepth > std::max(glm::dot(glm::vec2(headings[heading]), m_towardWall) * m_ground.cell, 0.0F))
        return narrowest;
    if (!std::exchange(m_gapsFound, true))
        findGaps();
    const Segment way{onPlan(m_at), onPlan(m_at) + glm::vec2(headings[heading]) * m_ground.cell};
    const auto consider = [&](const Segment& gap) {
        if (gap.crosses(way))
            narrowest = std::min(narrowest, gap.length());
    };
    std::ranges::for_each(m_gaps, consider);
    // Between walls that run side by side, the shortest way could be anywhere, so measure straight across too.
    m_nearest.clear();
    for (const Segment& obstacle : m_obstacles)
        m_nearest.push_back(obstacle.nearestTo((way.from + way.to) / 2.0F));
    for (const auto& [i, j] : m_closePairs)
        consider({m_nearest[i], m_nearest[j]});
    return narrowest;
}

std::optional<glm::vec2> Surroundings::roomForCentre(glm::vec2 near) const {
    const auto radius = static_cast<float>(m_ground.rules.carWidth / 2);
    glm::vec2 centre = near;
    for (int push = 0; push < 4 && !m_obstacles.empty(); ++push) {
        const glm::vec2 nearest = std::ranges::min(m_obstacles, {}, [&](const Segment& obstacle) {
                                      return obstacle.distanceTo(centre);
                                  }).nearestTo(centre);
        const float distance = glm::distance(centre, nearest);
        if (distance > radius * 0.98F)
            return std::ranges::none_of(m_obstacles,
                                        [&](const Segment& obstacle) {
                                            return obstacle.crosses({near, centre});
                                        })
                       ? std::optional(centre)
                       : std::nullopt;
        if (distance < 1e-3F)
            break;
        centre = nearest + (centre - nearest) * (radius / distance);
    }
    return m_obstacles.empty() ? std::optional(centre) : std::nullopt;
}

std::optional<Surroundings::Hit> Surroundings::wallToward(int heading, float y) {
    constexpr float backing = 1; // m; a wall that faces the car from this close behind makes up for one that does not.
    const glm::vec2 direction = headings[heading];
    const float cell = m_ground.cell;
    std::optional<Hit> hit;
    bool isFaced = false;
    if (std::ranges::none_of(m_walls, [&](const auto& near) { return near.second <= cell + 1e-3F; }))
        return hit;
    for (const auto& [wall, away] : m_walls) {
        if ((heading < 2 ? wall->high : -wall->low)[heading % 2 * 2] <
            (heading < 2 ? m_at : -m_at)[heading % 2 * 2] - 1e-3F)
            continue; // The wall is behind the car.
        const std::optional<Segment> section = sectionOf(*wall, onPlan(m_at), direction);
        if (!section)
            continue;
        const auto overGround = [&](glm::vec2 end) { return end.y - m_at.y - (y - m_at.y) * end.x / cell; };
        std::pair shares{0.0F, 1.0F};
        clipShares(overGround(section->from), overGround(section->to), static_cast<float>(m_ground.rules.clearFrom),
                   static_cast<float>(m_ground.rules.clearTo), shares);
        clipShares(section->from.x, section->to.x, -1e-3F, cell + backing, shares);
        if (shares.first > shares.second)
            continue;
        isFaced |= glm::dot(onPlan(wall->normal), direction) < 0;
        const float along = std::min(glm::mix(section->from.x, section->to.x, shares.first),
                                     glm::mix(section->from.x, section->to.x, shares.second));
        if (along <= cell + 1e-3F && (!hit || along < hit->share * cell) &&
            !isStep(*wall, onPlan(m_at) + direction * along))
            hit = {std::clamp(along / cell, 0.0F, 1.0F), false, wall->triangle};
    }
    if (hit)
        hit->facesAway = !isFaced && hit->share > 0.002F; // Any nearer, and the wall's side cannot be told.
    return hit;
}

} // namespace shakedown::containment
