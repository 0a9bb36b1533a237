#include "analysis/faults/fault.h"

#include "core/base/text.h"

#include <numeric>
#include <set>

namespace shakedown::physics {
namespace {

constexpr double unrestSeconds = 2.4;
constexpr float leastCreep = 0.004F;   // In the body's own sizes a second.
constexpr float failingCreep = 0.008F; // The same.
constexpr float mostCreep = 0.2F;      // The same. Anything faster is sliding.
constexpr float leastShake = 0.004F;   // In the body's own sizes a step.
constexpr float failingShake = 0.015F;
constexpr float levelWithin = 0.035F; // The sine of 2°.

/// A stretch of steps, and which bodies are left alone on level support throughout it.
class QuietWindow {
public:
    QuietWindow(const History& history, std::size_t first, std::size_t last)
        : m_history(history), m_first(first), m_last(last) {}

    /// Whether nothing pushes or moves the body, or any body that it leans on, and all of those stand on level ground.
    bool isAtPeace(std::uint32_t body) {
        if (m_islands.empty())
            findIslands();
        return !m_disturbed.contains(islandOf(body)) && m_supported.contains(islandOf(body));
    }
    /// Whether its own contacts are all level or upright, and have friction.
    bool hasFirmFooting(std::uint32_t body) { return isAtPeace(body) && !m_unsteady.contains(body); }

private:
    std::uint32_t islandOf(std::uint32_t body) {
        while (m_islands[body] != body)
            body = m_islands[body] = m_islands[m_islands[body]];
        return body;
    }

    [[nodiscard]] bool isDynamic(std::uint32_t body) const {
        const BodyState* state = m_history.at(body, m_last);
        return state && state->is(BodyState::Dynamic);
    }

    [[nodiscard]] bool isRestless(std::uint32_t body) const {
        if (body == noBody)
            return false;
        const BodyState* start = m_history.at(body, m_first);
        if (!start ||
            m_history.isEver(body, BodyState::Pushed | BodyState::Teleported | BodyState::Removed, m_first, m_last))
            return true;
        const float leeway = start->is(BodyState::Dynamic) ? m_history.measure(*start).size / 2 : 0;
        return std::ranges::any_of(m_history.trackOf(body, m_first, m_last), [&](const History::Sample& sample) {
            return !(glm::distance(sample.state->at, start->at) <= leeway) ||
                   (leeway == 0 && sample.state->turn != start->turn);
        });
    }

    void takeContact(const Contact& contact, std::set<std::uint32_t>& disturbed, std::set<std::uint32_t>& supported) {
        const float upward = std::abs(glm::dot(contact.normal, m_history.up(m_last)));
        const bool isLevel = upward > std::sqrt(1 - levelWithin * levelWithin);
        const bool isSlanted = !isLevel && upward > levelWithin;
        if (isSlanted || (contact.flags & Contact::Slippery) != 0)
            m_unsteady.insert({contact.a, contact.b});
        if (isDynamic(contact.a) && isDynamic(contact.b)) {
            m_islands[islandOf(contact.a)] = islandOf(contact.b);
            return;
        }
        const auto [body, ground] =
            isDynamic(contact.a) ? std::pair(contact.a, contact.b) : std::pair(contact.b, contact.a);
        if (body != noBody && (isSlanted || isRestless(ground)))
            disturbed.insert(body);
        if (body != noBody && isLevel)
            supported.insert(body);
    }

    void findIslands() {
        constexpr std::size_t looks = 12;
        m_islands.resize(m_history.bodies());
        std::iota(m_islands.begin(), m_islands.end(), 0U);
        std::set<std::uint32_t> disturbed;
        std::set<std::uint32_t> supported;
        for (std::size_t look = 0; look <= looks; ++look)
            for (const Contact& contact : m_history.timeline.contactsAt(m_first + (m_last - m_first) * look / looks))
                takeContact(contact, disturbed, supported);
        for (const Joint& joint : m_history.timeline.jointsAt(m_last)) {
            if (isDynamic(joint.a) && isDynamic(joint.b))
                m_islands[islandOf(joint.a)] = islandOf(joint.b);
            if (joint.hasMotor != 0 || joint.kind == Joint::Kind::Loose || !isDynamic(joint.a) || !isDynamic(joint.b))
                disturbed.insert({joint.a, joint.b == noBody ? joint.a : joint.b});
        }
        for (std::uint32_t body = 0; body < m_history.bodies(); ++body) {
            if (disturbed.contains(body) || (isDynamic(body) && isRestless(body)))
                m_disturbed.insert(islandOf(body));
            if (supported.contains(body))
                m_supported.insert(islandOf(body));
        }
    }

