#include "core/tuning/tuning_file.h"

#include "core/base/files.h"
#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/code/constants.h"
#include "core/tuning/infer.h"
#include "core/yaml/scan.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace shakedown {
namespace {

bool isNearMiss(const std::string& key, const Spelling& nearest) {
    return nearest.slips <= std::clamp<std::size_t>(key.size() / 5, 1, 3);
}

/// Refuses a key that was surely meant as one of `known`.
void refuseNearMiss(const Assignment& assignment, const Texts& known) {
    const std::string& key = assignment.key;
    for (const std::string& other : known) {
        if (key.starts_with(other + "."))
            throw InputError(assignment.location, inQuotes(other) + " takes one value, or a list of numbers only");
        if (other.starts_with(key + "."))
            throw InputError(assignment.location,
                             inQuotes(key) + " is a group; indent keys such as " + inQuotes(other) + " under it");
    }
    const Spelling nearest = nearestSpelling(key, known);
    if (isNearMiss(key, nearest))
        throw InputError(assignment.location,
                         "unknown key " + inQuotes(key) + "; did you mean " + inQuotes(nearest.word) + "?");
}

/// Refuses a key that nearly matches a declared key. Either may be the misspelt one, so the error names both.
void refuseNearDeclaration(const Assignment& assignment, const std::vector<const Declaration*>& absent) {
    for (const Declaration* declaration : absent)
        if (isNearMiss(assignment.key, nearestSpelling(assignment.key, {declaration->key})))
            throw InputError(assignment.location, "the file has " + inQuotes(assignment.key) + ", but " +
                                                      declaration->location.file + ":" +
                                                      std::to_string(declaration->location.line) + " describes " +
                                                      inQuotes(declaration->key) + "; fix whichever is misspelt");
}

bool isEmptyGroupOf(const Assignment& assignment, const Texts& known) {
    const bool empty = !assignment.value || std::holds_alternative<std::monostate>(*assignment.value);
    return empty && std::ranges::any_of(known, [&](const auto& key) { return key.starts_with(assignment.key + "."); });
}

/// One value of a tuning file.
struct FileEntry {
    Assignment assignment;
    YamlLeaf leaf;
    const ParsedYaml* parsed;
    bool isCode;

    [[nodiscard]] Tunable inferred() const {
        const YamlNode& node = *leaf.node;
        if (!isCode)
            return inferTunable(assignment.key, node,
                                yaml_scan::commentFor(parsed->text, node.keyBegin,
                                                      node.isCollection() && !node.flow ? node.keyEnd + 1 : node.end,
                                                      node.json));
        // The digits as they are written give the step.
        YamlNode written = node;
        if (const std::string token = parsed->text.substr(node.begin, node.end - node.begin);
            node.plain && parseNumber(token))
            written.text = token;
        return inferTunable(assignment.key, written, node.comment);
    }
};

/// A label that tells `file` from the others: its name with no extension, after as many folders' names as that needs.
std::string labelOf(const std::string& file, const std::vector<TuningText>& files) {
    const auto labelWith = [](const std::string& name, int folders) {
        std::filesystem::path path = std::filesystem::absolute(name).lexically_normal();
        std::string label = path.stem().string();
        for (; folders > 0; --folders) {
            path = path.parent_path();
            label.insert(0, path.filename().string() + "_");
        }
        return label;
    };
    constexpr int mostFolders = 4;
    for (int folders = 0; folders <= mostFolders; ++folders)
        if (std::ranges::count(files, labelWith(file, folders),
                               [&](const TuningText& other) { return labelWith(other.file, folders); }) == 1)
            return labelWith(file, folders);
    return labelWith(file, 0) + "_" + extensionOf(file).substr(1);
}

/// Refuses a declared key that is given twice, and renames an inline one.
void makeKeysUnique(std::vector<FileEntry>& entries) {
    std::unordered_map<std::string, SourceLocation> places;
    for (const FileEntry& entry : entries)
        if (const Assignment& given = entry.assignment; !entry.leaf.node->isInline)
            if (const auto [first, isNew] = places.emplace(given.key, given.location); !isNew)
                throw InputError(given.location, inQuotes(given.key) + " is also given at " + first->second.file + ":" +
                                                     std::to_string(first->second.line) + "; remove one");
    for (FileEntry& entry : entries) // A key with a file's label can happen to equal another key.
        while (entry.leaf.node->isInline && !places.emplace(entry.assignment.key, entry.assignment.location).second)
            entry.assignment.key += '_';
}

std::vector<FileEntry> entriesOf(const std::vector<TuningText>& files,
                                 std::span<const std::shared_ptr<const ParsedYaml>> trees) {
    // An inline literal gives way to a declared constant of the same key, and never changes that constant's key.
    std::unordered_map<std::string, int> filesWith;
    std::unordered_map<std::string, int> inlineUses;
    for (const auto& tree : trees) {
        for (const YamlNode& node : tree->root.children)
            ++(node.isInline ? inlineUses : filesWith)[node.key];
        for (const YamlLeaf& leaf : leavesOf(tree->root))
            inlineUses[dotted(leaf.path)] += static_cast<int>(leaf.path.size() > 1);
    }

    std::vector<FileEntry> entries;
    for (std::size_t i = 0; i < files.size(); ++i) {
        const YamlNode& root = trees[i]->root;
        const std::string& file = files[i].file;
        if (root.kind == YamlNode::Kind::Scalar)
            throw InputError({file, root.line},
                             "there are no keys here; write `key: value`, with a space after the colon");
        const bool isCode = isSourceCode(file);
        std::string label;
        std::vector<YamlLeaf> leaves = leavesOf(root);
        for (std::size_t at = 0; Assignment & assignment : assignmentsIn(root, {}, file)) {
            FileEntry& entry =
                entries.emplace_back(FileEntry{std::move(assignment), std::move(leaves[at++]), trees[i].get(), isCode});
            const std::string first = entry.leaf.path.front();
            const bool isInline = isCode && root.child(first)->isInline;
            if (isCode && filesWith[first] + (isInline ? inlineUses[first] : 0) > 1) {
                label = label.empty() ? labelOf(file, files) : label;
                entry.leaf.path.insert(entry.leaf.path.begin(), label);
                entry.leaf.inList.insert(entry.leaf.inList.begin(), false);
                entry.assignment.key = dotted(entry.leaf.path);
            }
        }
    }
    makeKeysUnique(entries);
    return entries;
}

} // namespace

