#include "core/tuning/tuning_file.h"

#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/tuning/infer.h"
#include "core/yaml/parse.h"
#include "core/yaml/scan.h"

#include <algorithm>
#include <cmath>

namespace shakedown {
namespace {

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

bool isNearMiss(const std::string& key, const Spelling& nearest) {
    return nearest.slips <= std::clamp<std::size_t>(key.size() / 5, 1, 3);
}

/// Refuses a key that was surely meant as one of `known`.
void refuseNearMiss(const Assignment& assignment, const Texts& known) {
    const std::string& key = assignment.key;
    for (const std::string& other : known) {
        if (key.starts_with(other + "."))
            throw InputError(assignment.place, inQuotes(other) + " takes one value, or a list of numbers only");
        if (other.starts_with(key + "."))
            throw InputError(assignment.place,
                             inQuotes(key) + " is a group; indent keys such as " + inQuotes(other) + " under it");
    }
    const Spelling nearest = nearestSpelling(key, known);
    if (isNearMiss(key, nearest))
        throw InputError(assignment.place,
                         "unknown key " + inQuotes(key) + "; did you mean " + inQuotes(nearest.word) + "?");
}

/// The slip may be on either side, so this names both.
void refuseNearDeclaration(const Assignment& assignment, const std::vector<const Declaration*>& absent) {
    for (const Declaration* declaration : absent)
        if (isNearMiss(assignment.key, nearestSpelling(assignment.key, {declaration->key})))
            throw InputError(assignment.place, "the file has " + inQuotes(assignment.key) + ", but " +
                                                   declaration->place.file + ":" +
                                                   std::to_string(declaration->place.line) + " describes " +
                                                   inQuotes(declaration->key) + "; mend whichever is misspelt");
}

bool isEmptyGroupOf(const Assignment& assignment, const Texts& known) {
    const bool empty = !assignment.value || std::holds_alternative<std::monostate>(*assignment.value);
    return empty && std::ranges::any_of(known, [&](const auto& key) { return key.starts_with(assignment.key + "."); });
}

} // namespace

Tuning readTuning(std::string_view text, const std::string& file, const std::vector<Tunable>& described,
                  const std::vector<Declaration>& declared, std::vector<Diagnostic>& notices) {
    const YamlNode root = parseYaml(text, file);
    if (root.kind == YamlNode::Kind::Scalar)
        throw InputError({file, root.line}, "there are no keys here; write `key: value`, with a space after the colon");
    const std::vector<YamlLeaf> leaves = leavesOf(root);
    const std::vector<Assignment> assignments = assignmentsIn(root, {}, file);

    Tuning tuning(described);
    Texts known = tuning.keys();
    std::vector<const Declaration*> absent;
    for (const Declaration& declaration : declared) {
        if (tuning.find(declaration.key))
            throw InputError(declaration.place,
                             "the simulation describes " + inQuotes(declaration.key) + "; remove it here");
        if (std::ranges::count(assignments, declaration.key, &Assignment::key) == 0) {
            absent.push_back(&declaration);
            known.push_back(declaration.key);
        }
    }

    for (std::size_t i = 0; i < leaves.size(); ++i) {
        const Assignment& assignment = assignments[i];
        const YamlNode& node = *leaves[i].node;
        if (tuning.find(assignment.key)) {
            tuning.assign(assignment, Setting::Layer::TuningFile);
            continue;
        }
        if (isEmptyGroupOf(assignment, known))
            continue;
        Tunable about = inferTunable(
            assignment.key, node,
            yaml_scan::commentFor(text, node.keyBegin, node.isCollection() && !node.flow ? node.keyEnd + 1 : node.end));
        if (const auto declaration = std::ranges::find(declared, assignment.key, &Declaration::key);
            declaration != declared.end()) {
            about = declaredOver(std::move(about), *declaration);
        } else {
            refuseNearDeclaration(assignment, absent);
            refuseNearMiss(assignment, known);
            if (!described.empty())
                notices.push_back({assignment.place, "the simulation does not read " + inQuotes(assignment.key) +
                                                         ", so it is only for formulas and exports" +
                                                         didYouMean(assignment.key, known)});
        }
        tuning.add({about,
                    {},
                    Setting::Layer::TuningFile,
                    "",
                    assignment.path,
                    assignment.place,
                    leaves[i].path,
                    leaves[i].inList});
        if (about.type != Tunable::Type::EmptyGroup)
            tuning.assign(assignment, Setting::Layer::TuningFile);
    }

    if (!absent.empty())
        throw InputError(absent.front()->place,
                         inQuotes(absent.front()->key) +
                             " is described here, but the tuning file has no such key; add it there");
    return tuning;
}

} // namespace shakedown
