#include "core/code/constants.h"

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/lru_cache.h"
#include "core/base/text.h"
#include "core/platform/child.h"
#include "core/platform/installation.h"
#include "core/yaml/parse.h"
#include "core/yaml/scalar.h"
#include "core/yaml/splice.h"

#include <nlohmann/json.hpp>

namespace shakedown {
namespace {

/// Cache of recently parsed texts. Dragging a slider patches and reloads a file on every move.
LruCache<std::pair<std::string, std::string>, ParsedYaml>& knownSources() {
    static LruCache<std::pair<std::string, std::string>, ParsedYaml> known(2 * limits::pageSources);
    return known;
}

nlohmann::json askParser(const std::string& text, const std::string& file) {
    static std::mutex mutex;
    static std::optional<Child> parser;
    const std::scoped_lock lock(mutex);
    if (!parser)
        parser.emplace(Child::Launch{nodeCommand("parser", {file}, "reading this file"), "", {file}});
    parser->send("{\"file\":" + jsonQuoted(extensionOf(file)) + ",\"source\":" + jsonQuoted(text) + "}");
    nlohmann::json answer = nlohmann::json::parse(parser->receive(30).value_or(""), nullptr, false);
    if (answer.is_discarded()) {
        const std::string ending = parser->exitDescription();
        parser.reset();
        throw InputError({file}, "the file could not be read, because the parser " + ending);
    }
    if (answer.contains("error"))
        throw InputError({file, answer["line"]}, answer["error"].get<std::string>() + "; fix the syntax here");
    return answer["constants"];
}

void addConstants(const nlohmann::json& constants, std::size_t depth, const std::string& file, YamlNode& parent) {
    using enum YamlNode::Kind;
    for (const nlohmann::json& constant : constants) {
        const std::string kind = constant["kind"];
        const std::map<std::string, YamlNode::Kind> kinds{{"list", List}, {"map", Map}, {"computed", Computed}};
        YamlNode& node = parent.children.emplace_back(YamlNode{.kind = kinds.contains(kind) ? kinds.at(kind) : Scalar,
                                                               .key = constant["key"],
                                                               .text = constant["text"],
                                                               .plain = kind != "text",
                                                               .line = constant["line"],
                                                               .begin = constant["begin"],
                                                               .end = constant["end"],
                                                               .comment = constant["comment"],
                                                               .isInline = constant["isInline"],
                                                               .relevance = constant["relevance"]});
        if (depth > limits::yamlDepth)
            throw InputError({file, node.line}, "this is nested over " + std::to_string(limits::yamlDepth) + " deep");
        addConstants(constant["children"], depth + 1, file, node);
    }
    parent.indexChildren();
}

YamlNode treeOfSource(const std::string& text, const std::string& file) {
    YamlNode root{.kind = YamlNode::Kind::Map, .line = 1, .end = text.size()};
    addConstants(askParser(text, file), 0, file, root);
    return root;
}

/// `text` as a JavaScript string literal, using `quote`, the quote mark of the literal that it replaces.
std::string scriptLiteral(const std::string& text, char quote) {
    const std::string json = jsonQuoted(text);
    std::string literal(1, quote);
    for (std::size_t i = 1; i + 1 < json.size(); ++i) {
        const bool wasEscaped = json[i] == '\\';
        i += wasEscaped ? 1 : 0;
        if (wasEscaped ? json[i] != '"' || quote == '"'
                       : json[i] == quote || (quote == '`' && json.compare(i, 2, "${") == 0))
            literal += '\\';
        literal += json[i];
    }
    return literal + quote;
}

/// Rewrites literals, and keeps the tree in step with the text.
class LiteralPatch {
public:
    LiteralPatch(ParsedYaml original, std::string file) : m_parsed(std::move(original)), m_file(std::move(file)) {}

    ParsedYaml finish() {
        std::vector<Splice> splices;
        std::map<std::size_t, std::size_t> shifts{{0, 0}}; // Shift of the text from each offset on, modulo 2⁶⁴.
        for (const auto& [end, splice] : m_splices) {
            splices.push_back(splice);
            shifts.emplace(end, shifts.rbegin()->second + splice.text.size() - (end - splice.begin));
        }
        shift(m_parsed.root, shifts);
        m_parsed.text = spliced(m_parsed.text, std::move(splices));
        return std::move(m_parsed);
    }

