#include "core/yaml/splice.h"

#include "core/base/text.h"
#include "core/yaml/parse.h"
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

/// The token for `value`, in place of `old`, a token of `node`. In JSON, text always gets double quotes.
std::string tokenFor(const Value& value, std::string_view old, const YamlNode& node, bool inBrackets) {
    const bool isText = std::holds_alternative<std::string>(value) || std::holds_alternative<Texts>(value);
    return scalarToken(value, node.json && isText ? "\"" : old, inBrackets);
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
        splice.text += separator + tokenFor(items[i], tokenOf(text, last), list, list.flow);
    return splice;
}

std::string bracketedEntry(const KeyPath& path, const Value& value, std::string_view quote) {
    std::string entry;
    for (std::size_t i = 0; i < path.size(); ++i)
        entry += (i > 0 ? "{" : "") + scalarToken(path[i], quote, true) + ": ";
    return entry + scalarToken(value, quote, true) + std::string(path.size() - 1, '}');
}

/// Formats an entry in block style. Its line break comes first, so that a file with no final break gains none.
std::string blockEntry(const KeyPath& path, const Value& value, std::size_t indent, std::string_view lineBreak) {
    std::string entry;
    for (std::size_t i = 0; i < path.size(); ++i)
        entry.append(lineBreak).append(indent + 2 * i, ' ').append(scalarToken(path[i], "", false)).append(":");
    return entry + " " + scalarToken(value, "", false);
}

/// Appends entries to a map in brackets. If JSON has one entry per line, so do the new ones, and comments stay put.
std::vector<Splice> appendedInBrackets(std::string_view text, const YamlNode& map, const Texts& entries) {
    const YamlNode* last = nullptr;
    for (const YamlNode& child : map.children)
        last = child.origin == YamlNode::Origin::Merge ? last : &child;
    if (!last)
        return {{map.end - 1, map.end - 1, (map.children.empty() ? "" : ", ") + joined(entries, ", ")}};
    if (!map.json || last->line == map.line ||
        text.substr(last->end, map.end - last->end).find_first_of("\r\n") == std::string_view::npos)
        return {{last->end, last->end, ", " + joined(entries, ", ")}};
    const std::size_t start = lineStart(text, last->keyBegin);
    const std::string indent =
        std::string(lineBreakOf(text)).append(text.substr(start, text.find_first_not_of(" \t", start) - start));
    const bool hasComma = text[skipBlank(text, last->end, true)] == ',';
    const std::size_t at = text.find_last_not_of(" \t\r\n", map.end - 2) + 1;
    return {{last->end, last->end, hasComma ? "" : ","},
            {at, at, indent + joined(entries, "," + indent) + (hasComma ? "," : "")}};
}

/// Takes out the entry and one comma, and its line if nothing else is on it. Comments stay.
std::vector<Splice> removalFromJson(std::string_view text, const YamlNode& parent, const YamlNode& node) {
    const std::size_t after = skipBlank(text, node.end, true);
    std::size_t comma = text[after] == ',' ? after : std::string_view::npos;
    if (comma == std::string_view::npos && &node != parent.children.data())
        comma = skipBlank(text, (&node - 1)->end, true);
    Splice entry{node.keyBegin, comma == node.end ? text.find_first_not_of(' ', comma + 1) : node.end, ""};
    const std::size_t before = text.find_last_not_of(" \t\r\n", entry.begin - 1) + 1;
    if (std::string_view("\r\n").find(text[entry.end]) != std::string_view::npos || comma + 1 == before)
        entry.begin = before;
    if (comma == std::string_view::npos || comma == node.end)
        return {entry};
    return {entry, {comma, comma + 1, ""}};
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
    const std::string token = tokenFor(value, written ? tokenOf(text, node) : node.text, node, parent.flow);
    if (written && node.isCollection() && !node.flow && parent.kind == YamlNode::Kind::Map)
        return {{text.find(':', node.keyEnd) + 1, node.end, " " + token}};
    return {{node.begin, node.end, (node.begin == node.end ? " " : "") + token}};
}

std::vector<Splice> insertionInBrackets(std::string_view text, const YamlNode& map, const std::vector<Edit>& entries) {
    Texts added;
    for (const Edit& entry : entries)
        added.push_back(bracketedEntry(entry.path, *entry.value, map.json ? "\"" : ""));
    if (map.kind != YamlNode::Kind::Null)
        return appendedInBrackets(text, map, added);
    const std::string whole = "{" + joined(added, ", ") + "}";
    if (map.end > map.begin) // The map replaces a word such as `null`.
        return {{map.begin, map.end, whole}};
    return {{text.size(), text.size(), std::string(lineBreakOf(text)) + whole}};
}

