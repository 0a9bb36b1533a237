#include "core/tuning/field_reader.h"

#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/yaml/scan.h"

#include <algorithm>

namespace shakedown {

void FieldReader::refuse(const YamlNode& node, const std::string& message) const {
    throw InputError(locationOf(node), message);
}

Value FieldReader::checked(const YamlNode& node, Tunable::Type type, Range limits, Texts choices) const {
    const bool asWritten = type == Tunable::Type::Choice && node.kind == YamlNode::Kind::Scalar;
    Value value = asWritten ? node.text : node.value().value_or(std::string("{…}"));
    const Tunable wanted{.key = node.key, .type = type, .limits = limits, .choices = std::move(choices)};
    if (const auto objection = objectionTo(wanted, value))
        refuse(node, *objection);
    return value;
}

std::string FieldReader::text(const YamlNode& node) const {
    if (node.kind != YamlNode::Kind::Scalar || node.text.empty())
        refuse(node, inQuotes(node.key) + (node.isCollection() ? " must be one piece of text; put it in quotes"
                                                               : " has no value; give it one, or remove it"));
    return node.text;
}

std::string FieldReader::formula(const YamlNode& node) const {
    // YAML takes a leading `!` for a tag and drops it, which would turn `!airborne` into its opposite.
    const std::size_t start = yaml_scan::skipBlank(m_text, m_text.find(':', node.keyEnd) + 1);
    if (start < m_text.size() && m_text[start] == '!' && !m_text.substr(start).starts_with("!!str"))
        refuse(node, "YAML reads a leading `!` as a tag; write `not`, or put the formula in quotes");
    return std::string(trimmed(text(node)));
}

double FieldReader::number(const YamlNode& node, Range limits) const {
    return std::get<double>(checked(node, Tunable::Type::Number, limits));
}

double FieldReader::integer(const YamlNode& node, Range limits) const {
    return std::get<double>(checked(node, Tunable::Type::Integer, limits));
}

bool FieldReader::toggle(const YamlNode& node) const {
    return std::get<bool>(checked(node, Tunable::Type::Switch));
}

Numbers FieldReader::numbers(const YamlNode& node) const {
    return std::get<Numbers>(checked(node, Tunable::Type::NumberList));
}

std::size_t FieldReader::choice(const YamlNode& node, const Texts& choices) const {
    const Value value = checked(node, Tunable::Type::Choice, {}, choices);
    return std::ranges::find(choices, std::get<std::string>(value)) - choices.begin();
}

std::vector<const YamlNode*> FieldReader::items(const YamlNode& node) const {
    if (node.kind == YamlNode::Kind::Map)
        refuse(node, inQuotes(node.key) + " must be a list; start each item with `- `");
    if (node.kind == YamlNode::Kind::Scalar)
        return {&node};
    std::vector<const YamlNode*> items;
    for (const YamlNode& item : node.children)
        items.push_back(&item);
    return items;
}

const std::vector<YamlNode>& FieldReader::entries(const YamlNode& node, const Texts& known) const {
    if (node.kind != YamlNode::Kind::Map && node.kind != YamlNode::Kind::Null)
        refuse(node, (node.key.empty() ? "a scene" : inQuotes(node.key)) + " must hold `name: value` lines");
    for (const YamlNode& entry : node.children) {
        if (known.empty() || std::ranges::count(known, entry.key) > 0)
            continue;
        const std::string hint = didYouMean(entry.key, known);
        refuse(entry,
               "unknown key " + inQuotes(entry.key) + (hint.empty() ? "; the keys are " + joined(known, ", ") : hint));
    }
    return node.children;
}

} // namespace shakedown
