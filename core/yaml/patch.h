#pragma once

#include "core/yaml/node.h"

#include <algorithm>
#include <map>
#include <span>
#include <string_view>

namespace shakedown {

/// `text` with the edits made and every other byte as it was. A missing key is added at the end of its map.
/// The result is parsed again, and refused unless it differs in exactly the edited values.
///
/// Editing an anchored value changes its aliases too, as it would in a text editor. Editing an alias, or a key that
/// `<<` merged in, gives that one key a value of its own.
std::string patchYaml(std::string_view text, const std::string& file, std::span<const Edit> edits);

/// The entries whose path is `path`, an ancestor of `path`, or a descendant of `path`.
template <class Item>
std::vector<typename std::map<KeyPath, Item>::iterator> onBranchOf(std::map<KeyPath, Item>& entries, KeyPath path) {
    std::vector<typename std::map<KeyPath, Item>::iterator> found;
    for (auto entry = entries.lower_bound(path);
         entry != entries.end() && std::ranges::mismatch(path, entry->first).in1 == path.end(); ++entry)
        found.push_back(entry);
    while (!path.empty()) {
        path.pop_back();
        if (const auto entry = entries.find(path); entry != entries.end())
            found.push_back(entry);
    }
    return found;
}

/// A text with its parsed tree.
struct ParsedYaml {
    std::string text;
    YamlNode root;
};
/// Like the other `patchYaml`, but takes and returns the parsed tree, so that the caller need not parse again.
ParsedYaml patchYaml(const ParsedYaml& original, const std::string& file, std::span<const Edit> edits);

} // namespace shakedown
