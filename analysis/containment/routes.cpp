#include "analysis/containment/routes.h"

namespace shakedown::containment {
namespace {

constexpr std::uint32_t dearest = 12;

std::uint32_t costOf(const Sample& sample) {
    return sample.room < 128 ? dearest : (sample.role == Role::Road ? 1 : 3);
}

} // namespace

Routes::Routes(const Reach& reach, SampleId start)
    : m_ground(reach.ground), m_before(m_ground.size(), Sample::none), m_costs(m_ground.size()) {
    // Dijkstra's search with a ring of buckets. A sample costs the same from any side, so the first route is the best.
    std::array<std::vector<SampleId>, dearest + 1> buckets{{{start}}};
    m_before[start] = start;
    for (std::uint32_t cost = 0, idle = 0; idle <= dearest; ++cost) {
        std::vector<SampleId>& bucket = buckets.at(cost % buckets.size());
        idle = bucket.empty() ? idle + 1 : 0;
        for (const SampleId id : bucket) {
            for (int heading = 0; heading < 4; ++heading) {
                const SampleId next = m_ground[id].links[heading];
                if (!m_ground[id].opens(heading) || m_before[next] != Sample::none ||
                    !m_ground[next].is(Sample::Inside))
                    continue;
                m_before[next] = id;
                m_costs[next] = cost + costOf(m_ground[next]);
                buckets.at(m_costs[next] % buckets.size()).push_back(next);
            }
        }
        bucket.clear();
    }
}

bool Routes::isStraightBetween(SampleId from, SampleId to) const {
    const glm::ivec2 way = m_ground.cellOf(m_ground[to].column) - m_ground.cellOf(m_ground[from].column);
    const glm::ivec2 steps = glm::abs(way);
    const std::uint32_t allowed = std::max(costOf(m_ground[from]), costOf(m_ground[to]));
    const float startHeight = m_ground[from].y;
    SampleId id = from;
    for (glm::ivec2 done{}; done != steps;) {
        const int axis = (2 * done.x + 1) * steps.y < (2 * done.y + 1) * steps.x ? 0 : 1;
        const int heading = axis + (way[axis] < 0 ? 2 : 0);
        if (!m_ground[id].opens(heading))
            return false;
        id = m_ground[id].links[heading];
        ++done[axis];
        const float onLine = glm::mix(startHeight, m_ground[to].y,
                                      static_cast<float>(done.x + done.y) / static_cast<float>(steps.x + steps.y));
        if (costOf(m_ground[id]) > allowed || !m_ground[id].is(Sample::Inside) ||
            std::abs(m_ground[id].y - onLine) > 0.5F)
            return false;
    }
    return id == to;
}

double lengthOf(const std::vector<glm::vec3>& route) {
    double length = 0;
    for (std::size_t i = 1; i < route.size(); ++i)
        length += glm::distance(route[i - 1], route[i]);
    return length;
}

std::vector<glm::vec3> Routes::to(SampleId id) const {
    std::vector<SampleId> path{id};
    while (m_before[path.back()] != path.back() && m_before[path.back()] != Sample::none)
        path.push_back(m_before[path.back()]);
    std::ranges::reverse(path);
    std::vector<glm::vec3> route{m_ground.positionOf(path.front())};
    for (std::size_t at = 0; at + 1 < path.size();) {
        std::size_t stride = std::min<std::size_t>(96, path.size() - 1 - at);
        while (stride > 1 && !isStraightBetween(path[at], path[at + stride]))
            stride = stride * 2 / 3;
        route.push_back(m_ground.positionOf(path[at += stride]));
    }
    return route;
}

} // namespace shakedown::containment
