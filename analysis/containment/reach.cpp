#include "analysis/containment/reach.h"

#include <cmath>

namespace shakedown::containment {
namespace {

/// The height of drivable ground that is next to `sample`, and no more than a step over it.
std::optional<float> rimOver(Ground& ground, const Sample& sample) {
    for (int heading = 0; heading < 4; ++heading)
        for (const SampleId id : ground.samplesIn(ground.beside(sample.column, heading)))
            if (const Sample& level = ground[id];
                !level.is(Sample::Steep) && level.y > sample.y && level.y <= sample.y + ground.rules.step)
                return level.y;
    return std::nullopt;
}

} // namespace

float Reach::expectedHeight(const Sample& sample, int heading) const {
    return sample.y + glm::dot(ground.slopeAt(sample), glm::vec2(headings[heading])) * ground.cell;
}

SampleId Reach::landingOverHole(SampleId id, int heading, float height, SampleId below) {
    const Sample& sample = ground[id];
    const ColumnId column = ground.beside(sample.column, heading);
    const float expected = expectedHeight(sample, heading);
    // On a steep face just under its rim, the car is still on the rim. Further down it only slides.
    if (sample.is(Sample::Steep)) {
        const std::optional<float> rim = rimOver(ground, sample);
        if (!rim && below != Sample::none)
            return below;
        height = std::max(height, rim.value_or(height));
    }
    const bool hasSteppedUp = height > std::max(sample.y, expected) + 0.01F;
    const glm::vec2 point = ground.pointOf(ground.cellOf(column));
    const auto width = static_cast<float>(ground.rules.carWidth);
    std::optional<Footing::Rim> rim =
        m_footing.bridgeAt(atHeight(point, hasSteppedUp ? height : expected),
                           hasSteppedUp ? glm::vec2() : ground.slopeAt(sample), sample.triangle);
    if (rim && !rim->isDrivable)
        return below;
    const double depth =
        below == Sample::none ? ground.rules.drop : height - ground[below].y - ground.rules.clearTo - ground.sight;
    if (!rim && depth > ground.rules.step) {
        // Where the ground is uneven, the far rim of a hole can be higher than the car's roof, and still be its rim.
        const float gradient = sample.is(Sample::Air | Sample::Steep) ? 2 : glm::length(ground.slopeAt(sample));
        rim = m_footing.catchUnder(atHeight(point, height), {-depth, ground.rules.clearTo + gradient * width},
                                   sample.triangle);
    }
    if (rim && !rim->isDrivable)
        rim.reset();
    if (below != Sample::none && (!rim || rim->y < ground[below].y + ground.rules.clearFrom))
        return below;
    // A roof that the car is under is no rim, however near it comes to the slope that the car is climbing.
    const auto isInTheWay = [&](SampleId level) {
        return !ground[level].is(Sample::Air) && ground[level].y >= sample.y + ground.rules.clearTo &&
               ground[level].y < rim->y + ground.rules.clearTo;
    };
    if (rim && std::ranges::any_of(ground.samplesIn(sample.column), isInTheWay))
        return Sample::none;
    const auto isLowRoof = [&](SampleId level) {
        return ground[level].y > height && ground[level].y < height + ground.rules.clearTo + width;
    };
    if (!rim && std::ranges::any_of(ground.samplesIn(column), isLowRoof) &&
        m_footing.isCramped(atHeight(point, height)))
        return Sample::none;
    return rim ? ground.airIn(column, rim->y, rim->triangle) : ground.airIn(column, height, sample.triangle, true);
}

SampleId Reach::landingOf(SampleId id, int heading) {
    const Sample& sample = ground[id];
    const ColumnId column = ground.beside(sample.column, heading);
    const float expected = expectedHeight(sample, heading);
    // Fast path: nearly always the ground continues, with nothing near enough above it to be a ramp.
    for (const SampleId next : ground.samplesIn(column)) {
        const Sample& level = ground[next];
        if (std::abs(level.y - expected) < ground.rules.clearFrom && !level.is(Sample::Steep | Sample::Covered))
            return next;
        if (level.y < std::max(expected, sample.y) + std::max<double>(ground.rules.clearTo, 2 * ground.cell) +
                          ground.rules.clearFrom)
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
            if (level.y < height + steepestFollowed * ground.cell &&
                (sample.is(Sample::Air) || climbsTo(id, heading, level.y)))
                return Sample::none;
            continue;
        }
        const bool slidesUp =
            sample.is(Sample::Steep) && level.is(Sample::Steep) && level.y > sample.y - ground.cell / 10;
        if (level.y > height + rise || level.is(Sample::Covered) || slidesUp)
            return Sample::none;
        if (level.y >= std::min(height, expectedHeight(sample, heading)) - rules.step)
            return next;
        return landingOverHole(id, heading, height, level.y < height - rules.drop ? Sample::none : next);
    }
    return landingOverHole(id, heading, height, Sample::none);
}

/// Marks the sample if it is an exit. Beside a wall, uses the ground at the nearest point where the car's centre fits.
void Reach::judgeExit(SampleId id, bool nearWalls) {
    Sample& sample = ground[id];
    const bool isTight = nearWalls && m_surroundings.clearance() < ground.rules.carWidth / 2;
    Role role = sample.role;
    if (sample.is(Sample::Exit) || (!isTight && role != Role::Outside && role != Role::Garage))
        return;
    glm::vec3 centre = ground.positionOf(id);
    bool falls = false;
    if (isTight) {
        const std::optional<glm::vec2> room = m_surroundings.roomForCentre(onPlan(centre));
        const std::span<const Sample> levels = room ? ground.levelsAt(*room) : std::span<const Sample>();
        const auto under = std::ranges::find_if(
            levels, [&](const Sample& level) { return level.y < sample.y + ground.rules.carWidth; });
        const bool isOverVoid = under == levels.end() || under->y < sample.y - ground.rules.drop;
        const Range heights{-ground.rules.drop, ground.rules.clearTo + 2 * ground.rules.carWidth};
        falls = room && isOverVoid && !m_footing.catchUnder(atHeight(*room, sample.y), heights, sample.triangle);
        role = isOverVoid ? Role::Plain : under->role;
        centre = role == Role::Plain ? centre : atHeight(*room, under->y);
    }
    if (falls || role == Role::Garage || (role == Role::Outside && m_footing.isOnWideOutside(centre))) {
        sample.flags |= Sample::Exit;
        sample.role = role;
    }
}

bool Reach::hangsBesideWall(SampleId id) {
    const Sample& sample = ground[id];
    if (!sample.is(Sample::Air) || m_surroundings.clearance() >= ground.rules.carWidth / 2)
        return false;
    const glm::vec2 point = onPlan(ground.positionOf(id));
    const std::optional<glm::vec2> centre = m_surroundings.roomForCentre(point);
    const glm::vec2 slope = ground.slopeAt(sample);
    return centre &&
           !m_footing.bridgeAt(atHeight(*centre, sample.y + glm::dot(slope, *centre - point)), slope, sample.triangle);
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
    const float gap = landing == Sample::none ? 0 : m_surroundings.gapToward(heading);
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
    const bool leadsOn = !sample.is(Sample::Exit) && !(nearWalls && hangsBesideWall(id));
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
    // Flood one tile at a time, which keeps its samples in the CPU cache.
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
