#pragma once

#include "core/yaml/node.h"

namespace shakedown {

/// True if the file has a JSON extension, or if it has no YAML extension and its text starts like JSON.
bool isJson(std::string_view text, const std::string& file);

/// Parses JSON into a YAML tree. Comments, trailing commas, `NaN` and `Infinity` are allowed. Lines must end in LF.
YamlNode parseJson(std::string_view text, const std::string& file);

} // namespace shakedown
