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
    float time = 0;     ///< Time since the launch began, in seconds.
    float distance = 0; ///< The furthest that the car got from `at` horizontally, in metres.
    float height = 0;   ///< Metres above the ground at `at`; negative if under it.
    Way way = Way::Through;
    Cause cause = Cause::Gap;
    int part = -1; ///< Mesh part of the wall that the car crossed; −1 if none.
    int leak = 0;  ///< Rank of the static leak that the car took; negative for a trap, and 0 for neither.
};

/// The result of testing the spot where a car was pinned.
struct Confirmation {
    bool hasWayBack = false; ///< According to the static audit.
    int freeHeadings = 0;    ///< On how many of eight headings a car placed there can drive off.

    [[nodiscard]] bool isTrapped() const { return !hasWayBack || freeHeadings == 0; }
};

/// The fixed-size part of a result. It is plain bytes, so that it can be sent between processes.
struct Verdict {
    Launch launch;
    Ending ending = Ending::Contained;
    Escape escape;             ///< Set if the car escaped.
    Confirmation confirmation; ///< Set if the car was pinned.
    bool isOverturned = false;
    glm::vec3 end{};
    int steps = 0;
    std::uint64_t hash = 0; ///< Digest of the car's state at every step.
};

struct Result : Verdict {
    std::vector<glm::vec3> path; ///< The car's path, simplified to within 0.5 m horizontally.
    std::string loss;            ///< For a `Lost` launch, what happened to its worker process.

    /// For example, `escaped over 'rail' (thin wall) at …, and got 120 m away`.
    [[nodiscard]] std::string text(const TriangleMesh& mesh) const;
    [[nodiscard]] std::string hashText() const;
};

std::string bytesOf(const Result& result);
Result resultIn(std::string_view bytes);
/// Name of the wall that the car crossed, as the user knows it; empty if it crossed none.
std::string wallOf(const Escape& escape, const TriangleMesh& mesh);
/// How the car got out: `jumped over 'rail'`, `escaped through a gap` or `escaped over 'rail' (thin wall)`.
std::string escapeText(const Escape& escape, const TriangleMesh& mesh);

} // namespace shakedown::launches
