#include "core/base/text.h"
#include "core/export/export.h"
#include "core/export/export_tree.h"

#include <algorithm>
#include <cmath>

// Exports to JSON, JavaScript and TypeScript. The last two are written like JSON, with comments.
namespace shakedown {
namespace {

class ScriptWriter {
public:
    explicit ScriptWriter(bool json) : m_json(json) {}

    [[nodiscard]] std::string nodeText(const ExportNode& node, const std::string& indent) const {
        if (node.setting)
            return hugeIntegerOf(*node.setting).value_or(literal(node.setting->value));
        if (node.children.empty())
            return "{}";
        const std::string inner = indent + "  ";
        std::string text = node.isList ? "[\n" : "{\n";
        for (const ExportNode& child : node.children) {
            if (const std::string comment = child.setting && !m_json ? commentOf(*child.setting) : ""; !comment.empty())
                text.append(inner).append(docComment(comment));
            text.append(inner).append(node.isList ? "" : key(child.name) + ": ").append(nodeText(child, inner));
            text += m_json && &child == &node.children.back() ? "\n" : ",\n";
        }
        return text + indent + (node.isList ? "]" : "}");
    }

private:
    static std::string docComment(std::string comment) {
        for (auto at = comment.find("*/"); at != std::string::npos; at = comment.find("*/"))
            comment.insert(at + 1, " ");
        return "/** " + comment + " */\n";
    }

    [[nodiscard]] std::string key(const std::string& name) const {
        if (!m_json && name == "__proto__") // Unless it is computed, this key sets the prototype instead.
            return "[\"__proto__\"]";
        const bool bare = !m_json && !name.empty() && !isDigit(name.front()) &&
                          std::ranges::all_of(name, [](char c) { return isLetter(c) || isDigit(c) || c == '_'; });
        return bare ? name : jsonQuoted(name);
    }

    [[nodiscard]] std::string number(double value) const {
        if (std::isfinite(value))
            return exactText(value);
        if (m_json) // JSON has no infinity, but a number too large for a double is read as one.
            return std::isnan(value) ? "null" : (value > 0 ? "1e999" : "-1e999");
        if (std::isnan(value))
            return "NaN";
        return value > 0 ? "Infinity" : "-Infinity";
    }

    [[nodiscard]] std::string literal(const Value& value) const {
        if (const auto* single = std::get_if<double>(&value))
            return number(*single);
        if (const auto* text = std::get_if<std::string>(&value))
            return jsonQuoted(*text);
        if (const auto* numbers = std::get_if<Numbers>(&value)) {
            Texts items;
            for (const double item : *numbers)
                items.push_back(number(item));
            return "[" + joined(items, ", ") + "]";
        }
        return valueText(value);
    }

    bool m_json;
};

} // namespace

std::string scriptExportText(const Tuning& tuning, ExportFormat format) {
    const std::string tree = ScriptWriter(format == ExportFormat::Json).nodeText(exportTreeOf(tuning), "");
    if (format == ExportFormat::Json)
        return tree + "\n";
    return std::string(exportHeading) + "\nexport const tuning = " + tree +
           (format == ExportFormat::TypeScript ? " as const;\n\nexport type Tuning = typeof tuning;\n" : ";\n");
}

} // namespace shakedown
