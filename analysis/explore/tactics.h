// The inputs that the explorer makes up.
#pragma once

#include "analysis/explore/drives.h"
#include "core/base/random.h"
#include "core/tuning/tunable.h"

#include <glm/glm.hpp>

namespace shakedown::explore {

/// One thing that a player can do, such as holding a key, and what it has been seen to do in the game.
struct Control {
    /// A `Modifier` changes a move, as steering or a sprint key does. `Look` turns by the change in its value, and a
    /// `Pointer` is a position. An `Other` has not been seen to move the player.
    enum class Role { Move, Jump, Modifier, Other, Look, Pointer };

    std::string input;
    double value = 1;
    Role role = Role::Other;
    glm::vec3 way{}; ///< The direction of a `Move`.
    Range range;     ///< Of a `Pointer`.

    [[nodiscard]] bool isHeld() const { return role != Role::Look && role != Role::Pointer; }
};
using Controls = std::vector<Control>;

/// The drive until `time`, with every key let go then.
Drive releasedAt(Drive drive, double time, const Controls& controls);

/// The drive until `from`, and random play from then to `until`. It keeps to a heading for seconds, and so follows
/// walls into corners, crosses seams, and meets walls at top speed.
Drive withRandomPlay(Drive drive, double from, double until, const Controls& controls, Random& random);

/// The drive until `from`, and then a run in each direction, with and without jumps. Also returns its end.
std::pair<Drive, double> withEscape(Drive drive, double from, const Controls& controls);

} // namespace shakedown::explore
