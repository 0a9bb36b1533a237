#include "analysis/faults/fault.h"

#include "core/base/text.h"

#include <set>

namespace shakedown::physics {
namespace {

constexpr double leapSeconds = 0.15; // A speed that builds up more slowly is not a leap.
constexpr double memorySeconds = 0.6;
constexpr float collisionGain = 4; // A lever, a whip or a heavy body can make another this many times as fast.

/// The greatest speeds in one step, each at the rim of a body.
struct Speeds {
    float ofAny = 0;
    float ofDriven = 0; ///< Among the bodies that the game, a motor or a spring moves.
};

class ExplosionFinder {
public:
    explicit ExplosionFinder(const History& history) : m_history(history), m_before(history.bodies()) {}

    Faults find() {
        for (std::size_t step = 0; step < m_history.steps(); ++step) {
            noteJoints(step);
            m_speeds.emplace_back();
            const std::vector<BodyState>& states = m_history.step(step).states;
            std::vector<const BodyState*> fast;
            for (const BodyState& state : states)
                if (state.isFinite() && !state.is(BodyState::Removed) && !takeSpeed(state, step) &&
                    glm::length(state.velocity) > leastLeapOf(state, step))
                    fast.push_back(&state);
            const float explained = fast.empty() ? 0 : explainedAt(step);
            std::erase_if(fast, [&](const BodyState* state) {
                return glm::length(state->velocity) < collisionGain * explained + leastLeapOf(*state, step);
            });
            if (!fast.empty())
                return {faultAt(fast, step, explained)};
            for (const BodyState& state : states)
                m_before[state.body] = state.isFinite() && !state.is(BodyState::Removed) ? &state : nullptr;
        }
        return {};
    }

private:
    void noteJoints(std::size_t step) {
        if (!m_history.step(step).hasJoints)
            return;
        for (const Joint& joint : m_history.step(step).joints) {
            for (const std::uint32_t body : {joint.a, joint.b}) {
                m_jointedSince.try_emplace(body, step);
                if (joint.hasMotor != 0 || joint.kind == Joint::Kind::Loose)
                    m_powered.insert(body);
            }
        }
    }

    /// Six of its sizes a second, or what would throw it twice its size into the air.
    [[nodiscard]] float leastLeapOf(const BodyState& state, std::size_t step) const {
        const float size = m_history.measure(state).size;
        return size == 0 ? std::numeric_limits<float>::max()
                         : std::max(6 * size, std::sqrt(4 * glm::length(m_history.step(step).gravity) * size));
    }

    [[nodiscard]] Contact deepestContactOf(const BodyState& state, std::size_t step) const {
        Contact deepest;
        for (std::size_t each = m_history.after(step, -leapSeconds); each <= step; ++each)
            for (const Contact& contact : m_history.contactsOf(state.body, each))
                deepest = contact.depth > deepest.depth ? contact : deepest;
        return deepest;
    }

    /// Notes the body's speed. Returns whether something drives it.
    bool takeSpeed(const BodyState& state, std::size_t step) {
        const BodyState* before = m_before[state.body];
        const Measure& measure = m_history.measure(state);
        const float seconds = std::max(m_history.step(step).seconds, 1e-6F);
        float speed = glm::length(state.velocity);
        if (before && !state.is(BodyState::Dynamic))
            speed = std::max(speed, glm::distance(before->at, state.at) / seconds);
        if (before && before->turn != state.turn)
            speed += angleBetween(before->turn, state.turn) / seconds * measure.size / 2;
        const auto jointed = m_jointedSince.find(state.body);
        const bool isDriven =
            !state.is(BodyState::Dynamic) || state.is(BodyState::Pushed) || m_powered.contains(state.body) ||
            (jointed != m_jointedSince.end() &&
             m_history.between(jointed->second, step) < 0.5) ||                                 // It is pulled tight.
            (!before && speed > 0 && deepestContactOf(state, step).depth < measure.width / 20); // It was thrown.
        Speeds& speeds = m_speeds.back();
        speeds.ofAny = std::max(speeds.ofAny, speed);
        speeds.ofDriven = std::max(speeds.ofDriven, isDriven ? speed : 0);
        return isDriven;
    }

    /// The greatest speed that could have been handed on to a body, or that gravity could have given it.
    [[nodiscard]] float explainedAt(std::size_t step) const {
        float speed = 0;
        for (std::size_t each = m_history.after(step, -memorySeconds); each <= step; ++each)
            speed = std::max(speed, m_history.between(each, step) > leapSeconds ? m_speeds[each].ofAny
                                                                                : m_speeds[each].ofDriven);
        return speed + glm::length(m_history.step(step).gravity) * static_cast<float>(leapSeconds) / collisionGain;
    }

