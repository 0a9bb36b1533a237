#include "core/yaml/patch.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/yaml/parse.h"
#include "core/yaml/splice.h"

#include <algorithm>
#include <map>
#include <set>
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

/// Every value that the edits must leave alone.
std::map<KeyPath, std::string> bystanders(const YamlNode& root, std::span<const Edit> edits) {
    const auto isAlias = [](const YamlNode& item) { return item.origin == YamlNode::Origin::Alias; };
    std::map<KeyPath, bool> edited;
    for (const Edit& edit : edits)
        edited[edit.path] = true;
    std::map<KeyPath, std::string> values;
    for (const YamlLeaf& leaf : leavesOf(root))
        if (!leaf.borrowed && std::ranges::none_of(leaf.node->children, isAlias) &&
            onBranchOf(edited, leaf.path).empty())
            values[leaf.path] = valueText(leaf.node->value().value_or(Value{}));
    return values;
}

bool holds(const YamlNode& root, const Edit& edit) {
    const YamlNode* node = root.find(edit.path);
    return edit.value ? sameValue(valueLike(edit, node), edit.value) : !node || node->origin == YamlNode::Origin::Merge;
}

/// Applies the first edit, which adds or removes a key, and any edits directly after it that add other keys to the same
/// map. Returns how many edits it applied.
std::size_t restructure(std::string& text, const std::string& file, std::span<const Edit> edits) {
    const YamlNode root = parseYaml(text, file);
    const Edit& edit = edits.front();
    const Reach reach = reachOf(root, edit, file);
    if (!edit.value) {
        if (reach.rest.empty())
            text = spliced(text, removalOf(text, *reach.parent, *reach.node));
        return 1;
    }
    if (edit.isYaml && reach.rest.empty()) {
        text = spliced(text, relistingOf(text, *reach.parent, *reach.node, std::get<Texts>(*edit.value)));
        return 1;
    }
    if (edit.isYaml) { // The key comes first, and its items in the next call.
        restructure(text, file, std::array{Edit{edit.path, Texts()}});
        return 0;
    }
    std::vector<Edit> entries{{reach.rest, edit.value}};
    if (reach.node->kind == YamlNode::Kind::Map || reach.node->kind == YamlNode::Kind::Null) {
        std::set<KeyPath> names{{reach.rest.begin(), reach.rest.begin() + (reach.rest.empty() ? 0 : 1)}};
        for (const Edit& next : edits.subspan(1)) {
            const Reach other = reachOf(root, next, file);
            if (!next.value || next.isYaml || other.node != reach.node || other.rest.empty() ||
                !names.insert({other.rest[0]}).second)
                break;
            entries.push_back({other.rest, next.value});
        }
        text = spliced(text, insertionInto(text, *reach.node, !reach.parent, entries));
        return entries.size();
    }
    if (reach.node->kind != YamlNode::Kind::Scalar || !reach.parent)
        throw InputError({file, reach.node->line},
                         inQuotes(dotted(edit.path)) + " cannot be added, as this is not a map of keys");
    // A map replaces the scalar, as when a formula gains a unit.
    YamlNode emptied = *reach.node;
    emptied.kind = YamlNode::Kind::Null;
    emptied.begin = reach.parent->flow ? emptied.begin : emptied.end;
    std::vector<Splice> splices = insertionInto(text, emptied, false, entries);
    if (!reach.parent->flow)
        splices.insert(splices.begin(), {text.find(':', emptied.keyEnd) + 1, emptied.end, ""});
    text = spliced(text, splices);
    return 1;
}

void requireFinite(const Edit& edit, const SourceLocation& location) {
    const auto* number = edit.value ? std::get_if<double>(&*edit.value) : nullptr;
    const auto* numbers = edit.value ? std::get_if<Numbers>(&*edit.value) : nullptr;
    const auto isFinite = [](double value) { return std::isfinite(value); };
    if ((number && !isFinite(*number)) || (numbers && !std::ranges::all_of(*numbers, isFinite)))
        throw InputError(location, inQuotes(dotted(edit.path)) + " must be a finite number, as JSON has no other kind");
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
        if (before.json && !holds(before, edit))
            requireFinite(edit, {file, reach.node->line});
        if (reach.rest.empty() && edit.value && !edit.isYaml)
            std::ranges::move(replacementOf(text, *reach.parent, *reach.node, *edit.value),
                              std::back_inserter(splices));
        else if (!holds(before, edit))
            structural.push_back(edit);
    }
    std::string result = spliced(text, std::move(splices));
    for (std::span<const Edit> rest = structural; !rest.empty();) // Each step shifts the later edits' offsets.
        rest = rest.subspan(restructure(result, file, rest));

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
