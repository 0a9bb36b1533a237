#pragma once

#include "core/yaml/node.h"

namespace shakedown {

/// True for a file named as JSON, and for one that is not named as YAML and opens as JSON does.
bool isJson(std::string_view text, const std::string& file);

/// The same tree as a YAML text gives. Comments, trailing commas, `NaN` and `Infinity` are allowed. Lines end in LF.
YamlNode parseJson(std::string_view text, const std::string& file);

} // namespace shakedown