    /// A jointed body that the game has just moved away from its partner; `noBody` if there is none.
    [[nodiscard]] std::uint32_t tornBodyAt(std::size_t step) const {
        const auto wasMoved = [&](std::uint32_t body) {
            return body != noBody &&
                   m_history.isEver(body, BodyState::Teleported, m_history.after(step, -leapSeconds), step);
        };
        for (const Joint& joint : m_history.timeline.jointsAt(step))
            if (wasMoved(joint.a) != wasMoved(joint.b))
                return wasMoved(joint.a) ? joint.a : joint.b;
        return noBody;
    }

    [[nodiscard]] Fault faultAt(const std::vector<const BodyState*>& fast, std::size_t step, float explained) const {
        const auto speedOf = [](const BodyState* state) { return state ? glm::length(state->velocity) : 0; };
        const BodyState& state = *std::ranges::max(fast, {}, speedOf);
        const WorldInfo& info = m_history.info;
        float peak = 0;
        for (std::size_t each = step; each <= m_history.after(step, leapSeconds); ++each)
            peak = std::max(peak, speedOf(m_history.at(state.body, each)));
        const std::size_t earlier = m_history.after(step, -leapSeconds);
        const float before =
            m_history.between(earlier, step) < leapSeconds / 2 ? 0 : speedOf(m_history.at(state.body, earlier));
        Fault fault = faultOf(m_history, "explosion", state.body, step, m_history.centreOf(state), "is flung away");
        Finding& finding = fault.finding;
        finding.message += ": its speed leaps from " + lengthText(info, snapped(before, peak / 1000)) + "/s to " +
                           lengthText(info, peak) + "/s";
        const Contact deepest = deepestContactOf(state, step);
        const bool overlaps = deepest.depth > m_history.measure(state).width / 20;
        if (overlaps)
            finding.message += ", out of an overlap of " + lengthText(info, deepest.depth) + " with " +
                               quotedName(m_history, deepest.b);
        noteOthers(fault, fast.size() - 1);
        finding.why =
            "The game did not push it, it has no motor or spring, and nothing moved fast enough to throw it. " +
            std::string(overlaps ? "The solver gave it that speed in pushing the two apart."
                                 : "The solver has become unstable.");
        finding.remedy = overlaps ? "Create or place the bodies where they do not overlap, or filter the pair."
                                  : "Take shorter steps, and bring the masses of joined bodies closer together.";
        fault.remedyKind = overlaps ? "" : "joint_stretch";
        if (const std::uint32_t torn = overlaps ? noBody : tornBodyAt(step); torn != noBody) {
            finding.why = "The game moved " + quotedName(m_history, torn) +
                          " without the body that it is joined to, and the joint snapped shut.";
            finding.remedy = "Move all the joined bodies together, and set their velocities to 0.";
            fault.remedyKind = "none";
        }
        finding.severity = peak > 1.25F * (collisionGain * explained + leastLeapOf(state, step)) ? Severity::Failure
                                                                                                 : Severity::Warning;
        finding.channels = {finding.body + ".speed"};
        return fault;
    }

    const History& m_history;
    std::vector<const BodyState*> m_before;
    std::vector<Speeds> m_speeds;
    std::set<std::uint32_t> m_powered;
    std::map<std::uint32_t, std::size_t> m_jointedSince;
};

} // namespace

Faults findExplosion(const History& history) {
    return ExplosionFinder(history).find();
}

Faults findNonFinite(const History& history) {
    const auto isLost = [](const BodyState& state) { return !state.isFinite() && !state.is(BodyState::Removed); };
    for (std::size_t step = 0; step < history.steps(); ++step) {
        const std::vector<BodyState>& states = history.step(step).states;
        const auto lost = std::ranges::find_if(states, isLost);
        if (lost == states.end())
            continue;
        const BodyState* before = step == 0 ? nullptr : history.at(lost->body, step - 1);
        Fault fault =
            faultOf(history, "non_finite", lost->body, step, before ? before->at : glm::vec3(), "stops being finite");
        Finding& finding = fault.finding;
        const float mass = history.timeline.of(*lost).mass;
        if (lost->is(BodyState::Dynamic) && !std::isfinite(mass))
            finding.message +=
                std::string(before && before->isStatic() ? ": it has just stopped being static, and its" : ": its") +
                " mass is not finite";
        else if (lost->is(BodyState::Pushed | BodyState::Teleported))
            finding.message += ": the game set its position, velocity or force in that step";
        else if (before && glm::length(before->velocity) > 0)
            finding.message +=
                ": a step before, its speed was " + lengthText(history.info, glm::length(before->velocity)) + "/s";
        noteOthers(fault, std::ranges::count_if(states, isLost) - 1);
        finding.why = "NaN and infinity spread to every value that is computed from them, and a body at NaN vanishes.";
        finding.remedy = "Look for a mass of 0 or infinity, a division by zero, or a variable that is undefined.";
        finding.channels = {finding.body + ".position.y"};
        return {fault};
    }
    return {};
}

} // namespace shakedown::physics
