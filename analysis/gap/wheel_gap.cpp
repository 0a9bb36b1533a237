#include "analysis/gap/wheel_gap.h"

#include "core/base/numbers.h"

namespace shakedown::gap {

double Gauge::gapAt(const glm::vec3& contact) {
    constexpr float sameLevel = 2; // m
    m_near.clear();
    m_capture.findNear({contact.x, contact.z}, m_radius, m_near);
    m_offsets.clear();
    for (const std::size_t index : m_near)
        m_offsets.push_back(m_capture.points[index] - contact);
    const auto isFar = [&](const glm::vec3& offset) { return std::abs(offset.y) > sameLevel; };
    if (m_offsets.size() - std::ranges::count_if(m_offsets, isFar) >= m_leastPoints)
        std::erase_if(m_offsets, isFar);
    if (m_offsets.size() < m_leastPoints)
        return missing;
    level(medianHeight());
    return -medianHeight();
}

float Gauge::medianHeight() {
    std::ranges::sort(m_offsets, {}, [](const glm::vec3& offset) { return offset.y; });
    return (m_offsets[m_offsets.size() / 2].y + m_offsets[(m_offsets.size() - 1) / 2].y) / 2;
}

void Gauge::level(float median) {
    constexpr std::size_t enough = 8;
    const auto isSurface = [&](const glm::vec3& offset) { return std::abs(offset.y - median) < m_radius; };
    const auto count = static_cast<float>(std::ranges::count_if(m_offsets, isSurface));
    if (count < enough)
        return;
    glm::vec3 mean{};
    for (const glm::vec3& offset : m_offsets)
        mean += isSurface(offset) ? offset / count : glm::vec3();
    glm::mat2 spread(m_radius * m_radius / 100);
    glm::vec2 rise{};
    for (const glm::vec3& offset : m_offsets) {
        const glm::vec3 away = isSurface(offset) ? offset - mean : glm::vec3();
        spread += glm::outerProduct(glm::vec2(away.x, away.z), glm::vec2(away.x, away.z));
        rise += glm::vec2(away.x, away.z) * away.y;
    }
    const glm::vec2 slope = glm::inverse(spread) * rise;
    for (glm::vec3& offset : m_offsets)
        offset.y -= slope.x * offset.x + slope.y * offset.z;
}

double worstOf(std::span<const double> gaps) {
    double worst = 0;
    for (const double gap : gaps)
        worst = std::isnan(gap) || std::abs(gap) > std::abs(worst) ? gap : worst;
    return worst;
}

} // namespace shakedown::gap
