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
    /// A pose on four wheels inside the region. It is at least a second older than the last, so it is not at an edge.
    [[nodiscard]] const Pose& safePose() const { return m_safe; }

private:
    const AllowedRegion& m_region;
    containment::NetRules m_rules;
    std::array<double, 3> m_heldFor{}; ///< How long each rule's condition has held, in seconds.
    Pose m_safe;
    Pose m_nextSafe;
    double m_safeFor = 0;
};

/// Whether the car is more than `by` metres above the ground, and still, with at most one wheel down.
bool isPerched(const CarState& car, std::optional<float> ground, double by);

} // namespace shakedown::driving
