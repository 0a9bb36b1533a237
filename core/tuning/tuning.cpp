#include "core/tuning/tuning.h"

#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/yaml/node.h"

#include <cassert>
#include <cmath>

namespace shakedown {
namespace {

/// `list` with the item at `index` replaced; none if `list` has no such item.
std::optional<Value> withItem(const Setting& list, std::string_view index, std::string_view text,
                              const SourceLocation& location) {
    const double number = parseNumber(index).value_or(-1);
    const auto fits = [&](const auto* items) {
        return items && number >= 0 && number == std::floor(number) && number < static_cast<double>(items->size());
    };
    Value value = list.value;
    if (auto* texts = std::get_if<Texts>(&value); fits(texts)) {
        (*texts)[static_cast<std::size_t>(number)] = text;
        return value;
    }
    auto* numbers = std::get_if<Numbers>(&value);
    if (!fits(numbers))
        return std::nullopt;
    const auto item = parseNumber(trimmed(text));
    if (!item)
        throw InputError(location,
                         "the items of " + inQuotes(list.about.key) + " must be numbers, not " + inQuotes(text));
    (*numbers)[static_cast<std::size_t>(number)] = *item;
    return value;
}

} // namespace

std::vector<Assignment> assignmentsIn(const YamlNode& node, const KeyPath& prefix, const std::string& file) {
    std::vector<Assignment> assignments;
    std::unordered_map<std::string, int> lines;
    for (const YamlLeaf& leaf : leavesOf(node)) {
        Assignment assignment{dotted(leaf.path), leaf.node->value(), leaf.node->text, prefix, {file, leaf.node->line}};
        assignment.path.insert(assignment.path.end(), leaf.path.begin(), leaf.path.end());
        if (const auto [first, isNew] = lines.emplace(assignment.key, leaf.node->line); !isNew)
            throw InputError(assignment.location, "duplicate key " + inQuotes(assignment.key) +
                                                      ", first given on line " + std::to_string(first->second) +
                                                      "; remove one");
        assignments.push_back(std::move(assignment));
    }
    return assignments;
}

Tuning::Tuning(const std::vector<Tunable>& tunables) {
    for (const Tunable& tunable : tunables)
        add({.about = tunable, .value = tunable.defaultValue, .nesting = split(tunable.key, '.')});
}

void Tuning::add(Setting setting) {
    [[maybe_unused]] const bool isNew = m_indices.emplace(setting.about.key, m_settings.size()).second;
    assert(isNew);
    m_settings.push_back(std::move(setting));
}

void Tuning::redescribe(Tunable about) {
    Setting& setting = m_settings[m_indices.at(about.key)];
    if (const auto objection = objectionTo(about, setting.value))
        throw InputError(setting.location, *objection);
    setting.about = std::move(about);
}

void Tuning::assign(const Assignment& assignment, Setting::Layer layer) {
    const auto index = m_indices.find(assignment.key);
    if (index == m_indices.end())
        refuseUnknown(assignment.key, assignment.location);
    Setting& setting = m_settings[index->second];
    Value value = assignment.value.value_or(Value{});
    // A choice named `off`, or a label `2`, is text however YAML would read it.
    const bool wantsText = setting.about.type == Tunable::Type::Choice || setting.about.type == Tunable::Type::Text;
    if (wantsText && !assignment.written.empty())
        value = assignment.written;
    if (const auto objection = objectionTo(setting.about, value))
        throw InputError(assignment.location, *objection);
    setting.value = std::move(value);
    setting.layer = layer;
    setting.written = assignment.written;
    setting.path = assignment.path;
    setting.location = assignment.location;
}

Assignment Tuning::parseAssignment(std::string_view text, const SourceLocation& location) const {
    std::size_t equals = text.find('=');
    if (equals == std::string_view::npos)
        throw InputError(location, inQuotes(text) + " has no value; write KEY=VALUE");
    for (std::size_t at = equals; at != std::string_view::npos; at = text.find('=', at + 1)) {
        if (find(std::string(text.substr(0, at)))) { // A key may itself hold `=`.
            equals = at;
            break;
        }
    }
    const std::string key(trimmed(text.substr(0, equals)));
    const std::string_view typed = text.substr(equals + 1);
    if (const Setting* setting = find(key))
        return {key, typedValue(setting->about, typed), "", {}, location};
    const std::size_t dot = key.rfind('.');
    if (const Setting* list = dot == std::string::npos ? nullptr : find(key.substr(0, dot)))
        if (auto value = withItem(*list, key.substr(dot + 1), typed, location))
            return {list->about.key, std::move(value), "", {}, location};
    refuseUnknown(key, location);
}

const Setting* Tuning::find(const std::string& key) const {
    const auto index = m_indices.find(key);
    return index == m_indices.end() ? nullptr : &m_settings[index->second];
}

Texts Tuning::keys() const {
    Texts keys;
    for (const Setting& setting : m_settings)
        keys.push_back(setting.about.key);
    return keys;
}

void Tuning::refuseUnknown(const std::string& key, const SourceLocation& location) const {
    if (const auto constant = std::ranges::find(m_computed, key, &ComputedConstant::key); constant != m_computed.end())
        throw InputError(constant->location, inQuotes(key) + " is computed, as " + inQuotes(constant->expression) +
                                                 ", so it cannot be set; change what it is computed from");
    for (const Setting& setting : m_settings)
        if (setting.about.key.starts_with(key + "."))
            throw InputError(location,
                             inQuotes(key) + " is a group; name a key in it, such as " + inQuotes(setting.about.key));
    const std::string hint = didYouMean(key, keys());
    throw InputError(location,
                     "there is no key " + inQuotes(key) + (hint.empty() ? "; `shakedown inspect` lists them" : hint));
}

} // namespace shakedown
