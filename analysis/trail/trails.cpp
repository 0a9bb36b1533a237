#include "analysis/trail/trails.h"

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>

namespace shakedown {
namespace {

constexpr double pictureSize = 100; // Drawn length of the longest side of the tracks' bounding box.
constexpr float pathRadius = 0.42F;
constexpr float floorDrop = 1.6F; // Depth of the floor under the lowest point.

Colour trailColour(std::size_t number) {
    constexpr std::array colours{0x2f8fe0U, 0xf09a1cU, 0xdb6cb0U, 0x2fbf93U, 0x9d8ff7U, 0xe3d75aU};
    return rgb(colours.at(number % colours.size()));
}

/// From violet through teal to yellow, in even steps of lightness.
Colour speedColour(double share) {
    constexpr std::array stops{0x5a3fc0U, 0x2f7fd0U, 0x21b5a0U, 0x8fd744U, 0xfde725U};
    const double position = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
    return glm::mix(rgb(stops.at(below)), rgb(stops.at(below + 1)),
                    static_cast<float>(position - static_cast<double>(below)));
}

/// Picks a few thousand rows: the first of each stretch, and the row furthest from it, so that a spike survives.
std::vector<std::size_t> rowsToDraw(const Track& track) {
    constexpr std::size_t stretches = 1500;
    const std::size_t count = track.axis().size();
    const std::size_t length = count / stretches + 1;
    std::vector<std::size_t> rows;
    for (std::size_t first = 0; first < count; first += length) {
        std::optional<glm::dvec3> start;
        std::pair<double, std::size_t> furthest{0, 0};
        for (std::size_t row = first; row < std::min(first + length, count); ++row) {
            const auto place = track.at(row);
            if (place && !start)
                rows.push_back(row);
            start = start ? start : place;
            if (place)
                furthest = std::max(furthest, {glm::distance(*place, *start), row});
        }
        if (furthest.first > 0)
            rows.push_back(furthest.second);
    }
    return rows;
}

/// The last row at or before `row` that has a position, if one is near.
std::optional<std::size_t> knownRow(const Track& track, std::size_t row) {
    constexpr std::size_t reach = 1000;
    for (std::size_t back = 0; back <= std::min(row, reach); ++back)
        if (track.at(row - back))
            return row - back;
    return std::nullopt;
}

} // namespace

Trails::Trails(std::vector<Trail> trails) : m_trails(std::move(trails)) {
    glm::dvec3 low = m_trails.front().track.low();
    glm::dvec3 high = m_trails.front().track.high();
    for (const Trail& trail : m_trails) {
        low = glm::min(low, trail.track.low());
        high = glm::max(high, trail.track.high());
        Mesh ball;
        ball.addBall({}, glm::vec3(m_balls.empty() ? 1.5F : 1.2F), 14,
                     m_balls.empty() ? rgb(0xffffff) : trailColour(m_balls.size()));
        m_balls.push_back(std::make_shared<const Mesh>(std::move(ball)));
    }
    m_size = high - low;
    m_origin = {low.x + m_size.x / 2, low.y, low.z + m_size.z / 2};
    const double longest = std::max({m_size.x, m_size.y, m_size.z});
    m_scale = pictureSize / (longest > 1e-100 ? longest : 1);
    m_square = niceCeiling(pictureSize / m_scale / 14);
}

Mesh Trails::floorMesh() const {
    const auto square = static_cast<float>(m_square * m_scale);
    const glm::ivec2 squares = glm::ivec2(glm::ceil(glm::dvec2(m_size.x, m_size.z) / m_square / 2.0)) + 1;
    const glm::vec2 half = glm::vec2(squares) * square;
    Mesh mesh;
    mesh.addBox({-half.x, -floorDrop - 1, -half.y}, {half.x, -floorDrop, half.y}, rgb(0x3a404b));
    const auto rule = [&](glm::vec2 from, glm::vec2 to) {
        constexpr float width = 0.09F;
        mesh.addBox({from.x - width, -floorDrop, from.y - width}, {to.x + width, 0.03F - floorDrop, to.y + width},
                    rgb(0x68707e));
    };
    for (int i = -squares.x; i <= squares.x; ++i)
        rule({static_cast<float>(i) * square, -half.y}, {static_cast<float>(i) * square, half.y});
    for (int i = -squares.y; i <= squares.y; ++i)
        rule({-half.x, static_cast<float>(i) * square}, {half.x, static_cast<float>(i) * square});
    return mesh;
}

Mesh Trails::pathMesh(std::size_t number) const {
    const Track& track = m_trails[number].track;
    std::vector<std::size_t> rows;
    Numbers speeds;
    for (const std::size_t row : rowsToDraw(track)) {
        const double step = rows.empty() ? 0 : glm::distance(placed(*track.at(rows.back())), placed(*track.at(row)));
        if (!rows.empty() && step < 2 * pathRadius)
            continue;
        if (!rows.empty())
            speeds.push_back(step / std::max(track.axis().between(rows.back(), row), 1e-12));
        rows.push_back(row);
    }
    Numbers sorted = speeds; // The colours leave out the slowest and fastest few, which may be glitches.
    std::ranges::sort(sorted);
    Mesh mesh;
    for (std::size_t i = 0; i < speeds.size(); ++i) {
        const double slow = sorted[sorted.size() / 50];
        const double fast = std::max(sorted[sorted.size() - 1 - sorted.size() / 50], slow * 1.2);
        const glm::vec3 from = placed(*track.at(rows[i]));
        const glm::vec3 to = placed(*track.at(rows[i + 1]));
        const float radius = number == 0 ? pathRadius : pathRadius * 0.7F;
        const glm::vec3 overlap = glm::normalize(to - from) * radius * 0.4F;
        mesh.addTube(from - overlap, radius, to + overlap, radius, 6,
                     number == 0 ? speedColour((speeds[i] - slow) / (fast - slow)) : trailColour(number));
    }
    return mesh;
}

Drawing Trails::drawingAt(const Run& /*run*/, double time, bool scenery) const {
    const glm::vec3 size = m_size * m_scale;
    Drawing drawing{.subject = {.size = 7},
                    .overview = Subject{{0, size.y / 2, 0},
                                        size.x < size.z ? glm::vec3(1, 0, 0) : glm::vec3(0, 0, -1),
                                        glm::length(size) + 12}};
    const Track& main = m_trails.front().track;
    drawing.caption = "A square is " + quantityText(m_square, main.unit()) + ". " + (main.zIsUp() ? "Z is up. " : "") +
                      "Violet is slow, and yellow fast.";
    for (std::size_t number = 0; number < m_trails.size(); ++number) {
        const auto& [label, track, channels] = m_trails[number];
        const auto row = knownRow(track, track.axis().rowAt(time));
        if (!row)
            continue;
        const glm::vec3 place = placed(*track.at(*row));
        drawing.shapes.push_back(
            {"ball " + std::to_string(number), "Positions", m_balls[number], glm::translate(glm::mat4(1), place)});
        drawing.shapes.back().about = {label, channels};
        if (m_trails.size() > 1)
            drawing.labels.push_back(
                {"Names", label, place + glm::vec3(0, 2.2F + 3.5F * static_cast<float>(number), 0)});
        if (number > 0)
            continue;
        drawing.subject.position = place;
        const auto before =
            knownRow(track, track.axis().rowAt(time - (track.axis().last() - track.axis().first()) / 100));
        if (const glm::vec3 travel = before ? place - placed(*track.at(*before)) : glm::vec3();
            std::hypot(travel.x, travel.z) > 1e-3F)
            drawing.subject.forward = glm::normalize(glm::vec3(travel.x, 0, travel.z));
    }
    if (!scenery)
        return drawing;
    std::call_once(m_built, [this] {
        m_scenery.push_back({.id = "floor",
                             .layer = "Floor",
                             .mesh = std::make_shared<const Mesh>(floorMesh()),
                             .finish = Shape::Finish::Ground});
        for (std::size_t number = 0; number < m_trails.size(); ++number)
            m_scenery.push_back({.id = "path " + std::to_string(number),
                                 .layer = "Path of " + m_trails[number].label,
                                 .mesh = std::make_shared<const Mesh>(pathMesh(number)),
                                 .about = {"", m_trails[number].channels}});
    });
    std::ranges::copy(m_scenery, std::back_inserter(drawing.shapes));
    return drawing;
}

} // namespace shakedown
