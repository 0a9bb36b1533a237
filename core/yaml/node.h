#pragma once

#include "core/base/value.h"

#include <string_view>

namespace shakedown {

/// A YAML node that remembers where it was written, with aliases and `<<` merges expanded.
/// Offsets are bytes into the text that was parsed.
struct YamlNode {
    /// `Computed` is a constant of source code that is no literal; its text is its expression.
    enum class Kind { Null, Scalar, List, Map, Computed };
    /// How the node came to be here.
    enum class Origin { Written, Alias, Merge };

    Kind kind = Kind::Null;
    Origin origin = Origin::Written;
    std::string key;    ///< Its name in a map, or its index in a list.
    std::string text;   ///< A scalar's content.
    std::string tag;    ///< `int`, `float`, `str` and so on, when one is written.
    bool plain = false; ///< A scalar with no quotes and no block mark.
    bool flow = false;  ///< A collection in brackets.
    bool json = false;  ///< It is in a JSON text.
    int line = 0;       ///< Of its key, if it has one.
    std::size_t keyBegin = 0;
    std::size_t keyEnd = 0;
    std::size_t begin = 0; ///< The value's own token, after any anchor or tag; for an alias, the `*name`.
    std::size_t end = 0;
    std::vector<YamlNode> children;
    std::string comment;                      ///< Only source code has it here.
    std::vector<std::uint32_t> childrenByKey; ///< Indices into `children`, sorted by key. Empty where they are few.

    [[nodiscard]] bool isCollection() const { return kind == Kind::List || kind == Kind::Map; }
    /// Call it once `children` is whole, so that `child` is quick among thousands.
    void indexChildren();
    [[nodiscard]] const YamlNode* child(std::string_view name) const;
    [[nodiscard]] const YamlNode* find(const KeyPath& path) const;
    /// A scalar's value, or that of a list of only numbers or only texts. Anything else has none.
    [[nodiscard]] std::optional<Value> value() const;
};

/// A node with a value, or an empty map.
struct YamlLeaf {
    KeyPath path;
    std::vector<bool> inList; ///< For each name in `path`, whether it is an index.
    const YamlNode* node = nullptr;
    bool borrowed = false; ///< Reached through an alias or a merge.
};

/// In the file's order.
std::vector<YamlLeaf> leavesOf(const YamlNode& root);

} // namespace shakedown
