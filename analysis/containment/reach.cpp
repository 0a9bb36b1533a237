#include "analysis/containment/reach.h"

#include <cmath>

namespace shakedown::containment {

float Reach::expectedHeight(const Sample& sample, int heading) const {
    return sample.is(Sample::Air | Sample::Steep)
               ? sample.y
               : sample.y +
                     glm::dot(ground.collision.face(sample.triangle).slope, glm::vec2(headings[heading])) * ground.cell;
}

bool Reach::isOverCrack(const glm::vec3& point) {
    const auto reach = static_cast<float>(ground.rules.carWidth / 4);
    const auto isGround = [&](int heading) {
        return std::ranges::any_of(
            ground.levelsAt(onPlan(point) + glm::vec2(headings[heading]) * reach), [&](const Sample& level) {
                return !level.is(Sample::Steep | Sample::Covered) && std::abs(level.y - point.y) <= reach;
            });
    };
    return (isGround(0) && isGround(2)) || (isGround(1) && isGround(3));
}

SampleId Reach::landingOf(SampleId id, int heading) {
    const Sample& sample = ground[id];
    const ColumnId column = ground.beside(sample.column, heading);
    const float expected = expectedHeight(sample, heading);
    // Nearly always the ground just goes on, with nothing near enough above it to be a ramp.
    for (const SampleId next : ground.samplesIn(column)) {
        const Sample& level = ground[next];
        if (std::abs(level.y - expected) < ground.rules.clearFrom && !level.is(Sample::Steep | Sample::Covered))
            return next;
        if (level.y < expected + std::max<double>(ground.rules.clearTo, 2 * ground.cell) + ground.rules.clearFrom)
            break;
    }
    return unevenLandingOf(id, heading, column);
}

bool Reach::climbsTo(SampleId id, int heading, float y) {
    constexpr int steps = 8;
    const glm::vec2 here = onPlan(ground.positionOf(id));
    float height = ground[id].y;
    for (int step = 1; step <= steps; ++step) {
        const std::span<const Sample> levels =
            ground.levelsAt(here + glm::vec2(headings[heading]) * ground.cell * (static_cast<float>(step) / steps));
        const auto under = std::ranges::find_if(
            levels, [&](const Sample& level) { return level.y < height + ground.rules.clearTo * ground.cell; });
        height = under == levels.end() ? height : std::max(height, under->y);
        if (step == steps / 2 + 2 && height < ground[id].y + ground.rules.clearFrom / 2)
            return false;
    }
    return height > y - ground.rules.clearFrom;
}

SampleId Reach::unevenLandingOf(SampleId id, int heading, ColumnId column) {
    const Sample& sample = ground[id];
    const ReachRules& rules = ground.rules;
    const glm::vec2 here = onPlan(ground.positionOf(id));
    const glm::vec2 halfWay = glm::vec2(headings[heading]) * ground.cell / 2.0F;
    const auto rise =
        static_cast<float>(std::max(rules.step, std::tan(glm::radians(rules.slope)) * rules.cell / 2)) + 0.005F;
    constexpr float steepestFollowed = 10; // m/m; a steeper face stands out as a wall.
    float height = sample.y;
    for (const Sample& level : ground.levelsAt(here + halfWay)) {
        if (level.y <= height + rise) {
            height = level.is(Sample::Steep) ? height : std::max(height, level.y);
            break;
        }
        if (level.y < height + rules.clearTo)
            return Sample::none;
    }
    for (const SampleId next : ground.samplesIn(column)) {
        const Sample& level = ground[next];
        if (level.y >= height + std::max<double>(rise, rules.clearTo)) {
            if (level.y < height + steepestFollowed * ground.cell && climbsTo(id, heading, level.y))
                return Sample::none;
            continue;
        }
        const bool slidesUp =
            sample.is(Sample::Steep) && level.is(Sample::Steep) && level.y > sample.y - ground.cell / 10;
        if (level.y > height + rise || level.is(Sample::Covered) || slidesUp)
            return Sample::none;
        if (level.y >= height - rules.step)
            return next;
        if (level.y < height - rules.drop || isOverCrack(atHeight(here + halfWay * 2.0F, height)))
            break;
        return next;
    }
    return ground.airIn(column, height);
}

/// Beside a wall the car's centre cannot be on the sample itself, so what counts is the ground where it can.
void Reach::judgeExit(SampleId id, bool nearWalls) {
    Sample& sample = ground[id];
    const auto isOut = [](Role role) { return role == Role::Outside || role == Role::Garage; };
    const bool isTight = nearWalls && m_surroundings.clearance() < ground.rules.carWidth / 2;
    const auto isGroundBelow = [&](SampleId level) {
        return ground[level].y < sample.y && ground[level].y > sample.y - ground.rules.drop &&
               !isOut(ground[level].role);
    };
    if (sample.is(Sample::Air) &&
        (std::ranges::any_of(ground.samplesIn(sample.column), isGroundBelow) || isOverCrack(ground.positionOf(id)))) {
        sample.flags |= Sample::Examined;
    } else if (!isTight) {
        sample.flags |= sample.is(Sample::Air) || isOut(sample.role) ? Sample::Exit : Sample::Examined;
    } else if (const std::optional<glm::vec2> centre = m_surroundings.roomForCentre(onPlan(ground.positionOf(id)))) {
        const std::span<const Sample> levels = ground.levelsAt(*centre);
        const auto under = std::ranges::find_if(
            levels, [&](const Sample& level) { return level.y < sample.y + ground.rules.carWidth; });
        const bool isVoid = under == levels.end() || under->y < sample.y - ground.rules.drop;
        const Role role = isVoid ? Role::Plain : under->role;
        if ((isVoid || isOut(role)) && !(isVoid && isOverCrack(atHeight(*centre, sample.y))))
            std::tie(sample.flags, sample.role) = std::pair(sample.flags | Sample::Exit, role);
    }
    if (!sample.is(Sample::Exit | Sample::Air))
        sample.flags |= Sample::Examined;
}

/// Beside a wall, a ledge holds the car up as long as its centre is over it.
bool Reach::canDropTo(SampleId landing, float from) {
    const glm::vec2 point = onPlan(ground.positionOf(landing));
    const std::optional<glm::vec2> centre = m_surroundings.roomForCentre(point);
    const float lowest = from - static_cast<float>(ground.rules.step);
    return centre && (*centre == point || std::ranges::none_of(ground.levelsAt(*centre), [&](const Sample& level) {
               return !level.is(Sample::Steep) && level.y > lowest && level.y < from + ground.rules.carWidth;
           }));
}

void Reach::linkPastWalls(Sample& sample, int heading, SampleId landing) {
    const float expected = expectedHeight(sample, heading);
    // A car that drops, or meets a steep face, carries on as it was going.
    const bool follows = landing != Sample::none && !sample.is(Sample::Steep) &&
                         !ground[landing].is(Sample::Steep | Sample::Air) &&
                         ground[landing].y >= expected - ground.rules.step;
    if (const auto hit = m_surroundings.wallToward(heading, follows ? ground[landing].y : expected)) {
        sample.links[heading] = Sample::blocked | (hit->facesAway ? Sample::facesAway : 0) |
                                static_cast<SampleId>(hit->share * Sample::distanceSteps);
        return;
    }
    const bool drops =
        landing != Sample::none && !sample.is(Sample::Steep) && ground[landing].y < expected - ground.rules.step;
    const float gap =
        landing == Sample::none || (drops && !canDropTo(landing, expected)) ? 0 : m_surroundings.gapToward(heading);
    sample.links[heading] =
        gap < std::min(ground.rules.narrowWidth, ground.rules.carWidth) - 1e-3 ? Sample::none : landing;
    if (gap < ground.rules.carWidth - 1e-3)
        sample.flags |= unsigned{Sample::Narrow} << static_cast<unsigned>(heading);
}

void Reach::examine(SampleId id) {
    Sample& sample = ground[id];
    if (sample.is(Sample::Examined))
        return;
    const bool nearWalls = !ground.wallsNear(sample.column).empty();
    if (nearWalls) {
        m_surroundings.moveTo(id);
        sample.room = static_cast<std::uint8_t>(
            255 * std::clamp(0.5 + (m_surroundings.clearance() - ground.rules.carWidth / 2) / ground.cell, 0.0, 1.0));
    }
    judgeExit(id, nearWalls);
    const bool leadsOn = sample.is(Sample::Examined);
    sample.flags |= Sample::Examined;
    if (!leadsOn || sample.is(Sample::Steep))
        sample.room = 0;
    for (int heading = 0; leadsOn && heading < 4; ++heading) {
        if (nearWalls)
            linkPastWalls(sample, heading, landingOf(id, heading));
        else
            sample.links[heading] = landingOf(id, heading);
    }
}

void Reach::flood(SampleId start, const std::stop_token& stop) {
    // A tile at a time, which keeps its samples in the cache.
    std::deque<SampleId> elsewhere{start};
    std::vector<SampleId> open;
    ground[start].flags |= Sample::Reached;
    for (; !elsewhere.empty() && !stop.stop_requested(); elsewhere.pop_front()) {
        for (open = {elsewhere.front()}; !open.empty();) {
            const SampleId id = m_reached.emplace_back(open.back());
            open.pop_back();
            examine(id);
            const Sample& sample = ground[id];
            if (sample.is(Sample::Exit))
                m_exits.push_back(id);
            for (int heading = 0; heading < 4; ++heading) {
                if (!sample.opens(heading) || ground[sample.links[heading]].is(Sample::Reached))
                    continue;
                Sample& next = ground[sample.links[heading]];
                next.flags |= Sample::Reached;
                next.column / Ground::tileCells == sample.column / Ground::tileCells
                    ? open.push_back(sample.links[heading])
                    : elsewhere.push_back(sample.links[heading]);
            }
        }
    }
    listOneWays();
}

void Reach::listOneWays() {
    for (const SampleId id : m_reached)
        for (int heading = 0; heading < 4; ++heading)
            if (ground[id].opens(heading) && !isTwoWay(id, heading))
                ground[m_oneWays.emplace_back(OneWay{ground[id].links[heading], id, heading}).to].flags |=
                    Sample::HasOneWayIn;
    std::ranges::stable_sort(m_oneWays, {}, &OneWay::to);
}

} // namespace shakedown::containment
