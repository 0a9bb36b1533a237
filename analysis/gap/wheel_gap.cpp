#include "analysis/gap/wheel_gap.h"

#include "core/base/numbers.h"

namespace shakedown::gap {

double Gauge::gapAt(const glm::vec3& contact) {
    constexpr float sameLevel = 2; // m
    m_near.clear();
    m_heights.clear();
    m_capture.findNear({contact.x, contact.z}, m_radius, m_near);
    for (const std::size_t index : m_near)
        m_heights.push_back(m_capture.points[index].y);
    const auto isFar = [&](float height) { return std::abs(height - contact.y) > sameLevel; };
    if (m_heights.size() - std::ranges::count_if(m_heights, isFar) >= m_leastPoints)
        std::erase_if(m_heights, isFar);
    if (m_heights.size() < m_leastPoints)
        return missing;
    std::ranges::sort(m_heights);
    return contact.y - (m_heights[m_heights.size() / 2] + m_heights[(m_heights.size() - 1) / 2]) / 2.0;
}

double worstOf(std::span<const double> gaps) {
    double worst = 0;
    for (const double gap : gaps)
        worst = std::isnan(gap) || std::abs(gap) > std::abs(worst) ? gap : worst;
    return worst;
}

} // namespace shakedown::gap
