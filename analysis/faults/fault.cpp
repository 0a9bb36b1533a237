#include "analysis/faults/fault.h"

#include "core/base/text.h"

namespace shakedown::physics {

std::string quotedName(const History& history, std::uint32_t body) {
    return body == noBody ? "the level" : inQuotes(history.timeline.names[body]);
}

Fault faultOf(const History& history, const char* kind, std::uint32_t body, std::size_t step, glm::vec3 place,
              const std::string& does) {
    const auto placed = [&](glm::vec3 point) { return glm::vec3(history.placement() * glm::vec4(point, 1)); };
    const BodyState* state = history.at(body, step);
    const float size = state ? history.measure(*state).size : 0;
    Finding finding{.kind = kind,
                    .severity = Severity::Failure,
                    .message = quotedName(history, body) + " " + does + " at " + fixedText(history.timeOf(step), 2) +
                               " s, near " + pointText(history.info, place),
                    .time = history.timeOf(step),
                    .spot = Spot{placed(place), size, {place.x, place.y, place.z}},
                    .body = history.timeline.names[body]};
    for (const History::Sample& sample : history.trackOf(body, history.after(step, -0.4), history.after(step, 0.15)))
        if (sample.state->isFinite() && !sample.state->is(BodyState::Removed))
            finding.spot->route.push_back(placed(history.centreOf(*sample.state)));
    return {std::move(finding), body};
}

void noteOthers(Fault& fault, std::size_t count) {
    if (count > 0)
        fault.finding.message +=
            count == 1 ? ". One other body does the same" : ". " + std::to_string(count) + " other bodies do the same";
}

float angleBetween(glm::quat a, glm::quat b) {
    const glm::quat turn = b * glm::conjugate(a);
    return 2 * std::asin(std::min(glm::length(glm::vec3(turn.x, turn.y, turn.z)), 1.0F));
}

} // namespace shakedown::physics
