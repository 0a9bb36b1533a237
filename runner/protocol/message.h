#pragma once

#include "core/base/value.h"

#include <glm/glm.hpp>
#include <nlohmann/json.hpp>

// Reading what a game sends. docs/reference/protocol.md has the messages.

namespace shakedown::game {

using Message = nlohmann::json;

/// A message that cannot be used. Later messages are still read.
class BadMessage : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws `BadMessage` unless the line is a JSON object.
Message parseMessage(std::string_view line);

/// The field `key`. Null if the field is absent, or is JSON null.
const Message* fieldOf(const Message& message, const char* key);

// These readers refuse a field of the wrong type. An absent field gives `fallback`, or is refused if there is none.
double numberIn(const Message& message, const char* key, std::optional<double> fallback = std::nullopt);
std::string textIn(const Message& message, const char* key, const char* fallback = nullptr);
/// Like `textIn`, but the text is put on one line, and must have 1 to 200 bytes.
std::string nameIn(const Message& message, const char* key);
glm::dvec3 pointIn(const Message& message, const char* key, std::optional<glm::dvec3> fallback = std::nullopt);

// These readers return an empty list if the field is absent.
std::span<const Message> listIn(const Message& message, const char* key, std::size_t most);
/// A null in the list becomes `missing`.
Numbers numbersIn(const Message& message, const char* key);
Texts textsIn(const Message& message, const char* key);
/// Reads a flat list of numbers, as x, y and z of each point.
std::vector<glm::dvec3> pointsIn(const Message& message, const char* key);

std::string nameOf(const Message& text);
Value valueOf(const Message& value);
Message messageOf(const Value& value);
/// The message as one line of JSON.
std::string lineOf(const Message& message);

} // namespace shakedown::game
