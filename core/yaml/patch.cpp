#include "core/yaml/patch.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/yaml/parse.h"
#include "core/yaml/splice.h"

#include <algorithm>
#include <map>
#include <utility>

namespace shakedown {
namespace {

/// The deepest node on an edit's path that is written where the path says.
struct Reach {
    const YamlNode* parent = nullptr;
    const YamlNode* node = nullptr;
    KeyPath rest; ///< What has to be added under `node`.
};

Reach reachOf(const YamlNode& root, const Edit& edit, const std::string& file) {
    Reach reach{nullptr, &root, edit.path};
    while (!reach.rest.empty()) {
        const YamlNode* next = reach.node->child(reach.rest.front());
        const bool merged = next && next->origin == YamlNode::Origin::Merge;
        const bool shared = reach.node->origin == YamlNode::Origin::Alias || (merged && reach.rest.size() > 1);
        if (shared)
            throw InputError({file, reach.node->line},
                             inQuotes(dotted(edit.path)) +
                                 " is shared through an alias; change it where its anchor is written");
        if (!next || merged)
            break;
        reach.parent = std::exchange(reach.node, next);
        reach.rest.erase(reach.rest.begin());
    }
    return reach;
}

bool onOneBranch(const KeyPath& a, const KeyPath& b) {
    return std::equal(a.begin(), a.begin() + static_cast<std::ptrdiff_t>(std::min(a.size(), b.size())), b.begin());
}

/// Every value that the edits must leave alone.
std::map<KeyPath, std::string> bystanders(const YamlNode& root, std::span<const Edit> edits) {
    const auto isAlias = [](const YamlNode& item) { return item.origin == YamlNode::Origin::Alias; };
    std::map<KeyPath, std::string> values;
    for (const YamlLeaf& leaf : leavesOf(root)) {
        if (std::ranges::any_of(edits, [&](const Edit& edit) { return onOneBranch(edit.path, leaf.path); }))
            continue;
        if (!leaf.borrowed && std::ranges::none_of(leaf.node->children, isAlias))
            values[leaf.path] = valueText(leaf.node->value().value_or(Value{}));
    }
    return values;
}

bool holds(const YamlNode& root, const Edit& edit) {
    const YamlNode* node = root.find(edit.path);
    return edit.value ? node && sameValue(node->value(), edit.value) : !node || node->origin == YamlNode::Origin::Merge;
}

/// Makes the edits that add or remove a key. Each moves the others' places, so the text is parsed after each.
std::string restructured(std::string text, const std::string& file, const std::vector<Edit>& edits) {
    for (const Edit& edit : edits) {
        const YamlNode root = parseYaml(text, file);
        const Reach reach = reachOf(root, edit, file);
        if (!edit.value) {
            if (reach.rest.empty())
                text = spliced(text, {removalOf(text, *reach.parent, *reach.node)});
        } else if (reach.node->kind == YamlNode::Kind::Map || reach.node->kind == YamlNode::Kind::Null) {
            text = spliced(text, {insertionInto(text, *reach.node, !reach.parent, reach.rest, *edit.value)});
        } else if (reach.node->kind == YamlNode::Kind::Scalar && reach.parent) {
            // The value makes way for a map, as when a formula gains a unit.
            YamlNode emptied = *reach.node;
            emptied.kind = YamlNode::Kind::Null;
            std::vector<Splice> splices{{text.find(':', emptied.keyEnd) + 1, emptied.end, ""}};
            if (!reach.parent->flow)
                emptied.begin = emptied.end;
            splices.push_back(insertionInto(text, emptied, false, reach.rest, *edit.value));
            text = spliced(text, reach.parent->flow ? std::vector{splices.back()} : splices);
        } else {
            throw InputError({file, reach.node->line},
                             inQuotes(dotted(edit.path)) + " cannot be added, as this is not a map of keys");
        }
    }
    return text;
}

} // namespace

std::string patchYaml(std::string_view text, const std::string& file, std::span<const Edit> edits) {
    return patchYaml(ParsedYaml{std::string(text), parseYaml(text, file)}, file, edits).text;
}

ParsedYaml patchYaml(const ParsedYaml& original, const std::string& file, std::span<const Edit> edits) {
    if (edits.empty())
        return original;
    const std::string& text = original.text;
    const YamlNode& before = original.root;
    std::vector<Splice> splices;
    std::vector<Edit> structural;
    for (const Edit& edit : edits) {
        const Reach reach = reachOf(before, edit, file);
        if (reach.rest.empty() && edit.value)
            std::ranges::move(replacementOf(text, *reach.parent, *reach.node, *edit.value),
                              std::back_inserter(splices));
        else if (!holds(before, edit))
            structural.push_back(edit);
    }
    std::string result = restructured(spliced(text, std::move(splices)), file, structural);

    YamlNode after;
    const bool parses = !attempt([&] { after = parseYaml(result, file); });
    const auto failed = std::ranges::find_if(edits, [&](const Edit& edit) { return !holds(after, edit); });
    if (parses && failed == edits.end() && bystanders(before, edits) == bystanders(after, edits))
        return {std::move(result), std::move(after)};
    const Edit& blamed = failed == edits.end() ? edits.front() : *failed;
    throw InputError({file, reachOf(before, blamed, file).node->line},
                     inQuotes(dotted(blamed.path)) + " is written in a way that cannot be changed without touching "
                                                     "other values; edit it in a text editor");
}

} // namespace shakedown
