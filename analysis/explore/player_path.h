#pragma once

#include "analysis/bodies/solid.h"
#include "core/run/run.h"
#include "core/tuning/tunable.h"

namespace shakedown::explore {

/// Where the player is in each frame of a run, in the coordinates of the run's drawing, in which y is up.
struct PlayerPath {
    Numbers times;
    std::vector<glm::vec3> places;
    std::string name; ///< Of the body, or of the channels.
    std::string unit;
    float size = 0;         ///< Of the player. 0 if it has no collider.
    bool isPlace = true;    ///< False if the coordinates are just two lengths, such as a distance along a road.
    bool isFlat = false;    ///< All of it lies in the plane z = 0.
    bool hasHeight = true;  ///< False for a flat game that is seen from above.
    std::size_t pushes = 0; ///< The steps in which the game's own code pushed the player.
    glm::mat4 placement{1}; ///< From the game's coordinates to ours.

    [[nodiscard]] bool empty() const { return places.empty(); }
    /// The last sample at or before `time`, or else the first. The path must not be empty.
    [[nodiscard]] std::size_t sampleAt(double time) const;
    [[nodiscard]] glm::vec3 at(double time) const { return places[sampleAt(time)]; }
    [[nodiscard]] glm::vec3 levelPart(glm::vec3 move) const { return {move.x, hasHeight ? 0 : move.y, move.z}; }
    /// How far the player gets from where it is at `time`, from then on.
    [[nodiscard]] float reachFrom(double time) const;
    /// The time from which the player only goes down, without slowing, until the end. The end, if it is not falling.
    [[nodiscard]] double startOfLastFall() const;
    /// Spans of whole ticks, in order, that end where they begin and at the same velocity, within `leeway`. A drive
    /// without them is likely to go the same way sooner.
    [[nodiscard]] std::vector<Range> loopsIn(Range span, float leeway) const;
    /// A copy with one sample for each tick.
    [[nodiscard]] PlayerPath coarse() const;
    /// The greatest level speed up to `until`, leaving out the frames in which the game moved the player.
    [[nodiscard]] double topSpeed(double until = unbounded) const;
};

/// Follows the player of the run's world, or else the likeliest position channels. Empty if there are neither.
PlayerPath playerPathOf(const Run& run);

} // namespace shakedown::explore
