#include "core/geometry/plan.h"

#include <map>
#include <numeric>

namespace shakedown {

Segment shortestBetween(const Segment& a, const Segment& b) {
    return std::ranges::min(std::array<Segment, 4>{{{a.from, b.nearestTo(a.from)},
                                                    {a.to, b.nearestTo(a.to)},
                                                    {a.nearestTo(b.from), b.from},
                                                    {a.nearestTo(b.to), b.to}}},
                            {}, [](const Segment& way) { return glm::dot(way.to - way.from, way.to - way.from); });
}

std::vector<glm::vec2> convexHullOf(std::vector<glm::vec2> points) {
    std::ranges::sort(points, {}, [](glm::vec2 point) { return std::pair(point.x, point.y); });
    std::vector<glm::vec2> hull;
    for (int half = 0; half < 2 && !points.empty(); ++half) {
        const std::size_t start = hull.size();
        for (const glm::vec2 point : points) {
            while (hull.size() >= start + 2 &&
                   crossOf(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 1e-4F)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

std::vector<std::size_t> simplified(const std::vector<glm::vec2>& points, float tolerance) {
    std::vector<std::size_t> kept{0};
    for (std::vector<std::size_t> ends{points.size() - 1}; points.size() > 1 && !ends.empty();) {
        const Segment chord{points[kept.back()], points[ends.back()]};
        std::pair<float, std::size_t> furthest{tolerance, 0};
        for (std::size_t i = kept.back() + 1; i < ends.back(); ++i)
            furthest = std::max(furthest, {chord.distanceTo(points[i]), i});
        if (furthest.second > 0) {
            ends.push_back(furthest.second);
        } else {
            kept.push_back(ends.back());
            ends.pop_back();
        }
    }
    return kept;
}

std::vector<std::size_t> groupsOf(const std::vector<glm::vec3>& points, float reach) {
    constexpr std::size_t none = SIZE_MAX;
    const auto binOf = [&](const glm::vec3& point) { return glm::ivec2(glm::floor(onPlan(point) / reach)); };
    std::map<std::pair<int, int>, std::vector<std::size_t>> bins;
    for (std::size_t i = 0; i < points.size(); ++i)
        bins[{binOf(points[i]).x, binOf(points[i]).y}].push_back(i);
    std::vector<std::size_t> groups(points.size(), none);
    for (std::size_t first = 0, count = 0; first < points.size(); ++first) {
        if (groups[first] != none)
            continue;
        groups[first] = count++;
        for (std::vector<std::size_t> open{first}; !open.empty();) {
            const glm::vec3 here = points[open.back()];
            open.pop_back();
            const auto take = [&](std::size_t other) {
                if (groups[other] == none && glm::length((points[other] - here) * glm::vec3(1, 0.5F, 1)) < reach)
                    groups[open.emplace_back(other)] = groups[first];
                return groups[other] != none;
            };
            for (int near = 0; near < 9; ++near)
                if (const auto bin = bins.find({binOf(here).x + near % 3 - 1, binOf(here).y + near / 3 - 1});
                    bin != bins.end())
                    std::erase_if(bin->second, take);
        }
    }
    return groups;
}

} // namespace shakedown
