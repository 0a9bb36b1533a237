#pragma once

#include "analysis/launches/plan.h"

namespace shakedown::launches {

/// `NoRoom` is a launch that could not start, and `Lost` one whose worker died.
enum class Ending : std::uint8_t { Contained, Escaped, Pinned, Perched, NoRoom, Lost };
enum class Way : std::uint8_t { Through, Over, Under };
enum class Cause : std::uint8_t { Gap, Hole, Jump, LonePanel, ThinWall, WallAsRamp, HighWall, Seal };

const Texts& endingNames();
const Texts& wayNames();
const Texts& causeNames();
Colour colourOf(Ending ending);

template <class Enum>
const std::string& nameIn(const Texts& names, Enum value) {
    return names.at(static_cast<std::size_t>(value));
}

struct Escape {
    glm::vec3 at{};     ///< The last point inside.
    float time = 0;     ///< s
    float distance = 0; ///< m on the level, at its furthest from there.
    float height = 0;   ///< m over the ground there; negative under it.
    Way way = Way::Through;
    Cause cause = Cause::Gap;
    int part = -1; ///< Of the wall that it crossed, if any.
    int leak = 0;  ///< The rank of the static leak that it took; less than 0 for a trap's.
};

/// What is learnt of the spot where a car was pinned.
struct Confirmation {
    bool hasWayBack = false; ///< By the static audit.
    int freeHeadings = 0;    ///< Of eight, on which a car stood there drives off.

    [[nodiscard]] bool isTrapped() const { return !hasWayBack || freeHeadings == 0; }
};

/// It is plain bytes, so that it can be sent between processes.
struct Verdict {
    Launch launch;
    Ending ending = Ending::Contained;
    Escape escape;             ///< If it escaped.
    Confirmation confirmation; ///< If it is pinned.
    bool isOverturned = false;
    glm::vec3 end{};
    int steps = 0;
    std::uint64_t hash = 0; ///< Of the car's state at every step.
};

struct Result : Verdict {
    std::vector<glm::vec3> path; ///< To within half a metre on the level.
    std::string loss;            ///< What became of its worker.

    /// `escaped over 'rail' (thin wall), and got 120 m away`.
    [[nodiscard]] std::string text(const TriangleMesh& mesh) const;
    [[nodiscard]] std::string hashText() const;
};

std::string bytesOf(const Result& result);
Result resultIn(std::string_view bytes);
/// The name that a user knows the wall by; empty if it crossed none.
std::string wallOf(const Escape& escape, const TriangleMesh& mesh);

} // namespace shakedown::launches