    const History& m_history;
    std::size_t m_first;
    std::size_t m_last;
    std::vector<std::uint32_t> m_islands; ///< For each body, another that it touches; a root stands for its island.
    std::set<std::uint32_t> m_disturbed;
    std::set<std::uint32_t> m_supported;
    std::set<std::uint32_t> m_unsteady;
};

/// The body's states at the ends of the window's thirds. Empty unless it is dynamic and awake at all four.
std::vector<const BodyState*> thirdsOf(const History& history, std::uint32_t body, std::size_t first,
                                       std::size_t last) {
    std::vector<const BodyState*> states;
    for (std::size_t third = 0; third <= 3; ++third) {
        const BodyState* state = history.at(body, first + (last - first) * third / 3);
        if (!state || !state->is(BodyState::Dynamic) || state->is(BodyState::Asleep) ||
            history.measure(*state).size == 0)
            return {};
        states.push_back(state);
    }
    return states;
}

/// The level drift over the window, if it is steady, straight and not a roll. Otherwise 0.
glm::vec3 driftOf(const History& history, const std::vector<const BodyState*>& thirds, glm::vec3 up) {
    const auto moveTo = [&](std::size_t third) { return levelPart(thirds[third]->at - thirds[third - 1]->at, up); };
    const glm::vec3 drift = moveTo(1) + moveTo(2) + moveTo(3);
    const glm::vec3 lengths(glm::length(moveTo(1)), glm::length(moveTo(2)), glm::length(moveTo(3)));
    const glm::vec3 tilted = thirds.back()->turn * (glm::conjugate(thirds.front()->turn) * up);
    const bool rolls =
        glm::distance(tilted, up) * history.measure(*thirds.front()).width / 2 > 0.3F * glm::length(drift);
    const bool isSteady = std::min(lengths.y, lengths.z) > 0.7F * lengths.x && lengths.z < 2.5F * lengths.x &&
                          glm::length(drift) > 0.9F * (lengths.x + lengths.y + lengths.z);
    return isSteady && !rolls ? drift : glm::vec3();
}

/// The mean length of a step in which a point on the body's rim turns back, if it keeps doing so. Otherwise 0.
float shakeOf(const History& history, std::uint32_t body, std::size_t first, std::size_t last, std::size_t& turns) {
    const std::span<const History::Sample> track = history.trackOf(body, first, last);
    std::array<float, 3> travel{};
    glm::vec3 before{};
    turns = 0;
    const Measure& measure = history.measure(*history.at(body, first));
    const glm::vec3 rim =
        measure.main && measure.main->kind == Collider::Kind::Ball ? measure.centre : measure.bounds.high;
    for (std::size_t i = 1; i < track.size(); ++i) {
        const glm::vec3 move = track[i].state->toWorld(rim) - track[i - 1].state->toWorld(rim);
        turns += glm::dot(move, std::exchange(before, move)) < 0 ? 1 : 0;
        travel.at(3 * i / track.size()) += glm::length(move);
    }
    const bool goesOn = static_cast<double>(turns) > 6 * history.between(first, last) &&
                        std::min(travel[1], travel[2]) > 0.7F * travel[0] && travel[0] > 0.3F * travel[2];
    return goesOn ? (travel[0] + travel[1] + travel[2]) / static_cast<float>(track.size()) : 0;
}

/// The bodies that show one fault, and the worst of them.
struct Worst {
    std::optional<Fault> fault;
    float measure = 0;
    std::set<std::uint32_t> bodies;

