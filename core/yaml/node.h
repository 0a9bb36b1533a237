#pragma once

#include "core/base/value.h"

#include <string_view>

namespace shakedown {

/// A YAML node that remembers where it was written, with aliases and `<<` merges expanded.
/// Offsets are bytes into the text that was parsed.
struct YamlNode {
    /// `Computed` is a constant in source code that is not a literal. Its `text` is its expression.
    enum class Kind { Null, Scalar, List, Map, Computed };
    /// Whether the node is written here, or was copied by an alias or a `<<` merge.
    enum class Origin { Written, Alias, Merge };

    Kind kind = Kind::Null;
    Origin origin = Origin::Written;
    std::string key;    ///< Its name in a map, or its index in a list.
    std::string text;   ///< A scalar's content.
    std::string tag;    ///< `int`, `float`, `str` and so on, when one is written.
    bool plain = false; ///< A scalar with no quotes and no block mark.
    bool flow = false;  ///< A collection in brackets.
    bool json = false;  ///< True if the node comes from a JSON text.
    int line = 0;       ///< Line of the key, or of the value if there is no key.
    std::size_t keyBegin = 0;
    std::size_t keyEnd = 0;
    std::size_t begin = 0; ///< Start of the value's token, after any anchor or tag. For an alias, the `*name`.
    std::size_t end = 0;
    std::vector<YamlNode> children;
    std::string comment;                      ///< Set only for nodes from source code.
    bool isInline = false;                    ///< For source code: see `Setting::isInline`.
    int relevance = 0;                        ///< For source code: see `Setting::relevance`.
    std::vector<std::uint32_t> childrenByKey; ///< Indices into `children`, sorted by key. Empty for few children.

    [[nodiscard]] bool isCollection() const { return kind == Kind::List || kind == Kind::Map; }
    /// Call this when `children` is complete, so that `child` is fast even with thousands of children.
    void indexChildren();
    [[nodiscard]] const YamlNode* child(std::string_view name) const;
    [[nodiscard]] const YamlNode* find(const KeyPath& path) const;
    /// A scalar's value, or that of a list of only numbers or only texts. Anything else has none.
    [[nodiscard]] std::optional<Value> value() const;
};

/// The node as one line of YAML in brackets, or of JSON. Nodes that mean the same give the same text.
std::string flowTextOf(const YamlNode& node, bool asJson = false);
/// The node's value in the form that `edit` has: see `Edit::isYaml`. None if `node` is null.
std::optional<Value> valueLike(const Edit& edit, const YamlNode* node);

/// A node with a value, or an empty map.
struct YamlLeaf {
    KeyPath path;
    std::vector<bool> inList; ///< For each name in `path`, whether it is an index.
    const YamlNode* node = nullptr;
    bool borrowed = false; ///< Reached through an alias or a merge.
};

/// The leaves under `root`, in the file's order.
std::vector<YamlLeaf> leavesOf(const YamlNode& root);

} // namespace shakedown
