#pragma once

#include "core/yaml/node.h"

#include <span>
#include <string_view>

namespace shakedown {

/// `text` with the edits made and every other byte as it was. A missing key is added at the end of its map.
/// The result is parsed again, and refused unless it differs in exactly the edited values.
///
/// Editing an anchored value changes its aliases too, as it would in a text editor. Editing an alias, or a key that
/// `<<` merged in, gives that one key a value of its own.
std::string patchYaml(std::string_view text, const std::string& file, std::span<const Edit> edits);

/// A text with its parsed tree.
struct ParsedYaml {
    std::string text;
    YamlNode root;
};
/// The same, for a caller that keeps the trees, and so need not parse again.
ParsedYaml patchYaml(const ParsedYaml& original, const std::string& file, std::span<const Edit> edits);

} // namespace shakedown
