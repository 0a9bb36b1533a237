#pragma once

#include "core/physics/world.h"

#include <nlohmann/json_fwd.hpp>

// The parts of a `world` message that describe bodies. These throw `BadMessage`.
namespace shakedown::game {

/// Two or three numbers. Null in the list, as JSON writes NaN, gives NaN.
glm::vec3 vectorIn(const nlohmann::json& message, const char* key, glm::vec3 fallback);
/// The quaternion `turn`, or else `angle` about z in radians.
glm::quat turnIn(const nlohmann::json& message, glm::quat fallback);

/// One entry of a body's `shapes`. It takes any filter that it does not give itself from `body`.
physics::Collider colliderIn(const nlohmann::json& shape, const nlohmann::json& body, bool isFlat);

} // namespace shakedown::game
