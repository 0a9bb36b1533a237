#include "analysis/driving/safety_net.h"

namespace shakedown::driving {

bool isPerched(const CarState& car, std::optional<float> ground, double by) {
    constexpr float still = 0.5F; // m/s
    return ground && car.pose.position.y > *ground + by && glm::length(car.velocity) < still && car.wheelsDown() <= 1;
}

const Texts& SafetyNet::ruleNames() {
    static const Texts names{"out", "under", "perched", "fell"};
    return names;
}

std::optional<SafetyNet::Rule> SafetyNet::watch(const CarState& car, double seconds) {
    constexpr float lastResort = 50; // m under the whole mesh.
    const glm::vec3& centre = car.pose.position;
    const std::optional<float> ground = m_region.groundAt(centre);
    const std::array holds{!ground, ground && centre.y < *ground - m_rules.underBy,
                           isPerched(car, ground, m_rules.perchedBy)};
    const std::array patience{m_rules.outFor, m_rules.underFor, m_rules.perchedFor};

    std::optional<Rule> fired = centre.y > m_region.bottom() - lastResort ? std::nullopt : std::optional(Rule::Fell);
    for (std::size_t rule = 0; rule < holds.size(); ++rule) {
        m_heldFor.at(rule) = holds.at(rule) ? m_heldFor.at(rule) + seconds : 0;
        if (holds.at(rule) && m_heldFor.at(rule) > patience.at(rule) - seconds / 2)
            fired = static_cast<Rule>(rule);
    }
    if (fired) {
        m_heldFor = {};
        m_nextSafe = m_safe;
        return fired;
    }
    const bool isSafe = ground && centre.y > *ground && car.wheelsDown() == 4 && car.pose.up().y > 0.8F;
    m_safeFor += isSafe ? seconds : 0;
    if (isSafe && m_safeFor >= 1) {
        m_safe = std::exchange(m_nextSafe, car.pose);
        m_safeFor = 0;
    }
    return std::nullopt;
}

} // namespace shakedown::driving
