#pragma once

#include "core/yaml/node.h"

// The changes to a YAML text that carry out one edit.
namespace shakedown {

struct Splice {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string text;
};

/// Gives `node`, a child of `parent`, a new value. Items of a list that keep their value keep their bytes.
std::vector<Splice> replacementOf(std::string_view text, const YamlNode& parent, const YamlNode& node,
                                  const Value& value);
/// Adds `entries` under `map`, which may also be an empty value. Their paths must start with different names. `isRoot`
/// is for a text with no keys yet.
std::vector<Splice> insertionInto(std::string_view text, const YamlNode& map, bool isRoot,
                                  const std::vector<Edit>& entries);
/// Makes `node` a list of `items`, each given as YAML. Items that stay as they are keep their bytes and comments.
std::vector<Splice> relistingOf(std::string_view text, const YamlNode& parent, const YamlNode& node, Texts items);

std::vector<Splice> removalOf(std::string_view text, const YamlNode& parent, const YamlNode& node);

/// The splices must not overlap.
std::string spliced(std::string_view text, std::vector<Splice> splices);

} // namespace shakedown
