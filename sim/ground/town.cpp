#include "sim/ground/town.h"

#include "core/base/portable_math.h"

namespace shakedown::ground {

namespace {

glm::dvec2 quarterTurned(glm::dvec2 point, int turns) {
    for (int turn = 0; turn < turns; ++turn)
        point = {-point.y, point.x};
    return point;
}

template <std::size_t Count>
Colour oneOf(const std::array<std::uint32_t, Count>& colours, Random& random) {
    return rgb(colours.at(static_cast<std::size_t>(random.next() * Count)));
}

} // namespace

Town::Town(int seed) : m_seed(seed) {
    Random random(seed);
    const bool isFlat = seed % 5 == 0; // Flat like a shore, where the backstop is nearly the right floor.
    const double downhill = random.between(0, 2 * portable::pi);
    m_height = isFlat ? 2 : std::round(random.between(10, 300));
    m_slope =
        glm::dvec2(portable::cos(downhill), portable::sin(downhill)) * (isFlat ? 0.0004 : random.between(0.025, 0.085));
    m_waves = isFlat ? 0.02 : random.between(0.2, 0.6);
    placeHouses(random);
    placeAlongTheRoad(random);
}

double Town::groundAt(glm::dvec2 point) const {
    return m_height + glm::dot(m_slope, point) +
           m_waves * portable::sin(point.x / 14 + m_seed) * portable::cos(point.y / 17 - m_seed) +
           (std::abs(offTheRing(point)) > halfRoad ? kerb : 0);
}

std::vector<glm::dvec2> Town::route() {
    constexpr double straight = ringHalf - ringCorner;
    std::vector<glm::dvec2> line;
    for (int side = 0; side < 4; ++side) {
        line.push_back(quarterTurned({0, -ringHalf}, side));
        for (int step = 0; step <= 8; ++step)
            line.push_back(
                quarterTurned(glm::dvec2(straight, -straight) + glm::dvec2(portable::sin(step * portable::pi / 16),
                                                                           -portable::cos(step * portable::pi / 16)) *
                                                                    ringCorner,
                              side));
    }
    return line;
}

bool Town::isBuiltOn(glm::dvec2 point, double margin) const {
    return std::ranges::any_of(m_buildings, [&](const Building& building) {
        const glm::dvec2 offset = point - building.centre;
        return std::abs(glm::dot(offset, building.along)) < building.half.x + margin &&
               std::abs(offset.x * building.along.y - offset.y * building.along.x) < building.half.y + margin;
    });
}

void Town::placeHouses(Random& random) {
    constexpr std::array<std::uint32_t, 5> walls{0xf1e6cf, 0xe9c9a0, 0xd9dde0, 0xe7b7a3, 0xc9d6c0};
    constexpr std::array<std::uint32_t, 4> roofs{0xb5523a, 0xc9703f, 0x5b6470, 0x8f4636};
    const auto add = [&](glm::dvec2 centre, int side, glm::dvec2 half) {
        const double eaves = random.between(3, 7.5);
        m_buildings.push_back({quarterTurned(centre, side), quarterTurned({1, 0}, side), half, 0, eaves,
                               eaves + (random.next() < 0.8 ? half.y * 0.7 : 0), oneOf(walls, random),
                               oneOf(roofs, random)});
    };
    for (int side = 0; side < 4; ++side) {
        for (const double along : {-22.0, -7.5, 7.5, 22.0})
            if (random.next() < 0.8)
                add({along, -ringHalf - 13}, side, glm::dvec2{random.between(4, 6), random.between(3.2, 4.5)});
        add({-4, -ringHalf + 13}, side, glm::dvec2{random.between(5, 8), random.between(3.2, 4.2)});
    }
}

void Town::placeAlongTheRoad(Random& random) {
    constexpr std::array<std::uint32_t, 5> paints{0xc62f2f, 0x2f5fb8, 0xe8e8e8, 0x24272d, 0xe0b430};
    const auto anywhere = [&] { return glm::dvec2{random.between(-45, 45), random.between(-45, 45)}; };
    const auto over = [&](glm::dvec2 point, double height) {
        return glm::dvec3(point.x, groundAt(point) + height, point.y);
    };
    for (int side = 0; side < 4; ++side) {
        for (const glm::dvec2& bay : {glm::dvec2(-7, -3.2), {-1, -3.2}, {6, 3.2}})
            if (const Colour paint = oneOf(paints, random); random.next() < 0.6)
                m_buildings.push_back({quarterTurned({bay.x, bay.y - ringHalf}, side),
                                       quarterTurned({1, 0}, side),
                                       {2.1, 0.85},
                                       0.2,
                                       1.0,
                                       1.45,
                                       paint,
                                       paint});
        const glm::dvec2 verge = quarterTurned({random.between(-12, 12), -ringHalf + halfRoad + 0.6}, side);
        m_blobs.push_back({over(verge + (side == 0 ? glm::dvec2(0, 1) : glm::dvec2()), 7.5), random.between(3.8, 4.6),
                           true}); // This tree hangs over the road.
    }
    for (int tree = 0; tree < 60; ++tree)
        if (const glm::dvec2 point = anywhere();
            std::abs(offTheRing(point)) > halfRoad + pavement && !isBuiltOn(point, 2))
            m_blobs.push_back({over(point, random.between(4, 6)), random.between(1.6, 2.8), true});
    for (int clump = 0; clump < 8; ++clump)
        m_blobs.push_back(
            {over(anywhere(), clump < 6 ? random.between(3, 14) : random.between(-4, -2)), random.between(0.3, 0.8)});
    m_blobs.push_back({over(route()[14], 4), 1});
    const glm::dvec2 puddle = route()[static_cast<std::size_t>(random.between(8, 32))];
    m_holes = {{puddle, 1.6}};
    for (int hole = 0; hole < 5; ++hole)
        if (const glm::dvec2 point = anywhere(); glm::distance(point, route().front()) > 10)
            m_holes.emplace_back(point, random.between(1, 2.5));
}

} // namespace shakedown::ground
