#include "analysis/containment/footing.h"

#include <numbers>

namespace shakedown::containment {
namespace {

constexpr float widthTolerance = 0.005F; // As a fraction of the radius.
/// A point this near a circle's edge counts as outside, as it could be beyond a wall that the circle touches.
constexpr float edgeShare = 4 * widthTolerance;

/// Cuts off the part of a convex ring where `heightOf` is negative.
template <class Height>
std::size_t clipRing(std::array<glm::vec3, 5>& ring, std::size_t count, Height heightOf) {
    std::array<glm::vec3, 5> kept{};
    std::size_t size = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const glm::vec3& from = ring[i];
        const glm::vec3& to = ring[(i + 1) % count];
        if (heightOf(from) >= 0 && size < kept.size())
            kept[size++] = from;
        if ((heightOf(from) >= 0) != (heightOf(to) >= 0) && size < kept.size())
            kept[size++] = glm::mix(from, to, heightOf(from) / (heightOf(from) - heightOf(to)));
    }
    ring = kept;
    return size;
}

} // namespace

glm::vec2 Footing::Piece::nearestTo(glm::vec2 point) const {
    glm::vec2 nearest = corners[0];
    std::array<int, 2> turns{};
    for (std::size_t i = 0; i < count; ++i) {
        const Segment side{corners[i], corners[i + 1 == count ? 0 : i + 1]};
        if (const glm::vec2 near = side.nearestTo(point); glm::distance(near, point) < glm::distance(nearest, point))
            nearest = near;
        if (const float turn = crossOf(side.to - side.from, point - side.from); std::abs(turn) > 1e-4F)
            ++turns[turn > 0 ? 1 : 0];
    }
    return std::min(turns[0], turns[1]) == 0 && turns[0] + turns[1] >= 3 ? point : nearest;
}

void Footing::gather(const glm::vec3& point, glm::vec2 slope, float reach, Range heights) {
    const auto lowest = static_cast<float>(heights.low);
    const auto highest = static_cast<float>(heights.high);
    m_ground.findTrianglesNear(onPlan(point), reach, m_triangles);
    m_pieces.clear();
    for (const std::uint32_t triangle : m_triangles) {
        std::array<glm::vec3, 5> ring{};
        for (std::size_t i = 0; const glm::vec3& corner : m_ground.collision.mesh().cornersOf(triangle))
            ring[i++] = atHeight(onPlan(corner - point), corner.y - point.y - glm::dot(slope, onPlan(corner - point)));
        Piece piece{.count = clipRing(ring, 3, [&](const glm::vec3& corner) { return corner.y - lowest; }),
                    .triangle = triangle};
        piece.count = clipRing(ring, piece.count, [&](const glm::vec3& corner) { return highest - corner.y; });
        std::ranges::transform(ring, piece.corners.begin(), onPlan);
        if (piece.count > 0 && glm::length(piece.nearestTo({})) < reach)
            m_pieces.push_back(piece);
    }
}

glm::vec2 Footing::nearestTo(glm::vec2 point) const {
    glm::vec2 nearest(1e6F);
    for (const Piece& piece : m_pieces)
        if (const glm::vec2 near = piece.nearestTo(point); glm::distance(near, point) < glm::distance(nearest, point))
            nearest = near;
    return nearest;
}

/// Branch and bound: the room about a centre changes no faster than the centre moves.
bool Footing::fitsIn(glm::vec2 middle, float half, float radius) const {
    const float room =
        std::min(glm::distance(nearestTo(middle), middle), (2 - edgeShare) * radius - glm::length(middle));
    if (room >= radius * (1 - widthTolerance))
        return true;
    return room + half * std::numbers::sqrt2_v<float> >= radius &&
           std::ranges::any_of(std::array<glm::vec2, 4>{{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}},
                               [&](glm::vec2 way) { return fitsIn(middle + way * half / 2.0F, half / 2, radius); });
}

std::optional<Footing::Rim> Footing::bridgeAt(const glm::vec3& point, glm::vec2 slope, std::uint32_t triangle,
                                              float share) {
    const auto width = static_cast<float>(share * m_ground.rules.carWidth);
    gather(point, slope, width, {-share * m_ground.rules.step, share * share * m_ground.rules.clearTo});
    return rimAt(point, triangle, width);
}

std::optional<Footing::Rim> Footing::catchUnder(const glm::vec3& point, Range heights, std::uint32_t triangle) {
    const auto width = static_cast<float>(m_ground.rules.carWidth);
    gather(point, {}, width, heights);
    return rimAt(point, triangle, width);
}

std::optional<Footing::Rim> Footing::rimAt(const glm::vec3& point, std::uint32_t triangle, float width) const {
    const float radius = width / 2;
    // First try the circle straight out from the nearest piece, which fits at an open edge.
    const glm::vec2 away = -nearestTo({});
    if (fitsIn(away * ((1 - edgeShare) * radius / (glm::length(away) + 1e-9F)), 0, radius) ||
        fitsIn({}, radius, radius))
        return std::nullopt;
    // The car's height is a weighted mean of the rim's heights, in which the nearest ground counts most.
    Rim rim{point.y, triangle};
    float nearest = width;
    double sum = 0;
    double weights = 0;
    for (const Piece& piece : m_pieces) {
        if (!m_ground.collision.face(piece.triangle).drivable)
            continue;
        const glm::vec2 near = piece.nearestTo({});
        const float distance = glm::length(near);
        const double weight = 1 / (distance * distance + 1e-4);
        sum += weight * m_ground.heightOn(piece.triangle, onPlan(point) + near);
        weights += weight;
        rim.y = static_cast<float>(sum / weights);
        rim.triangle = distance < nearest ? piece.triangle : rim.triangle;
        rim.isDrivable = true;
        nearest = std::min(nearest, distance);
    }
    return rim;
}

bool Footing::isCramped(const glm::vec3& point) {
    // Any passage that is wide enough for the car has samples further than this from both of its sides.
    const auto reach = static_cast<float>(0.45 * (m_ground.rules.carWidth - m_ground.cell));
    if (reach <= 0)
        return false;
    gather(point, {}, reach, {m_ground.rules.clearFrom, m_ground.rules.clearTo});
    return !m_pieces.empty();
}

bool Footing::isOnWideOutside(const glm::vec3& point) {
    constexpr float diagonal = std::numbers::sqrt2_v<float> / 2;
    constexpr std::array<glm::vec2, 9> ways{{{0, 0},
                                             {1, 0},
                                             {-1, 0},
                                             {0, 1},
                                             {0, -1},
                                             {diagonal, diagonal},
                                             {-diagonal, -diagonal},
                                             {diagonal, -diagonal},
                                             {-diagonal, diagonal}}};
    const auto width = static_cast<float>(m_ground.rules.carWidth);
    const auto isAllowedGround = [&](glm::vec2 at) {
        for (const Sample& level : m_ground.levelsAt(at))
            if (level.y < point.y + m_ground.rules.clearTo)
                return level.y > point.y - width && level.role != Role::Outside && !level.is(Sample::Steep);
        return false;
    };
    return std::ranges::any_of(ways, [&](glm::vec2 shift) {
        return std::ranges::none_of(ways, [&](glm::vec2 way) {
            return isAllowedGround(onPlan(point) + (shift * 0.425F + way * 0.375F) * width);
        });
    });
}

} // namespace shakedown::containment
