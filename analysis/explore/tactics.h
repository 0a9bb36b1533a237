// The inputs that the explorer makes up.
#pragma once

#include "analysis/explore/drives.h"
#include "core/base/random.h"
#include "core/tuning/tunable.h"

#include <array>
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

/// Chooses how restless each random play is. It favours the manner that has lately found the most places for its time.
class Manners {
public:
    static constexpr std::size_t count = 4;

    [[nodiscard]] std::size_t choose(Random& random) const;
    void reward(std::size_t manner, std::size_t newPlaces, double seconds);
    /// The rate at which new places have lately been found, in game time.
    [[nodiscard]] double placesASecond() const;

private:
    std::array<double, count> m_places{};
    std::array<double, count> m_seconds{};
};

/// The drive until `from`, and random play from then to `until`. It keeps to a heading, for longer in a higher
/// `manner`, and so follows walls into corners, crosses seams, and meets walls at top speed.
Drive withRandomPlay(Drive drive, double from, double until, const Controls& controls, std::size_t manner,
                     Random& random);

/// The drive until `from`, and then a run in each direction, with and without jumps. Also returns its end.
std::pair<Drive, double> withEscape(Drive drive, double from, const Controls& controls);

} // namespace shakedown::explore
