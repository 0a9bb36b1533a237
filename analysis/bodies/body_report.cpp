#include "analysis/bodies/body_report.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

namespace shakedown::physics {
namespace {

std::string numbersText(const WorldInfo& info, glm::vec3 numbers, std::string_view separator) {
    const double grain = info.unit == "px" ? 0.1 : 0.01;
    Texts parts;
    for (int axis = 0; axis < (info.isFlat ? 2 : 3); ++axis)
        parts.push_back(roundedText(snapped(numbers[axis], grain), 5));
    return joined(parts, separator);
}

template <class Pair>
std::uint32_t partnerIn(const Pair& pair, std::uint32_t body) {
    return pair.a == body ? pair.b : pair.a;
}

std::string filterText(const Collider& collider) {
    const Collider plain;
    Texts parts;
    if (collider.group != plain.group || collider.mask != plain.mask)
        parts.push_back("group " + std::to_string(collider.group) + ", mask " +
                        (collider.mask == plain.mask ? "all" : std::to_string(collider.mask)));
    if (collider.team != 0)
        parts.push_back("team " + std::to_string(collider.team));
    if (collider.isOneWay)
        parts.emplace_back("decided by the game");
    return joined(parts, "; ");
}

} // namespace

std::string lengthText(const WorldInfo& info, double length) {
    return roundedText(length, 3) + (info.unit.empty() ? "" : " " + info.unit);
}

std::string pointText(const WorldInfo& info, glm::vec3 point) {
    return "(" + numbersText(info, point, ", ") + ")";
}

std::string stateText(const Timeline& timeline, const BodyState& state) {
    const std::vector<Collider>& colliders = timeline.of(state).colliders;
    if (!colliders.empty() && std::ranges::all_of(colliders, &Collider::isSensor))
        return "sensor";
    if (state.isStatic())
        return "static";
    if (state.is(BodyState::Dynamic))
        return state.is(BodyState::Asleep) ? "asleep" : "moving";
    return colliders.empty() ? "moving" : "kinematic";
}

std::string shapeText(const WorldInfo& info, const Description& description) {
    if (description.colliders.size() != 1)
        return description.colliders.empty() ? "not known" : counted(description.colliders.size(), "shape");
    const Collider& collider = description.colliders.front();
    const std::string& kind = colliderNames().at(static_cast<std::size_t>(collider.kind));
    if (collider.kind == Collider::Kind::Ball)
        return "ball of radius " + lengthText(info, collider.size.x / 2);
    if (collider.kind == Collider::Kind::Plane)
        return kind;
    const glm::vec3 size = collider.points.empty() ? collider.size : boundsOf(collider).size();
    return kind + " " + numbersText(info, size, " × ") + " " + info.unit;
}

std::vector<std::pair<std::string, std::string>> factsOf(const World& world, const BodyState& state, std::size_t step) {
    const Timeline& bodies = world.bodies;
    const WorldInfo& info = world.info;
    const Description& description = bodies.of(state);
    const auto nameOf = [&](std::uint32_t body) { return body == noBody ? "the level" : bodies.names[body]; };
    std::vector<std::pair<std::string, std::string>> facts{{"State", stateText(bodies, state)}};
    if (state.is(BodyState::Pushed | BodyState::Teleported))
        facts.back().second += state.is(BodyState::Teleported) ? ", placed by the game" : ", pushed by the game";
    if (state.is(BodyState::Dynamic) && description.mass != 0)
        facts.emplace_back("Mass", std::isfinite(description.mass) ? roundedText(description.mass) : "not finite");
    facts.emplace_back("Shape", shapeText(info, description));
    facts.emplace_back("Position", pointText(info, state.at) + " " + info.unit);
    if (!state.isStatic())
        facts.emplace_back("Velocity", pointText(info, state.velocity) + " " + info.unit + "/s");
    if (!description.colliders.empty() && !filterText(description.colliders.front()).empty())
        facts.emplace_back("Filter", filterText(description.colliders.front()));
    for (const Joint& joint : bodies.jointsAt(step))
        if (joint.a == state.body || joint.b == state.body)
            facts.emplace_back("Joint", "to " + nameOf(partnerIn(joint, state.body)));
    for (const Contact& contact : bodies.contactsAt(step))
        if (contact.a == state.body || contact.b == state.body)
            facts.emplace_back("Contact", nameOf(partnerIn(contact, state.body)) +
                                              ((contact.flags & Contact::Ignored) != 0
                                                   ? ", switched off"
                                                   : ", " + lengthText(info, snapped(contact.depth, 1e-4)) + " deep"));
    return facts;
}

std::string positionChannel(const std::string& body, glm::vec3 direction) {
    const glm::vec3 parts = glm::abs(direction);
    return body + ".position." + (parts.x >= std::max(parts.y, parts.z) ? 'x' : (parts.y >= parts.z ? 'y' : 'z'));
}

std::vector<Channel> channelsOf(const World& world, std::uint32_t body, const Axis& clock) {
    const History history(world, world.bodies, clock);
    const std::string& unit = world.info.unit;
    std::vector<Channel> channels;
    const auto add = [&](const std::string& name, const std::string& itsUnit, const auto& valueOf) {
        const auto valueAt = [&](std::size_t row) {
            const std::size_t step = std::max<std::size_t>(world.bodies.stepsUntil(row), 1) - 1;
            const BodyState* state = history.at(body, step);
            return state ? static_cast<double>(valueOf(*state, step)) : missing;
        };
        channels.push_back({{.name = world.bodies.names[body] + "." + name,
                             .unit = itsUnit,
                             .colour = static_cast<int>(channels.size()),
                             .isMeasurement = true},
                            columnOf(clock.size(), valueAt)});
    };
    for (int axis = 0; axis < (world.info.isFlat ? 2 : 3); ++axis)
        add(std::string("position.") + "xyz"[axis], unit,
            [&](const BodyState& it, std::size_t) { return it.at[axis]; });
    for (int axis = 0; axis < (world.info.isFlat ? 2 : 3); ++axis)
        add(std::string("velocity.") + "xyz"[axis], unit + "/s",
            [&](const BodyState& it, std::size_t) { return it.velocity[axis]; });
    add("speed", unit + "/s", [](const BodyState& it, std::size_t) { return glm::length(it.velocity); });
    if (world.bodies.hasContacts())
        add("contacts", "", [&](const BodyState&, std::size_t step) { return history.contactsOf(body, step).size(); });
    add("joint_gap", unit, [&](const BodyState&, std::size_t step) {
        double widest = missing;
        for (const Joint& joint : world.bodies.jointsAt(step))
            if (const BodyState* a = joint.a == body || joint.b == body ? history.at(joint.a, step) : nullptr)
                widest = std::fmax(widest, gapOf(joint, *a, history.at(joint.b, step)));
        return widest;
    });
    if (channels.back().values.extent().empty())
        channels.pop_back();
    return channels;
}

} // namespace shakedown::physics
