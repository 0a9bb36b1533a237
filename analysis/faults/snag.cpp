#include "analysis/faults/fault.h"

#include "core/base/text.h"

namespace shakedown::physics {
namespace {

constexpr float flushWithin = 0.02F; // In the body's own sizes.
constexpr std::size_t runUp = 3;     // Steps of steady motion before a snag.

/// A body that slides along a surface.
struct Slide {
    const BodyState* state = nullptr;
    glm::vec3 normal{}; ///< Of the surface.
    glm::vec3 forward{};
    float speed = 0;
};

glm::vec3 velocityOver(const History& history, std::uint32_t body, std::size_t first, std::size_t last) {
    const BodyState* from = history.at(body, first);
    const BodyState* to = history.at(body, last);
    const auto seconds = static_cast<float>(history.between(first, last));
    return from && to && seconds > 0 ? (to->at - from->at) / seconds : glm::vec3();
}

/// How the body moved in the steps before `step`, if it slid steadily along the level.
std::optional<Slide> slideBefore(const History& history, const Level& level, std::uint32_t body, std::size_t step) {
    const BodyState* state = history.at(body, step - 1);
    const glm::vec3 velocity = velocityOver(history, body, step - 1 - runUp, step - 1);
    const float speed = glm::length(velocity);
    if (!state || speed < history.measure(*state).size / 20 ||
        history.isEver(body, BodyState::Teleported, step - runUp, step + 1))
        return std::nullopt;
    for (std::size_t each = step - runUp; each < step; ++each)
        for (const Contact& contact : history.contactsOf(body, each))
            if ((contact.b == noBody || level.has(contact.b)) &&
                std::abs(glm::dot(contact.normal, velocity)) < 0.1F * speed)
                return Slide{state, contact.normal, glm::normalize(levelPart(velocity, contact.normal)), speed};
    return std::nullopt;
}

/// The seam near the body's leading edge, if the surface ahead is flush with that under it, and nothing is in the way.
std::optional<std::pair<Level::Hit, Level::Hit>> seamAhead(const History& history, const Level& level,
                                                           const Slide& slide, const Contact& ghost, std::size_t step) {
    const Measure& measure = history.measure(*slide.state);
    const glm::vec3 centre = history.centreOf(*slide.state);
    const auto floorAt = [&](glm::vec3 point) {
        const glm::vec3 from = point + slide.normal * glm::dot(centre - point, slide.normal);
        return level.cast(from, from - slide.normal * measure.size, step);
    };
    const auto under = floorAt(ghost.at - slide.forward * measure.width * 0.4F);
    const auto ahead = floorAt(ghost.at + slide.forward * measure.width * 0.25F);
    if (!under || !ahead || (under->piece == ahead->piece && under->crossing.face == ahead->crossing.face) ||
        glm::dot(under->normal, ahead->normal) < 0.9995F ||
        std::abs(glm::dot(ahead->at - under->at, under->normal)) > flushWithin * measure.width ||
        glm::dot(ghost.at - under->at, under->normal) > 0.1F * measure.width)
        return std::nullopt;
    const glm::vec3 ankle = slide.normal * measure.width * 2.0F * flushWithin;
    if (level.cast(under->at + ankle, ahead->at + ankle, step))
        return std::nullopt;
    return std::pair(*under, *ahead);
}

/// A contact with the level that opposes the slide. None if any other body opposes it too.
std::optional<Contact> opposingContact(const History& history, const Level& level, const Slide& slide,
                                       std::size_t step) {
    std::optional<Contact> opposing;
    for (const Contact& contact : history.contactsOf(slide.state->body, step)) {
        if (glm::dot(contact.normal, slide.forward) > -0.1F || (contact.flags & Contact::Ignored) != 0)
            continue;
        if (contact.b != noBody && !level.has(contact.b))
            return std::nullopt;
        if (!opposing || glm::dot(contact.at - opposing->at, slide.normal) > 0) // The highest tells a wall from a seam.
            opposing = contact;
    }
    return opposing;
}

std::optional<Fault> snagAt(const History& history, const Level& level, std::uint32_t body, std::size_t step) {
    const auto slide = slideBefore(history, level, body, step);
    const auto ghost = slide ? opposingContact(history, level, *slide, step) : std::nullopt;
    if (!ghost)
        return std::nullopt;
    float slowest = slide->speed;
    float hop = 0;
    for (std::size_t each = step; each <= std::min(step + 2, history.steps() - 1); ++each) {
        const glm::vec3 velocity = velocityOver(history, body, each - 1, each);
        slowest = std::min(slowest, std::max(glm::dot(velocity, slide->forward), 0.0F));
        hop = std::max(hop, glm::dot(velocity, slide->normal));
    }
    const bool stops = slowest < 0.6F * slide->speed;
    // A seam can only turn the speed that the body has. A gain of speed is a jump.
    const bool jumps = slowest * slowest + hop * hop > 1.05F * slide->speed * slide->speed;
    const auto seam = !jumps && (stops || hop > 0.15F * slide->speed) ? seamAhead(history, level, *slide, *ghost, step)
                                                                      : std::nullopt;
    if (!seam)
        return std::nullopt;
    const WorldInfo& info = history.info;
    const std::uint32_t first = seam->first.piece->state->body;
    const std::uint32_t second = seam->second.piece->state->body;
    Fault fault = faultOf(history, "snag", body, step, ghost->at,
                          "catches on a seam " + (first == second ? "in " + quotedName(history, first)
                                                                  : "between " + quotedName(history, first) + " and " +
                                                                        quotedName(history, second)));
    Finding& finding = fault.finding;
    finding.message += ": the two sides are flush, but " +
                       (stops ? "its speed drops from " + lengthText(info, slide->speed) + "/s to " +
                                    lengthText(info, snapped(slowest, slide->speed / 100))
                              : "it hops at " + lengthText(info, hop)) +
                       "/s";
    finding.why = "A resting body sinks a little into the ground, and so meets the hidden side of the next piece.";
    finding.remedy = "Join the pieces into one collider, or round the body's lower corners.";
    finding.severity = stops || hop > 0.3F * slide->speed ? Severity::Failure : Severity::Warning;
    finding.channels = {positionChannel(finding.body, stops ? slide->forward : slide->normal)};
    return fault;
}

} // namespace

Faults findSnag(const History& history, const Level& level) {
    Faults faults;
    for (std::uint32_t body = 0; body < history.bodies() && history.timeline.hasContacts(); ++body) {
        std::optional<Fault> worst;
        for (const History::Sample& sample : history.trackOf(body, runUp + 1, history.steps())) {
            const bool isSteered = body == history.info.player || sample.state->is(BodyState::Pushed);
            if (!isSteered || !history.step(sample.step).hasContacts || (worst && worst->finding.fails()))
                continue;
            if (const auto fault = snagAt(history, level, body, sample.step);
                fault && (!worst || fault->finding.fails()))
                worst = fault;
        }
        if (worst)
            faults.insert(body == history.info.player ? faults.begin() : faults.end(), *worst);
    }
    if (!faults.empty())
        noteOthers(faults.front(), faults.size() - 1);
    faults.resize(std::min<std::size_t>(faults.size(), 1));
    return faults;
}

} // namespace shakedown::physics
