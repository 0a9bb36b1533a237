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
    std::size_t openSince = 0;
    Numbers shares; ///< Of each look since it last opened.
};

} // namespace

Faults findJointStretch(const History& history) {
    std::map<std::tuple<std::uint32_t, std::uint32_t, std::size_t>, Watched> watched;
    std::set<std::pair<std::uint32_t, std::uint32_t>> stretched;
    std::optional<Fault> worst;
    float worstShare = 0;
    for (std::size_t step = 0; step + 1 < history.steps(); step = std::max(history.after(step, lookEvery), step + 1)) {
        std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> seen;
        for (const Joint& joint : history.timeline.jointsAt(step)) {
            const BodyState* a = history.at(joint.a, step);
            const BodyState* b = history.at(joint.b, step);
            if (!a || (!b && joint.b != noBody) || joint.kind == Joint::Kind::Loose)
                continue;
            Watched& it =
                watched.try_emplace({joint.a, joint.b, seen[{joint.a, joint.b}]++}, Watched{step}).first->second;
            const auto armOf = [](const BodyState* state, glm::vec3 anchor) {
                return state && !state->isStatic() ? glm::length(anchor) : 0;
            };
            const BodyState& mover = a->is(BodyState::Dynamic) || !b ? *a : *b;
            const float link =
                std::max(joint.length + armOf(a, joint.anchorA) + armOf(b, joint.anchorB), history.measure(mover).size);
            const float share = link > 0 && mover.is(BodyState::Dynamic) ? gapOf(joint, *a, b) / link : 0;
            if (share < leastStretch || history.between(it.since, step) < settlingSeconds ||
                a->is(BodyState::Teleported) || (b && b->is(BodyState::Teleported))) {
                it.shares.clear();
                continue;
            }
            it.openSince = it.shares.empty() ? step : it.openSince;
            it.shares.push_back(share);
            if (it.shares.size() < leastLooks)
                continue;
            stretched.insert({joint.a, joint.b});
            const auto held = static_cast<float>(std::ranges::min(std::span(it.shares).last(leastLooks)));
            if (held <= 1.2F * worstShare)
                continue;
            worstShare = held;
            const glm::vec3 from = a->toWorld(joint.anchorA);
            const glm::vec3 to = b ? b->toWorld(joint.anchorB) : joint.anchorB;
            worst = faultOf(history, "joint_stretch", mover.body, step, (from + to) / 2.0F,
                            "pulls away from " + quotedName(history, &mover == a ? joint.b : joint.a));
            Finding& finding = worst->finding;
            finding.message += ": their joint is open by " + lengthText(history.info, share * link) + ", which is " +
                               roundedText(100 * share, 2) + "% of the link's length";
            finding.spot->route.clear();
            finding.spot->edge = {{history.placement() * glm::vec4(from, 1), history.placement() * glm::vec4(to, 1)}};
            finding.severity = held > failingStretch ? Severity::Failure : Severity::Warning;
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
