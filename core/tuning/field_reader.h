#pragma once

#include "core/base/diagnostic.h"
#include "core/geometry/space.h"
#include "core/tuning/tunable.h"
#include "core/yaml/node.h"

namespace shakedown {

/// Reads typed values from the nodes of one file. Each method refuses a node of the wrong type, naming its line.
class FieldReader {
public:
    FieldReader(std::string_view text, std::string file) : m_text(text), m_file(std::move(file)) {}

    [[nodiscard]] SourceLocation locationOf(const YamlNode& node) const { return {m_file, node.line}; }
    [[noreturn]] void refuse(const YamlNode& node, const std::string& message) const;

    [[nodiscard]] std::string text(const YamlNode& node) const;
    [[nodiscard]] std::string formula(const YamlNode& node) const;
    [[nodiscard]] double number(const YamlNode& node, Range limits = {}) const;
    [[nodiscard]] double integer(const YamlNode& node, Range limits) const;
    [[nodiscard]] bool toggle(const YamlNode& node) const;
    [[nodiscard]] Numbers numbers(const YamlNode& node) const;
    /// The index in `choices` of the node's text.
    [[nodiscard]] std::size_t choice(const YamlNode& node, const Texts& choices) const;
    [[nodiscard]] UpAxis upAxis(const YamlNode& node) const {
        return upAxisNamed(upAxisNames()[choice(node, upAxisNames())]);
    }
    /// A list's items. A single value counts as a list of one, and no value as an empty list.
    [[nodiscard]] std::vector<const YamlNode*> items(const YamlNode& node) const;
    /// A map's entries; no value counts as an empty map. With `known`, other keys are refused.
    [[nodiscard]] const std::vector<YamlNode>& entries(const YamlNode& node, const Texts& known = {}) const;

private:
    [[nodiscard]] Value checked(const YamlNode& node, Tunable::Type type, Range limits = {}, Texts choices = {}) const;

    std::string_view m_text;
    std::string m_file;
};

} // namespace shakedown
