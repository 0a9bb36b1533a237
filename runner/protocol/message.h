#pragma once

#include "core/base/value.h"

#include <glm/glm.hpp>
#include <nlohmann/json.hpp>

// Reading what a game sends. docs/reference/protocol.md has the messages.

namespace shakedown::game {

using Message = nlohmann::json;

/// A message that cannot be used. It costs only itself.
class BadMessage : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// It must be an object.
Message parseMessage(std::string_view line);

/// Null if it is absent, or is null itself.
const Message* fieldOf(const Message& message, const char* key);

// Each refuses a field of another type. One that is absent gives the fallback, and is refused if there is none.
double numberIn(const Message& message, const char* key, std::optional<double> fallback = std::nullopt);
std::string textIn(const Message& message, const char* key, const char* fallback = nullptr);
/// As `textIn`, but on one line, short, and not empty.
std::string nameIn(const Message& message, const char* key);
glm::dvec3 pointIn(const Message& message, const char* key, std::optional<glm::dvec3> fallback = std::nullopt);

// Each is empty if the field is absent.
std::span<const Message> listIn(const Message& message, const char* key, std::size_t most);
/// A null among them is a gap.
Numbers numbersIn(const Message& message, const char* key);
Texts textsIn(const Message& message, const char* key);
/// From x, y and z in turn.
std::vector<glm::dvec3> pointsIn(const Message& message, const char* key);

std::string nameOf(const Message& text);
Value valueOf(const Message& value);
Message messageOf(const Value& value);
/// As one line.
std::string lineOf(const Message& message);

} // namespace shakedown::game