    /// Whether the body is the worst so far.
    bool offer(std::uint32_t body, float amount) {
        bodies.insert(body);
        return amount > 1.2F * measure && (measure = amount) > 0;
    }
};

Fault creepOf(const History& history, std::uint32_t body, std::size_t first, std::size_t last, glm::vec3 drift) {
    const BodyState& state = *history.at(body, first);
    const double seconds = history.between(first, last);
    const double pace = glm::length(drift) / seconds;
    Fault fault = faultOf(history, "creep", body, first, state.at, "creeps on level ground");
    Finding& finding = fault.finding;
    finding.message += ": with nothing pushing it, it drifts " + lengthText(history.info, glm::length(drift)) + " in " +
                       roundedText(seconds, 2) + " s, which is its own size every " +
                       roundedText(history.measure(state).size / pace, 2) + " s";
    finding.why = "The solver leaves a small error in each step, and the errors add up while the body stays awake.";
    finding.remedy = "Let resting bodies sleep, or give the solver more iterations.";
    finding.severity = pace > failingCreep * history.measure(state).size ? Severity::Failure : Severity::Warning;
    finding.channels = {positionChannel(finding.body, drift)};
    return fault;
}

Fault jitterOf(const History& history, std::uint32_t body, std::size_t first, float shake, double turnsASecond) {
    const BodyState& state = *history.at(body, first);
    Fault fault = faultOf(history, "jitter", body, first, state.at, "shakes on level ground");
    Finding& finding = fault.finding;
    finding.message += ": with nothing pushing it, it moves " + lengthText(history.info, shake) +
                       " a step, and turns back " + roundedText(turnsASecond, 2) + " times a second";
    finding.why = "The solver does not settle: each step corrects the last one's error by too much.";
    finding.remedy = "Give the solver more iterations or shorter steps, bring the masses closer together, or let "
                     "resting bodies sleep.";
    finding.severity = shake > failingShake * history.measure(state).size ? Severity::Failure : Severity::Warning;
    finding.channels = {positionChannel(finding.body, history.up(first))};
    return fault;
}

} // namespace

Faults findUnrest(const History& history, float share) {
    Worst creep;
    Worst jitter;
    for (std::size_t first = 0; first + 1 < history.steps();
         first = std::max(history.after(first, unrestSeconds / 4), first + 1)) {
        const std::size_t last = history.after(first, unrestSeconds);
        const auto seconds = static_cast<float>(history.between(first, last));
        if (seconds < 0.95 * unrestSeconds)
            break;
        QuietWindow window(history, first, last);
        for (std::uint32_t body = 0; body < history.bodies(); ++body) {
            const std::vector<const BodyState*> thirds = thirdsOf(history, body, first, last);
            const float size = thirds.empty() ? 0 : history.measure(*thirds.front()).size;
            if (thirds.empty() || glm::distance(thirds.front()->at, thirds.back()->at) > size / 2)
                continue;
            const glm::vec3 drift = driftOf(history, thirds, history.up(first));
            const float pace = glm::length(drift) / seconds / size;
            std::size_t turns = 0;
            const float shake = shakeOf(history, body, first, last, turns);
            if (shake > share * leastShake * size && window.isAtPeace(body) && jitter.offer(body, shake / size))
                jitter.fault = jitterOf(history, body, first, shake, static_cast<double>(turns) / seconds);
            if (pace > share * leastCreep && pace < mostCreep && window.hasFirmFooting(body) && creep.offer(body, pace))
                creep.fault = creepOf(history, body, first, last, drift);
        }
    }
    // A body that shakes also wanders, so the two are one fault. The graver of them names it.
    const bool isShaking =
        jitter.fault && (!creep.fault || jitter.fault->finding.fails() || !creep.fault->finding.fails());
    Worst& worst = isShaking ? jitter : creep;
    if (!worst.fault)
        return {};
    noteOthers(*worst.fault, worst.bodies.size() - 1);
    return {*worst.fault};
}

} // namespace shakedown::physics
