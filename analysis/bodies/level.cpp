#include "analysis/bodies/level.h"

namespace shakedown::physics {

Level::Level(const History& history) : m_history(history) {
    constexpr std::size_t mostChanges = 8;
    for (std::uint32_t body = 0; body < history.bodies(); ++body) {
        const std::vector<History::Sample>& track = history.trackOf(body);
        m_isFixed.push_back(track.size() <= mostChanges &&
                            std::ranges::all_of(track, [](const auto& sample) { return sample.state->isStatic(); }));
        for (std::size_t i = 0; m_isFixed.back() && i < track.size(); ++i) {
            const BodyState& state = *track[i].state;
            for (const Collider& collider : history.timeline.of(state).colliders) {
                if (collider.isSensor || state.is(BodyState::Removed) || !state.isFinite())
                    continue;
                m_pieces.push_back(
                    {&state, &collider, track[i].step, i + 1 < track.size() ? track[i + 1].step : SIZE_MAX});
                m_pieces.back().bounds.add(boundsOf(collider), state.at, state.turn);
            }
        }
    }
}

Bounds Level::boundsAt(std::size_t step) const {
    Bounds bounds;
    for (const Piece& piece : m_pieces)
        if (piece.existsAt(step))
            bounds.add(piece.bounds);
    return bounds;
}

std::optional<Level::Hit> Level::cast(glm::vec3 from, glm::vec3 to, std::size_t step) const {
    const glm::vec3 margin(1e-4F * glm::distance(from, to));
    const Bounds swept{glm::min(from, to) - margin, glm::max(from, to) + margin};
    std::optional<Hit> first;
    for (const Piece& piece : m_pieces) {
        if (!piece.existsAt(step) || (!piece.bounds.empty() && !piece.bounds.overlaps(swept)))
            continue;
        const auto crossing =
            m_history.solidOf(*piece.collider).cast(piece.state->toBody(from), piece.state->toBody(to));
        if (crossing && crossing->enters >= 0 && (!first || crossing->enters < first->crossing.enters))
            first =
                Hit{&piece, *crossing, glm::mix(from, to, crossing->enters), piece.state->turn * crossing->entryNormal};
    }
    return first;
}

} // namespace shakedown::physics
