#include "sim/slide/surface.h"

#include <algorithm>
#include <cmath>

namespace shakedown::slide {
namespace {

constexpr std::array<std::size_t, 4> cornerOffsets{0, 1, Sheet::stride, Sheet::stride + 1};
constexpr double laneThickness = 0.5; // m; a particle further below the lane is under the slide, and is left there.

/// A point's position relative to the slide's lane and nearer rail.
struct Station {
    double above = 0;    ///< m over the lane.
    double overRail = 0; ///< m over the middle of the nearer rail.
    glm::dvec3 up{};     ///< In world coordinates.
    Touch lane;
    Touch rail;
};

Station stationOnLattice(const Site& site, const Lattice& lattice, const glm::dvec3& own) {
    const Sheet::Field& heights = lattice.sheet.positions[1];
    const double down = own.x / nodeSpacing;
    const double across = std::clamp((own.z + halfWidth) / nodeSpacing, 0.0, latticeColumns - 1.0);
    const std::size_t row = std::min(static_cast<std::size_t>(down), Sheet::rows - 2);
    const std::size_t column = std::min(static_cast<std::size_t>(across), latticeColumns - 2);
    const double u = down - static_cast<double>(row);
    const double v = across - static_cast<double>(column);
    const std::size_t place = Sheet::indexOf(row, column);
    const std::size_t railPlace = Sheet::indexOf(row, own.z < 0 ? 0 : latticeColumns - 1);
    const auto height = [&](std::size_t corner) -> double { return heights[place + cornerOffsets[corner]]; };
    const double near = glm::mix(height(0), height(1), v);
    const double far = glm::mix(height(2), height(3), v);
    const glm::dvec3 normal =
        glm::normalize(glm::dvec3(near - far, nodeSpacing, glm::mix(height(0) - height(1), height(2) - height(3), u)));
    return {(own.y - glm::mix(near, far, u)) * normal.y,
            own.y - glm::mix<double>(heights[railPlace], heights[railPlace + Sheet::stride], u),
            site.normal,
            {site.turnedToWorld(normal), 0, place, {(1 - u) * (1 - v), (1 - u) * v, u * (1 - v), u * v}},
            {{}, 0, railPlace, {1 - u, 0, u, 0}}};
}

std::optional<Station> stationOf(const Site& site, const Lattice& lattice, const glm::dvec3& position) {
    const glm::dvec3 own = site.toSlide(position);
    if (!(own.x >= 0))
        return std::nullopt;
    if (own.x <= slideLength)
        return stationOnLattice(site, lattice, own);
    const glm::dvec3 toCentre = (site.runOutCentre - position) * glm::dvec3(1, 1, 0);
    if (glm::dot(toCentre, site.runOutEnd) <= 0)
        return std::nullopt;
    const double distance = glm::length(toCentre);
    const double above = site.runOutRadius - distance;
    return Station{above, above - railHeight, toCentre / distance, {toCentre / distance}};
}

} // namespace

particles::Box boundsOf(const Site& site, const Lattice& lattice, double frameSeconds) {
    constexpr double room = 0.3 + railRadius;
    double highest = railHeight;
    double lowest = 0;
    for (std::size_t place = Sheet::margin; place < Sheet::margin + Sheet::places; ++place) {
        const double reach = (std::abs(lattice.sheet.velocities[1][place]) + 10) * frameSeconds;
        highest = std::max(highest, lattice.sheet.positions[1][place] + reach);
        lowest = std::min(lowest, lattice.sheet.positions[1][place] - reach);
    }
    const glm::dvec3 end = site.toSlide(site.end);
    return {{0, lowest - 2 * laneThickness, -halfWidth - room},
            {end.x + room, std::max(highest, end.y + railHeight) + room, halfWidth + room}};
}

std::optional<Touch> touchOnSlide(const Site& site, const Lattice& lattice, const glm::dvec3& position, double radius) {
    std::optional<Station> station = stationOf(site, lattice, position);
    if (!station)
        return std::nullopt;
    const double besideRail = position.z - std::copysign(halfWidth, position.z);
    const double railSquared = besideRail * besideRail + station->overRail * station->overRail;
    station->lane.depth =
        std::abs(position.z) < halfWidth && station->above > -laneThickness ? radius - station->above : 0;
    if (const double reach = railRadius + radius; railSquared < reach * reach && railSquared > 0) {
        const double fromRail = std::sqrt(railSquared);
        station->rail.depth = reach - fromRail;
        station->rail.normal = (station->up * station->overRail + glm::dvec3(0, 0, besideRail)) / fromRail;
    }
    const Touch& deeper = station->rail.depth > station->lane.depth ? station->rail : station->lane;
    return deeper.depth > 0 ? std::optional(deeper) : std::nullopt;
}

std::optional<double> heightOverLane(const Site& site, const Lattice& lattice, const glm::dvec3& position) {
    const auto station = std::abs(position.z) < halfWidth ? stationOf(site, lattice, position) : std::nullopt;
    return station ? std::optional(station->above) : std::nullopt;
}

glm::dvec3 velocityAt(const Site& site, const Lattice& lattice, const Touch& touch) {
    glm::dvec3 velocity{};
    for (std::size_t corner = 0; corner < 4; ++corner)
        velocity +=
            glm::dvec3(Sheet::at(lattice.sheet.velocities, touch.place + cornerOffsets[corner])) * touch.shares[corner];
    return site.turnedToWorld(velocity);
}

double inverseMassAt(const LatticeModel& model, const Touch& touch) {
    double inverseMass = 0;
    for (std::size_t corner = 0; corner < 4; ++corner)
        inverseMass += model.sheet.inverseMasses[touch.place + cornerOffsets[corner]] * touch.shares[corner] *
                       touch.shares[corner];
    return inverseMass;
}

void pushBack(const Site& site, const LatticeModel& model, const Touch& touch, const glm::dvec3& impulse,
              Lattice& lattice) {
    const glm::dvec3 own = site.turnedToSlide(impulse);
    for (std::size_t corner = 0; corner < 4; ++corner) {
        const std::size_t place = touch.place + cornerOffsets[corner];
        for (int axis = 0; axis < 3; ++axis)
            lattice.sheet.velocities[axis][place] -=
                static_cast<float>(own[axis] * touch.shares[corner] * model.sheet.inverseMasses[place]);
    }
}

} // namespace shakedown::slide
