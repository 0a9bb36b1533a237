#include "analysis/driving/lap.h"

#include "core/geometry/plan.h"

namespace shakedown::driving {

Lap Lap::along(std::vector<glm::vec3> line, bool closed) {
    if (closed)
        line.push_back(line.front());
    std::vector<double> distances{0};
    for (std::size_t i = 1; i < line.size(); ++i)
        distances.push_back(distances.back() + glm::distance(line[i - 1], line[i]));
    const std::size_t steps = std::max<std::size_t>(static_cast<std::size_t>(distances.back() / 2), 3);
    Lap lap{.spacing = distances.back() / static_cast<double>(steps), .closed = closed};
    for (std::size_t step = 0, next = 1; step < steps + (closed ? 0 : 1); ++step) {
        const double distance = lap.spacing * static_cast<double>(step);
        while (next + 1 < line.size() && distances[next] <= distance)
            ++next;
        lap.points.push_back(
            glm::mix(line[next - 1], line[next],
                     (distance - distances[next - 1]) / (distances[next] - distances[next - 1] + 1e-9)));
    }
    return lap;
}

std::size_t Lap::indexOf(std::ptrdiff_t number) const {
    const std::ptrdiff_t count = std::ssize(points);
    return closed ? (number % count + count) % count : std::clamp<std::ptrdiff_t>(number, 0, count - 1);
}

glm::vec3 Lap::at(double distance) const {
    const double steps = std::floor(distance / spacing);
    const auto number = static_cast<std::ptrdiff_t>(steps);
    return glm::mix(points[indexOf(number)], points[indexOf(number + 1)], distance / spacing - steps);
}

glm::vec2 Lap::headingAt(double distance) const {
    const glm::vec2 way = onPlan(at(distance + spacing) - at(distance - spacing));
    return glm::length(way) > 0 ? glm::normalize(way) : glm::vec2(1, 0);
}

double Lap::distanceOf(const glm::vec3& point, double near, double reach) const {
    const bool whole = reach > length();
    const auto first = static_cast<std::ptrdiff_t>(whole ? 0 : std::floor((near - reach) / spacing));
    const auto last = static_cast<std::ptrdiff_t>((whole ? length() : near + reach) / spacing);
    std::pair<float, std::ptrdiff_t> best{1e30F, first};
    for (std::ptrdiff_t number = first; number <= last; ++number)
        best = std::min(best, {glm::distance(points[indexOf(number)], point), number});
    const double rough = spacing * static_cast<double>(best.second);
    const double distance =
        rough + std::clamp<double>(glm::dot(onPlan(point - at(rough)), headingAt(rough)), -spacing, spacing);
    return closed ? distance : std::clamp(distance, 0.0, length());
}

Map::Lines linesOf(const Lap& lap) {
    constexpr double stroke = 4; // m
    Map::Lines lines{"Lap", rgb(0xa8dcff), 1};
    for (int i = 0; i * stroke < lap.length(); ++i)
        lines.segments.push_back({lap.at(i * stroke), lap.at(std::min((i + 1) * stroke, lap.length()))});
    return lines;
}

} // namespace shakedown::driving
