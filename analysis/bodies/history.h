#pragma once

#include "analysis/bodies/solid.h"
#include "core/telemetry/table.h"

#include <unordered_map>

namespace shakedown::physics {

/// The size of a body's solid colliders, in its own space.
struct Measure {
    Bounds bounds;
    const Collider* main = nullptr; ///< The largest convex one. Null if it has none.
    glm::vec3 centre{};             ///< Of `main`, or else the body's origin.
    float size = 0;                 ///< The longest side of `bounds`.
    float width = 0;                ///< The shortest.
};
Measure measureOf(const Description& description, bool isFlat);

/// A unit vector against gravity. With no gravity, the way that is up on the screen.
glm::vec3 upOf(const WorldInfo& info, glm::vec3 gravity);
/// Takes the game's coordinates to a drawing's, in which y is up.
glm::mat4 placementOf(const World& world);

/// How far a joint is open, given its bodies' states; `b` is null if it has one body. 0 for a loose joint.
float gapOf(const Joint& joint, const BodyState& a, const BodyState* b);

/// A timeline, indexed by body. The world and the clock must outlive it.
class History {
public:
    struct Sample {
        std::size_t step = 0;
        const BodyState* state = nullptr;
    };

    /// Steps after the clock's last frame are left out.
    History(const World& world, const Timeline& timeline, const Axis& clock);

    const WorldInfo& info;
    const Timeline& timeline;

    [[nodiscard]] std::size_t steps() const { return m_elapsed.size(); }
    [[nodiscard]] std::uint32_t bodies() const { return static_cast<std::uint32_t>(m_tracks.size()); }
    [[nodiscard]] const Step& step(std::size_t number) const { return *timeline.steps()[number]; }
    /// The steps in which the body changed.
    [[nodiscard]] const std::vector<Sample>& trackOf(std::uint32_t body) const { return m_tracks[body]; }
    /// The part of its track from step `first` to step `last`, both included.
    [[nodiscard]] std::span<const Sample> trackOf(std::uint32_t body, std::size_t first, std::size_t last) const;
    /// Null if the body does not exist then, or is not finite.
    [[nodiscard]] const BodyState* at(std::uint32_t body, std::size_t step) const;
    /// Whether the body has any of the flags in a step from `first` to `last`.
    [[nodiscard]] bool isEver(std::uint32_t body, std::uint32_t flags, std::size_t first, std::size_t last) const;

    /// The time of the step's frame, on the run's clock.
    [[nodiscard]] double timeOf(std::size_t number) const { return m_clock.at(step(number).row); }
    /// The engine's own seconds between two steps.
    [[nodiscard]] double between(std::size_t first, std::size_t last) const {
        return m_elapsed[last] - m_elapsed[first];
    }
    /// The step that is `seconds` of the engine's time later, or earlier if that is negative. Stays within the run.
    [[nodiscard]] std::size_t after(std::size_t step, double seconds) const;

    [[nodiscard]] const Measure& measure(const BodyState& state) const { return m_measures[state.description]; }
    [[nodiscard]] glm::vec3 centreOf(const BodyState& state) const { return state.toWorld(measure(state).centre); }
    [[nodiscard]] glm::vec3 up(std::size_t number) const { return upOf(info, step(number).gravity); }
    [[nodiscard]] const Solid& solidOf(const Collider& collider) const;
    /// The body's contacts as last read, each turned so that the body is its `a`.
    [[nodiscard]] std::vector<Contact> contactsOf(std::uint32_t body, std::size_t step) const;
    [[nodiscard]] const glm::mat4& placement() const { return m_placement; }

private:
    const Axis& m_clock;
    glm::mat4 m_placement;
    bool m_isFlat;
    Numbers m_elapsed;
    std::vector<std::vector<Sample>> m_tracks;
    std::vector<Measure> m_measures;
    mutable std::unordered_map<const Collider*, Solid> m_solids;
};

} // namespace shakedown::physics