Tunable declaredOver(Tunable tunable, const Declaration& declaration) {
    tunable.inferred = false;
    tunable.type = declaration.type.value_or(declaration.choices.empty() ? tunable.type : Tunable::Type::Choice);
    tunable.defaultValue = declaration.defaultValue.value_or(tunable.defaultValue);
    tunable.limits = declaration.limits;
    if (std::isfinite(tunable.limits.low))
        tunable.slider.low = tunable.limits.low;
    if (std::isfinite(tunable.limits.high))
        tunable.slider.high = tunable.limits.high;
    tunable.step = declaration.step.value_or(tunable.type == Tunable::Type::Integer ? 1 : tunable.step);
    tunable.unit = declaration.unit.value_or(tunable.unit);
    tunable.meaning = declaration.meaning.value_or(tunable.meaning);
    tunable.choices = declaration.choices;
    return tunable;
}

Tuning readTuning(const std::vector<TuningText>& files, const std::vector<Tunable>& described,
                  const std::vector<Declaration>& declared, std::vector<Diagnostic>& notices) {
    std::vector<std::shared_ptr<const ParsedYaml>> trees;
    for (const auto& [file, text] : files)
        trees.push_back(parseConstants(text, file));
    const std::vector<FileEntry> entries = entriesOf(files, trees);

    Tuning tuning(described);
    Texts known = tuning.keys();
    std::vector<const Declaration*> absent;
    for (const Declaration& declaration : declared) {
        if (tuning.find(declaration.key))
            throw InputError(declaration.location,
                             "the simulation describes " + inQuotes(declaration.key) + "; remove it here");
        if (std::ranges::none_of(entries,
                                 [&](const FileEntry& entry) { return entry.assignment.key == declaration.key; })) {
            absent.push_back(&declaration);
            known.push_back(declaration.key);
        }
    }

    for (const FileEntry& entry : entries) {
        const Assignment& assignment = entry.assignment;
        if (entry.leaf.node->kind == YamlNode::Kind::Computed) {
            tuning.addComputed({assignment.key, entry.leaf.node->text, assignment.location});
            continue;
        }
        if (tuning.find(assignment.key)) {
            if (!entry.leaf.node->isInline)
                tuning.assign(assignment, Setting::Layer::TuningFile);
            continue;
        }
        if (isEmptyGroupOf(assignment, known))
            continue;

        Tunable about = entry.inferred();
        if (const auto declaration = std::ranges::find(declared, assignment.key, &Declaration::key);
            declaration != declared.end()) {
            about = declaredOver(std::move(about), *declaration);
        } else if (!entry.isCode) {
            refuseNearDeclaration(assignment, absent);
            refuseNearMiss(assignment, known);
            if (!described.empty())
                notices.push_back({assignment.location, "the simulation does not read " + inQuotes(assignment.key) +
                                                            ", so it is only for formulas and exports" +
                                                            didYouMean(assignment.key, known)});
        }
        tuning.add({about,
                    {},
                    Setting::Layer::TuningFile,
                    "",
                    assignment.path,
                    assignment.location,
                    entry.leaf.path,
                    entry.leaf.inList,
                    entry.leaf.node->isInline,
                    entry.leaf.node->relevance});
        if (about.type != Tunable::Type::EmptyGroup)
            tuning.assign(assignment, Setting::Layer::TuningFile);
    }
    if (!absent.empty())
        throw InputError(absent.front()->location,
                         inQuotes(absent.front()->key) +
                             " is described here, but the tuning file has no such key; add it there");
    return tuning;
}

Tuning readTuning(std::string_view text, const std::string& file, const std::vector<Tunable>& described,
                  const std::vector<Declaration>& declared, std::vector<Diagnostic>& notices) {
    return readTuning({{file, std::string(text)}}, described, declared, notices);
}

} // namespace shakedown