    void apply(const Edit& edit) {
        auto* node = const_cast<YamlNode*>(m_parsed.root.find(edit.path));
        const std::string name = inQuotes(dotted(edit.path));
        if (!node || !node->value() || !edit.value)
            throw InputError({m_file, node ? node->line : 0},
                             name + " is not a literal in this file, and only literals can be changed in source code");
        if (node->value()->index() != edit.value->index())
            throw InputError({m_file, node->line}, name + " must keep its type");
        if (const auto* numbers = std::get_if<Numbers>(&*edit.value))
            setItems(*node, {numbers->begin(), numbers->end()});
        else if (const auto* texts = std::get_if<Texts>(&*edit.value))
            setItems(*node, {texts->begin(), texts->end()});
        else
            set(*node, *edit.value);
    }

private:
    void setItems(YamlNode& list, const std::vector<Value>& items) {
        if (items.size() != list.children.size())
            throw InputError({m_file, list.line}, inQuotes(list.key) + " has " + counted(list.children.size(), "item") +
                                                      "; add or remove one in a text editor");
        for (std::size_t i = 0; i < items.size(); ++i)
            set(list.children[i], items[i]);
    }

    void set(YamlNode& node, const Value& value) {
        if (sameValue(node.value(), std::optional(value)))
            return;
        if (const auto* number = std::get_if<double>(&value); number && !std::isfinite(*number))
            throw InputError({m_file, node.line}, inQuotes(node.key) + " must be a finite number in source code");
        const std::string old = m_parsed.text.substr(node.begin, node.end - node.begin);
        const auto* text = std::get_if<std::string>(&value);
        std::string token = text ? scriptLiteral(*text, old.front()) : scalarToken(value, old, true);
        // `a-1` must not become `a--1`, nor `return-1` become `return1`.
        if (const char before = node.begin > 0 ? m_parsed.text[node.begin - 1] : ' ';
            !text && (token.starts_with('-') ? before == '-' : isLetter(before)))
            token.insert(0, " ");
        m_splices[node.end] = {node.begin, node.end, token};
        node.text = text ? *text : valueText(value);
    }

    static void shift(YamlNode& node, const std::map<std::size_t, std::size_t>& shifts) {
        for (std::size_t* offset : {&node.begin, &node.end})
            *offset += std::prev(shifts.upper_bound(*offset))->second;
        for (YamlNode& child : node.children)
            shift(child, shifts);
    }

    ParsedYaml m_parsed;
    std::string m_file;
    std::map<std::size_t, Splice> m_splices; ///< Keyed by end offset.
};

} // namespace

bool isHtml(const std::string& file) {
    return extensionOf(file) == ".html" || extensionOf(file) == ".htm";
}

bool isSourceCode(const std::string& file) {
    return isHtml(file) || std::ranges::count(Texts{".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"},
                                              extensionOf(file)) > 0;
}

void refuseGodotFile(std::string_view start, const std::string& file) {
    if (std::ranges::count(Texts{".tres", ".tscn", ".escn", ".godot", ".gd", ".gdshader"}, extensionOf(file)) > 0 ||
        start.starts_with("[gd_resource ") || start.starts_with("[gd_scene "))
        throw InputError({file}, "this is a Godot file, which Shakedown does not read; keep the values to tune in a "
                                 "JSON file that the game loads, or open a log that the game writes");
}

std::shared_ptr<const ParsedYaml> parseConstants(std::string text, const std::string& file) {
    refuseGodotFile(text, file);
    const auto parse = [&] {
        YamlNode root;
        if (auto problem =
                attempt([&] { root = isSourceCode(file) ? treeOfSource(text, file) : parseYaml(text, file); })) {
            if (findUndecodedByte(text) != std::string_view::npos) // A Shift-JIS letter can hold a backslash byte.
                problem->message +=
                    "; the file is not UTF-8, which may be the cause, so name its `encoding`, or give --encoding";
            throw InputError(*problem);
        }
        return std::make_shared<const ParsedYaml>(ParsedYaml{std::move(text), std::move(root)});
    };
    return isSourceCode(file) ? knownSources().get({file, text}, parse) : parse();
}

std::shared_ptr<const ParsedYaml> patchConstants(const std::shared_ptr<const ParsedYaml>& original,
                                                 const std::string& file, std::span<const Edit> edits) {
    if (!isSourceCode(file))
        return std::make_shared<const ParsedYaml>(patchYaml(*original, file, edits));
    LiteralPatch patch(*original, file);
    for (const Edit& edit : edits)
        patch.apply(edit);
    auto patched = std::make_shared<const ParsedYaml>(patch.finish());
    return knownSources().get({file, patched->text}, [&] { return patched; });
}

void requireValidPatch(const ParsedYaml& patched, const std::string& file) {
    if (!isSourceCode(file))
        return; // The YAML patcher parses every result.
    // An inline literal that becomes 0 may no longer count as a constant, so it need not be found again.
    const YamlNode read = treeOfSource(patched.text, file);
    const auto readsBack = [&](const YamlLeaf& leaf) {
        const YamlNode* found = read.find(leaf.path);
        return found ? sameValue(found->value(), leaf.node->value()) : leaf.node->isInline;
    };
    if (!std::ranges::all_of(leavesOf(patched.root), readsBack))
        throw InputError({file}, "the new values would not read back as written, so the file is left as it is");
}

} // namespace shakedown
