#include "analysis/bodies/history.h"

#include <glm/gtc/matrix_transform.hpp>

namespace shakedown::physics {

Measure measureOf(const Description& description, bool isFlat) {
    Measure measure;
    float largest = 0;
    for (const Collider& collider : description.colliders) {
        const Bounds bounds = collider.isSensor ? Bounds() : boundsOf(collider);
        measure.bounds.add(bounds);
        if (collider.isConvex() && bounds.longest() > largest) {
            largest = bounds.longest();
            measure.main = &collider;
            measure.centre = collider.points.empty() ? collider.at : glm::vec3();
            for (const glm::vec3& point : collider.points) // The middle of a triangle's bounds is not inside it.
                measure.centre += (collider.at + collider.turn * point) / static_cast<float>(collider.points.size());
        }
    }
    const glm::vec3 size = measure.bounds.size();
    measure.size = measure.bounds.longest();
    measure.width = std::min({size.x, size.y, isFlat ? size.x : size.z});
    return measure;
}

glm::vec3 upOf(const WorldInfo& info, glm::vec3 gravity) {
    return glm::length(gravity) > 0 ? -glm::normalize(gravity) : glm::vec3(0, info.isYDown ? -1 : 1, 0);
}

glm::mat4 placementOf(const World& world) {
    const auto& steps = world.bodies.steps();
    const glm::vec3 up = upOf(world.info, steps.empty() ? glm::vec3() : steps.front()->gravity);
    if (!world.info.isFlat && up.z > 0.9F)
        return {{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}};
    return glm::scale(glm::mat4(1), {1, world.info.isYDown ? -1 : 1, 1});
}

float gapOf(const Joint& joint, const BodyState& a, const BodyState* b) {
    const float excess =
        glm::distance(a.toWorld(joint.anchorA), b ? b->toWorld(joint.anchorB) : joint.anchorB) - joint.length;
    if (joint.kind == Joint::Kind::Rigid)
        return std::abs(excess);
    return joint.kind == Joint::Kind::Rope ? std::max(excess, 0.0F) : 0;
}

History::History(const World& world, const Timeline& timeline, const Axis& clock)
    : info(world.info), timeline(timeline), m_clock(clock), m_placement(placementOf(world)),
      m_isFlat(world.info.isFlat && &timeline == &world.bodies), m_tracks(timeline.names.size()) {
    const std::size_t count = clock.size() == 0 ? 0 : timeline.stepsUntil(clock.size() - 1);
    for (std::size_t number = 0; number < count; ++number) {
        m_elapsed.push_back((number == 0 ? 0 : m_elapsed.back()) + step(number).seconds);
        for (const BodyState& state : step(number).states) {
            std::vector<Sample>& track = m_tracks[state.body];
            (track.empty() || track.back().step < number ? track.emplace_back() : track.back()) = {number, &state};
        }
    }
    for (const auto& description : timeline.descriptions)
        m_measures.push_back(measureOf(*description, m_isFlat));
}

std::span<const History::Sample> History::trackOf(std::uint32_t body, std::size_t first, std::size_t last) const {
    const std::vector<Sample>& track = m_tracks[body];
    const auto begin = std::ranges::lower_bound(track, first, {}, &Sample::step);
    return {begin, std::ranges::upper_bound(begin, track.end(), last, {}, &Sample::step)};
}

const BodyState* History::at(std::uint32_t body, std::size_t step) const {
    const std::span<const Sample> before = body < bodies() ? trackOf(body, 0, step) : std::span<const Sample>();
    const BodyState* state = before.empty() ? nullptr : before.back().state;
    return state && !state->is(BodyState::Removed) && state->isFinite() ? state : nullptr;
}

bool History::isEver(std::uint32_t body, std::uint32_t flags, std::size_t first, std::size_t last) const {
    const BodyState* start = at(body, first);
    return (start && start->is(flags)) ||
           std::ranges::any_of(trackOf(body, first, last), [&](const Sample& each) { return each.state->is(flags); });
}

std::size_t History::after(std::size_t step, double seconds) const {
    const auto found = std::ranges::lower_bound(m_elapsed, m_elapsed[step] + seconds - 1e-6);
    return std::min<std::size_t>(found - m_elapsed.begin(), steps() - 1);
}

const Solid& History::solidOf(const Collider& collider) const {
    return m_solids.try_emplace(&collider, collider, m_isFlat).first->second;
}

std::vector<Contact> History::contactsOf(std::uint32_t body, std::size_t step) const {
    std::vector<Contact> contacts;
    for (const Contact& contact : timeline.contactsAt(step)) {
        if (contact.a == body)
            contacts.push_back(contact);
        else if (contact.b == body)
            contacts.push_back({body, contact.a, contact.flags, contact.at, -contact.normal, contact.depth});
    }
    return contacts;
}

} // namespace shakedown::physics
