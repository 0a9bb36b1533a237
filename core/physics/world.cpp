#include "core/physics/world.h"

#include <algorithm>

namespace shakedown::physics {
namespace {

constexpr std::size_t stepsPerKeyframe = 128;

/// The last of the rising `steps` that is at or before `step`.
std::optional<std::size_t> lastOf(const std::vector<std::size_t>& steps, std::size_t step) {
    const auto after = std::ranges::upper_bound(steps, step);
    return after == steps.begin() ? std::nullopt : std::optional(*std::prev(after));
}

} // namespace

const Texts& colliderNames() {
    static const Texts names{"ball", "box", "capsule", "cylinder", "cone", "hull", "plane", "mesh", "line", "heights"};
    return names;
}

bool Collider::blocks(const Collider& other) const {
    if (isSensor || other.isSensor || isOneWay || other.isOneWay)
        return false;
    if (team != 0 && team == other.team)
        return team > 0;
    return (group & other.mask) != 0 && (other.group & mask) != 0;
}

bool BodyState::isFinite() const {
    return std::isfinite(glm::dot(at + velocity, glm::vec3(0)) + 0 * (turn.x + turn.y + turn.z + turn.w));
}

void Timeline::add(Step step) {
    const std::size_t number = m_steps.size();
    if (step.hasContacts)
        m_contactSteps.push_back(number);
    if (step.hasJoints)
        m_jointSteps.push_back(number);
    m_steps.push_back(std::make_shared<const Step>(std::move(step)));
    if (m_steps.size() % stepsPerKeyframe == 0)
        m_keyframes.push_back(std::make_shared<const std::vector<BodyState>>(statesAt(number)));
}

std::size_t Timeline::stepsUntil(std::size_t row) const {
    return std::ranges::upper_bound(m_steps, row, {}, [](const auto& step) { return std::size_t{step->row}; }) -
           m_steps.begin();
}

std::vector<BodyState> Timeline::statesAt(std::size_t step) const {
    const std::size_t keyframes = std::min((step + 1) / stepsPerKeyframe, m_keyframes.size());
    std::vector<BodyState> states = keyframes == 0 ? std::vector<BodyState>() : *m_keyframes[keyframes - 1];
    states.resize(names.size());
    for (std::size_t next = keyframes * stepsPerKeyframe; next <= step; ++next)
        for (const BodyState& state : m_steps[next]->states)
            states[state.body] = state;
    return states;
}

std::span<const Contact> Timeline::contactsAt(std::size_t step) const {
    const auto read = lastOf(m_contactSteps, step);
    return read ? m_steps[*read]->contacts : std::span<const Contact>();
}

std::span<const Joint> Timeline::jointsAt(std::size_t step) const {
    const auto read = lastOf(m_jointSteps, step);
    return read ? m_steps[*read]->joints : std::span<const Joint>();
}

std::uint32_t Timeline::find(const std::string& name) const {
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? noBody : static_cast<std::uint32_t>(found - names.begin());
}

} // namespace shakedown::physics
