#pragma once

#include "analysis/containment/rules.h"
#include "analysis/driving/allowed_region.h"
#include "analysis/driving/car.h"
#include "core/base/value.h"

namespace shakedown::driving {

/// Watches a car each step, as a game would, and says when to put it back.
class SafetyNet {
public:
    enum class Rule { Out, Under, Perched, Fell };
    static const Texts& ruleNames();

    SafetyNet(const AllowedRegion& region, const containment::NetRules& rules, const Pose& start)
        : m_region(region), m_rules(rules), m_safe(start), m_nextSafe(start) {}

    /// The rule that fires, if one does. The car must then be placed at `safePose`.
    std::optional<Rule> watch(const CarState& car, double seconds);
    /// On four wheels inside the region, and at least a second before the car last was, so not on the brink.
    [[nodiscard]] const Pose& safePose() const { return m_safe; }

private:
    const AllowedRegion& m_region;
    containment::NetRules m_rules;
    std::array<double, 3> m_heldFor{}; ///< s, by rule.
    Pose m_safe;
    Pose m_nextSafe;
    double m_safeFor = 0;
};

/// Over `by` m above the ground, still, with at most one wheel down.
bool isPerched(const CarState& car, std::optional<float> ground, double by);

} // namespace shakedown::driving
