#include "core/yaml/splice.h"

#include "core/base/text.h"
#include "core/yaml/scalar.h"
#include "core/yaml/scan.h"

#include <algorithm>

namespace shakedown {
namespace {

using namespace yaml_scan;

std::string_view tokenOf(std::string_view text, const YamlNode& node) {
    return text.substr(node.begin, node.end - node.begin);
}

std::optional<std::vector<Value>> itemsOf(const Value& value) {
    if (const auto* numbers = std::get_if<Numbers>(&value))
        return std::vector<Value>(numbers->begin(), numbers->end());
    if (const auto* texts = std::get_if<Texts>(&value))
        return std::vector<Value>(texts->begin(), texts->end());
    return std::nullopt;
}

/// Adds or drops items at the end of `list`, so that it has as many as `items`.
Splice resizing(std::string_view text, const YamlNode& list, const std::vector<Value>& items) {
    const YamlNode& last = list.children.back();
    const auto endOf = [&](const YamlNode& item) { return list.flow ? item.end : lineEnd(text, item.end); };
    if (items.size() < list.children.size())
        return {endOf(list.children[items.size() - 1]), endOf(last), ""};
    const std::string indent(list.begin - lineStart(text, list.begin), ' ');
    const std::string separator = list.flow ? ", " : std::string(lineBreakOf(text)) + indent + "- ";
    Splice splice{endOf(last), endOf(last), ""};
    for (std::size_t i = list.children.size(); i < items.size(); ++i)
        splice.text += separator + scalarToken(items[i], tokenOf(text, last), list.flow);
    return splice;
}

std::string bracketedEntry(const KeyPath& path, const Value& value, std::string_view quote = "") {
    std::string entry;
    for (std::size_t i = 0; i < path.size(); ++i)
        entry += (i > 0 ? "{" : "") + scalarToken(path[i], quote, true) + ": ";
    return entry + scalarToken(value, quote, true) + std::string(path.size() - 1, '}');
}

/// Starts with a line break and ends without one, so that a file with no final break keeps none.
std::string blockEntry(const KeyPath& path, const Value& value, std::size_t indent, std::string_view lineBreak) {
    std::string entry;
    for (std::size_t i = 0; i < path.size(); ++i)
        entry.append(lineBreak).append(indent + 2 * i, ' ').append(scalarToken(path[i], "", false)).append(":");
    return entry + " " + scalarToken(value, "", false);
}

} // namespace

std::vector<Splice> replacementOf(std::string_view text, const YamlNode& parent, const YamlNode& node,
                                  const Value& value) {
    if (sameValue(node.value(), std::optional(value)))
        return {};
    const bool written = node.origin == YamlNode::Origin::Written;
    const auto items = itemsOf(value);
    if (written && node.kind == YamlNode::Kind::List && !node.children.empty() && items && !items->empty()) {
        std::vector<Splice> splices;
        for (std::size_t i = 0; i < std::min(items->size(), node.children.size()); ++i)
            for (Splice& splice : replacementOf(text, node, node.children[i], (*items)[i]))
                splices.push_back(std::move(splice));
        if (items->size() != node.children.size())
            splices.push_back(resizing(text, node, *items));
        return splices;
    }
    // Where the keys are in double quotes the file may be JSON, so new text is too.
    const bool jsonLike = node.kind == YamlNode::Kind::Null && charAt(text, node.keyBegin) == '"';
    const std::string_view old = written ? tokenOf(text, node) : std::string_view(node.text);
    const std::string token = scalarToken(value, jsonLike ? "\"" : old, parent.flow);
    if (written && node.isCollection() && !node.flow && parent.kind == YamlNode::Kind::Map)
        return {{text.find(':', node.keyEnd) + 1, node.end, " " + token}};
    return {{node.begin, node.end, (node.begin == node.end ? " " : "") + token}};
}

Splice insertionInto(std::string_view text, const YamlNode& map, bool isRoot, const KeyPath& path, const Value& value) {
    const std::string_view lineBreak = lineBreakOf(text);
    if (map.kind == YamlNode::Kind::Null && isRoot) {
        const bool atLineStart = lineStart(text, text.size()) == text.size();
        const std::string entry = blockEntry(path, value, 0, lineBreak).append(lineBreak);
        return {text.size(), text.size(), entry.substr(atLineStart ? lineBreak.size() : 0)};
    }
    if (map.kind == YamlNode::Kind::Null && map.end > map.begin)
        return {map.begin, map.end, "{" + bracketedEntry(path, value) + "}"};
    if (map.flow) {
        std::size_t at = map.end - 1;
        for (const YamlNode& child : map.children)
            if (child.origin != YamlNode::Origin::Merge)
                at = child.end;
        const std::size_t first = skipBlank(text, 0);
        const bool mayBeJson =
            charAt(text, first) == '{' &&
            std::string_view("\"}").find(charAt(text, skipBlank(text, first + 1))) != std::string_view::npos;
        return {at, at, (map.children.empty() ? "" : ", ") + bracketedEntry(path, value, mayBeJson ? "\"" : "")};
    }
    const bool empty = map.kind == YamlNode::Kind::Null;
    const std::size_t firstKey = empty ? map.keyBegin : map.begin;
    const std::size_t at = lineEnd(text, map.end);
    return {at, at, blockEntry(path, value, firstKey - lineStart(text, firstKey) + (empty ? 2 : 0), lineBreak)};
}

Splice removalOf(std::string_view text, const YamlNode& parent, const YamlNode& node) {
    if (parent.flow) {
        const std::size_t after = skipBlank(text, node.end);
        if (charAt(text, after) == ',')
            return {node.keyBegin, text.find_first_not_of(' ', after + 1), ""};
        const auto index = static_cast<std::size_t>(&node - parent.children.data());
        return {index > 0 ? parent.children[index - 1].end : node.keyBegin, node.end, ""};
    }
    const std::size_t begin = lineStart(text, node.keyBegin);
    const std::size_t end = lineEnd(text, node.end);
    if (begin == 0)
        return {0, std::min(end + lineBreakOf(text).size(), text.size()), ""};
    return {begin - (text.substr(0, begin).ends_with("\r\n") ? 2 : 1), end, ""};
}

std::string spliced(std::string_view text, std::vector<Splice> splices) {
    std::ranges::stable_sort(splices, {}, &Splice::begin);
    std::string result;
    std::size_t copied = 0;
    for (const Splice& splice : splices) {
        result.append(text.substr(copied, splice.begin - copied)).append(splice.text);
        copied = splice.end;
    }
    return result.append(text.substr(copied));
}

} // namespace shakedown
