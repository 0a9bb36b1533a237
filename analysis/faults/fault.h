#pragma once

#include "analysis/bodies/body_report.h"
#include "analysis/bodies/level.h"
#include "core/run/run.h"

// The rules that find faults in a world. Each measures in the body's own size and the engine's own time.
// docs/guides/faults.md gives their thresholds.
namespace shakedown::physics {

struct Fault {
    Finding finding;
    std::uint32_t body = noBody;
    Numbers
        figures; ///< Numbers of the game that are part of the cause. A constant with such a value is likely involved.
    std::string remedyKind; ///< The kind whose remedy in the engine applies, if that is not the finding's own.
};
using Faults = std::vector<Fault>;

/// A fault whose message starts with the body's name, and goes on with `does`, the time and the place. Its evidence in
/// the view is the body's path around that step.
Fault faultOf(const History& history, const char* kind, std::uint32_t body, std::size_t step, glm::vec3 place,
              const std::string& does);
/// The body's name, in quotes.
std::string quotedName(const History& history, std::uint32_t body);
/// Ends the fault's message with the number of other bodies that show the same.
void noteOthers(Fault& fault, std::size_t count);
/// The part of `vector` that is at right angles to the unit vector `up`.
inline glm::vec3 levelPart(glm::vec3 vector, glm::vec3 up) {
    return vector - up * glm::dot(vector, up);
}
/// The angle between two rotations, in radians.
float angleBetween(glm::quat a, glm::quat b);

Faults findTunnelling(const History& history, const Level& level);
Faults findNonFinite(const History& history);
Faults findExplosion(const History& history);
/// Finds `creep` and `jitter`, from `share` of the least that usually counts.
Faults findUnrest(const History& history, float share = 1);
/// `history` is null for a run that has no world.
Faults findFlicker(const Table& frames, const History* history);
Faults findSnag(const History& history, const Level& level);
Faults findJointStretch(const History& history, float share = 1);
Faults findColliderMismatch(const History& bodies, const History& meshes);
/// `level` is made of `scenery`, which is the bodies, or the drawn meshes if no body is static.
Faults findFallOut(const History& history, const History& scenery, const Level& level, const Table& frames);

} // namespace shakedown::physics
