#include "analysis/faults/fault.h"

#include "core/base/text.h"

#include <set>

namespace shakedown::physics {
namespace {

constexpr float leastStretch = 0.06F; // As a share of the link's length.
constexpr float failingStretch = 0.15F;
constexpr double lookEvery = 0.05;     // s
constexpr std::size_t leastLooks = 10; // A jerk that is over sooner is not seen as a gap.
constexpr double settlingSeconds = 1;  // A joint is often made open, and pulled shut.

struct Watched {
    std::size_t since = 0;
    Numbers shares; ///< Of each look since it last opened.
};

/// A joint at one step.
struct Opening {
    Joint joint;
    std::size_t step = 0;
    const BodyState* a = nullptr;
    const BodyState* b = nullptr;

    [[nodiscard]] const BodyState& mover() const { return a->is(BodyState::Dynamic) || !b ? *a : *b; }
    [[nodiscard]] float linkLength(const History& history) const {
        const auto armOf = [](const BodyState* state, glm::vec3 anchor) {
            return state && !state->isStatic() ? glm::length(anchor) : 0;
        };
        return std::max(joint.length + armOf(a, joint.anchorA) + armOf(b, joint.anchorB),
                        history.measure(mover()).size);
    }
    /// The gap, as a share of the link's length. 0 if the game has just moved one of the bodies.
    [[nodiscard]] float share(const History& history) const {
        const float link = linkLength(history);
        const bool isMoved = a->is(BodyState::Teleported) || (b && b->is(BodyState::Teleported));
        return link > 0 && !isMoved && mover().is(BodyState::Dynamic) ? gapOf(joint, *a, b) / link : 0;
    }
};

/// Adds a look, and returns the share by which the joint has stayed open, or 0.
float heldShareOf(Watched& watched, const Opening& opening, const History& history, float least) {
    const float share = opening.share(history);
    if (share < least || history.between(watched.since, opening.step) < settlingSeconds)
        watched.shares.clear();
    else
        watched.shares.push_back(share);
    return watched.shares.size() < leastLooks
               ? 0
               : static_cast<float>(std::ranges::min(std::span(watched.shares).last(leastLooks)));
}

Fault stretchFault(const History& history, const Opening& opening, float held) {
    const Joint& joint = opening.joint;
    const glm::vec3 from = opening.a->toWorld(joint.anchorA);
    const glm::vec3 to = opening.b ? opening.b->toWorld(joint.anchorB) : joint.anchorB;
    const float share = opening.share(history);
    Fault fault = faultOf(history, "joint_stretch", opening.mover().body, opening.step, (from + to) / 2.0F,
                          "pulls away from " + quotedName(history, &opening.mover() == opening.a ? joint.b : joint.a));
    Finding& finding = fault.finding;
    finding.message += ": their joint is open by " + lengthText(history.info, share * opening.linkLength(history)) +
                       ", which is " + roundedText(100 * share, 2) + "% of the link's length";
    finding.spot->route.clear();
    finding.spot->edge = {{history.placement() * glm::vec4(from, 1), history.placement() * glm::vec4(to, 1)}};
    finding.severity = held > failingStretch ? Severity::Failure : Severity::Warning;
    return fault;
}

} // namespace

Faults findJointStretch(const History& history, float share) {
    std::map<std::tuple<std::uint32_t, std::uint32_t, std::size_t>, Watched> watched;
    std::set<std::pair<std::uint32_t, std::uint32_t>> stretched;
    std::optional<Fault> worst;
    float worstShare = 0;
    for (std::size_t step = 0; step + 1 < history.steps(); step = std::max(history.after(step, lookEvery), step + 1)) {
        std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> seen;
        for (const Joint& joint : history.timeline.jointsAt(step)) {
            const Opening opening{joint, step, history.at(joint.a, step), history.at(joint.b, step)};
            if (!opening.a || (!opening.b && joint.b != noBody) || joint.kind == Joint::Kind::Loose)
                continue;
            Watched& it =
                watched.try_emplace({joint.a, joint.b, seen[{joint.a, joint.b}]++}, Watched{step}).first->second;
            const float held = heldShareOf(it, opening, history, share * leastStretch);
            if (held > 0)
                stretched.insert({joint.a, joint.b});
            if (held > 1.2F * worstShare) {
                worstShare = held;
                worst = stretchFault(history, opening, held);
            }
        }
    }
    if (!worst)
        return {};
    Extent<double> masses;
    for (const Joint& joint : history.timeline.jointsAt(history.steps() - 1))
        for (const std::uint32_t body : {joint.a, joint.b})
            if (const BodyState* state = history.at(body, history.steps() - 1); state && state->is(BodyState::Dynamic))
                masses.add(history.timeline.of(*state).mass);
    Finding& finding = worst->finding;
    if (stretched.size() > 1)
        finding.message += ". " + counted(stretched.size() - 1, "other joint") + " also open";
    finding.why =
        "The solver corrects one joint at a time, and runs out of iterations before the load has reached them all." +
        (masses.low > 0 && masses.high > 3 * masses.low
             ? " The heaviest joined body is " + roundedText(masses.high / masses.low, 2) +
                   " times as heavy as the lightest."
             : "");
    finding.remedy =
        "Bring the masses closer together, give the solver more iterations, or add one joint from end to end.";
    finding.channels = {finding.body + ".joint_gap"};
    worst->figures = {masses.high, masses.low};
    return {*worst};
}

} // namespace shakedown::physics