std::vector<Splice> insertionInto(std::string_view text, const YamlNode& map, bool isRoot,
                                  const std::vector<Edit>& entries) {
    const std::string_view lineBreak = lineBreakOf(text);
    const bool isEmpty = map.kind == YamlNode::Kind::Null;
    const bool replacesWord = isEmpty && map.end > map.begin;
    if (map.flow || map.json || (replacesWord && !isRoot))
        return insertionInBrackets(text, map, entries);
    const std::size_t firstKey = isEmpty ? map.keyBegin : map.begin;
    const std::size_t indent = isEmpty && isRoot ? 0 : firstKey - lineStart(text, firstKey) + (isEmpty ? 2 : 0);
    std::string added;
    for (const Edit& entry : entries)
        added += blockEntry(entry.path, *entry.value, indent, lineBreak);
    if (isEmpty && isRoot) {
        const bool atLineStart = lineStart(text, text.size()) == text.size();
        return {{text.size(), text.size(), added.append(lineBreak).substr(atLineStart ? lineBreak.size() : 0)}};
    }
    return {{lineEnd(text, map.end), lineEnd(text, map.end), added}};
}

std::vector<Splice> relistingOf(std::string_view text, const YamlNode& parent, const YamlNode& node, Texts items) {
    const std::string lineBreak(lineBreakOf(text));
    if (node.json)
        for (std::string& item : items)
            item = flowTextOf(parseYaml(item, "item.yaml"), true);
    if (parent.flow)
        return {{node.begin, node.end, "[" + joined(items, ", ") + "]"}};
    if (node.kind != YamlNode::Kind::List || node.flow || items.empty() || node.origin != YamlNode::Origin::Written) {
        const std::string lead =
            lineBreak + std::string(node.keyBegin - lineStart(text, node.keyBegin) + 2, ' ') + "- ";
        return {{text.find(':', node.keyEnd) + 1, node.end, items.empty() ? " []" : lead + joined(items, lead)}};
    }

    const std::string lead = lineBreak + std::string(node.begin - lineStart(text, node.begin), ' ') + "- ";
    const std::vector<YamlNode>& old = node.children;
    std::size_t oldEnd = old.size();
    std::size_t newEnd = items.size();
    while (oldEnd > 0 && newEnd > 0 && flowTextOf(old[oldEnd - 1]) == items[newEnd - 1]) {
        --oldEnd;
        --newEnd;
    }
    std::vector<Splice> splices;
    const std::size_t shared = std::min(oldEnd, newEnd);
    for (std::size_t i = 0; i < shared; ++i)
        if (flowTextOf(old[i]) != items[i])
            splices.push_back({old[i].begin, old[i].end, items[i]});
    const std::size_t at = shared > 0 ? lineEnd(text, old[shared - 1].end) : old.front().begin;
    if (oldEnd > shared)
        splices.push_back({at, shared > 0 ? lineEnd(text, old[oldEnd - 1].end) : old[oldEnd].begin, ""});
    for (std::size_t i = shared; i < newEnd; ++i)
        splices.push_back({at, at, shared > 0 ? lead + items[i] : items[i] + lead});
    return splices;
}

std::vector<Splice> removalOf(std::string_view text, const YamlNode& parent, const YamlNode& node) {
    if (parent.json)
        return removalFromJson(text, parent, node);
    if (parent.flow) {
        const std::size_t after = skipBlank(text, node.end);
        if (charAt(text, after) == ',')
            return {{node.keyBegin, text.find_first_not_of(' ', after + 1), ""}};
        const auto index = static_cast<std::size_t>(&node - parent.children.data());
        return {{index > 0 ? parent.children[index - 1].end : node.keyBegin, node.end, ""}};
    }
    const std::size_t begin = lineStart(text, node.keyBegin);
    const std::size_t end = lineEnd(text, node.end);
    if (begin == 0)
        return {{0, std::min(end + lineBreakOf(text).size(), text.size()), ""}};
    return {{begin - (text.substr(0, begin).ends_with("\r\n") ? 2 : 1), end, ""}};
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
