#pragma once

#include "core/yaml/node.h"

namespace shakedown {

/// Parses UTF-8 `text`, as JSON if `isJson` says so; `file` names it in errors. Several documents become a list of
/// them. Refuses what yaml-cpp lets through: duplicate keys, unclosed quotes, cyclic aliases and alias bombs.
YamlNode parseYaml(std::string_view text, const std::string& file);

} // namespace shakedown
