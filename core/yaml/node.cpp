#include "core/yaml/node.h"

#include "core/base/text.h"
#include "core/yaml/scalar.h"

#include <algorithm>
#include <numeric>

namespace shakedown {
namespace {

template <class Item>
std::optional<Value> listOf(const std::vector<YamlNode>& items) {
    std::vector<Item> list;
    for (const YamlNode& item : items) {
        const auto value = item.isCollection() ? std::nullopt : item.value();
        if (!value || !std::holds_alternative<Item>(*value))
            return std::nullopt;
        list.push_back(std::get<Item>(*value));
    }
    return list;
}

void collectLeaves(const YamlNode& parent, const YamlLeaf& trail, std::vector<YamlLeaf>& leaves) {
    for (const YamlNode& node : parent.children) {
        YamlLeaf leaf = trail;
        leaf.path.push_back(node.key);
        leaf.inList.push_back(parent.kind == YamlNode::Kind::List);
        leaf.node = &node;
        leaf.borrowed |= node.origin != YamlNode::Origin::Written;
        if (node.children.empty() || node.value())
            leaves.push_back(std::move(leaf));
        else
            collectLeaves(node, leaf, leaves);
    }
}

} // namespace

void YamlNode::indexChildren() {
    constexpr std::size_t few = 32;
    childrenByKey.resize(children.size() > few ? children.size() : 0);
    std::iota(childrenByKey.begin(), childrenByKey.end(), 0);
    std::ranges::sort(childrenByKey, {}, [&](std::uint32_t index) -> std::string_view { return children[index].key; });
}

const YamlNode* YamlNode::child(std::string_view name) const {
    if (childrenByKey.empty()) {
        const auto found = std::ranges::find(children, name, &YamlNode::key);
        return found == children.end() ? nullptr : &*found;
    }
    const auto keyAt = [&](std::uint32_t index) -> std::string_view { return children[index].key; };
    const auto found = std::ranges::lower_bound(childrenByKey, name, {}, keyAt);
    return found != childrenByKey.end() && keyAt(*found) == name ? &children[*found] : nullptr;
}

const YamlNode* YamlNode::find(const KeyPath& path) const {
    const YamlNode* node = this;
    for (const std::string& name : path)
        if (node)
            node = node->child(name);
    return node;
}

std::optional<Value> YamlNode::value() const {
    switch (kind) {
    case Kind::Null:
        return Value{};
    case Kind::Scalar:
        if (tag == "str" || (!plain && tag != "int" && tag != "float" && tag != "bool"))
            return text;
        return plainScalarValue(text);
    case Kind::List:
        if (auto numbers = listOf<double>(children))
            return numbers;
        return listOf<std::string>(children);
    case Kind::Map:
    case Kind::Computed:
        break;
    }
    return std::nullopt;
}

std::string flowTextOf(const YamlNode& node, bool asJson) {
    const std::string_view quote = asJson ? "\"" : "";
    if (!node.isCollection())
        return scalarToken(node.value().value_or(Value()), quote, true);
    const bool isMap = node.kind == YamlNode::Kind::Map;
    Texts parts;
    for (const YamlNode& child : node.children)
        parts.push_back((isMap ? scalarToken(child.key, quote, true) + ": " : "") + flowTextOf(child, asJson));
    return (isMap ? "{" : "[") + joined(parts, ", ") + (isMap ? "}" : "]");
}

std::optional<Value> valueLike(const Edit& edit, const YamlNode* node) {
    if (!node || !edit.isYaml || node->kind != YamlNode::Kind::List)
        return node ? node->value() : std::nullopt;
    Texts items;
    for (const YamlNode& item : node->children)
        items.push_back(flowTextOf(item));
    return items;
}

std::vector<YamlLeaf> leavesOf(const YamlNode& root) {
    std::vector<YamlLeaf> leaves;
    collectLeaves(root, {}, leaves);
    return leaves;
}

} // namespace shakedown
