#pragma once

#include "analysis/bodies/history.h"

// A body in words and as channels.
namespace shakedown::physics {

/// `12.5 px`
std::string lengthText(const WorldInfo& info, double length);
/// `(780, 225)`, with two numbers in 2D and three in 3D.
std::string pointText(const WorldInfo& info, glm::vec3 point);
/// `static`, `moving`, `asleep`, `kinematic` or `sensor`.
std::string stateText(const Timeline& timeline, const BodyState& state);
/// `box 30 × 30 px`, or a count of shapes.
std::string shapeText(const WorldInfo& info, const Description& description);

/// A body's state, mass, shape, position, velocity, filter, contacts and joints after `step`, as labels and texts.
std::vector<std::pair<std::string, std::string>> factsOf(const World& world, const BodyState& state, std::size_t step);

/// The name of the channel for the largest part of `direction`, as in `puck.position.x`.
std::string positionChannel(const std::string& body, glm::vec3 direction);
/// The body's position, velocity, speed and number of contacts in each frame, and the gap of its joints if it has any.
std::vector<Channel> channelsOf(const World& world, std::uint32_t body, const Axis& clock);

} // namespace shakedown::physics
