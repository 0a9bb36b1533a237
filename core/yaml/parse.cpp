#include "core/yaml/parse.h"

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/yaml/explain.h"
#include "core/yaml/json.h"
#include "core/yaml/scan.h"
#include "core/yaml/stand_ins.h"

#include <QJsonValue>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>
#include <unordered_map>
#include <utility>

namespace shakedown {
namespace {

using Kind = YamlNode::Kind;
using Origin = YamlNode::Origin;

/// Builds nodes from yaml-cpp's events, which, unlike its own nodes, tell an alias from its anchor.
class TreeBuilder final : public YAML::EventHandler {
public:
    TreeBuilder(std::string_view text, std::string file) : m_text(text), m_file(std::move(file)) {}

    std::vector<YamlNode> takeDocuments() { return std::move(m_documents); }

    /// The line of the innermost bracket that is still open, or 0.
    [[nodiscard]] int openBracketLine() const {
        return !m_open.empty() && m_open.back().node.flow ? m_open.back().node.line : 0;
    }

    void OnDocumentStart(const YAML::Mark& mark) override {
        // After a stray `,` yaml-cpp would start empty documents for ever.
        const std::size_t start = offsetOf(mark);
        const std::size_t endMark = m_text.substr(m_documentStart, start - m_documentStart).rfind("\n...");
        const bool followsEndMark =
            endMark != std::string_view::npos && yaml_scan::skipBlank(m_text, m_documentStart + endMark + 4) == start;
        m_documentStart = start;
        if (m_started && !followsEndMark && !rest(start).starts_with("---"))
            fail(mark.line + 1, "this text belongs to no key; check the indentation, and for a stray comma or bracket");
        m_started = true;
        m_anchors.clear();
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        YamlNode node = nodeAt(mark, Kind::Null, "");
        const bool afterKey = !m_open.empty() && m_open.back().key;
        if (afterKey) // The mark of an empty value points at whatever follows it.
            node.begin = node.end = emptyValueOffset(*m_open.back().key);
        const std::size_t token = afterKey ? yaml_scan::skipProperties(m_text, skipSpaces(node.begin)) : node.begin;
        for (const std::string_view word : {"~", "null", "Null", "NULL"}) {
            if (rest(token).starts_with(word) && (!afterKey || token < yaml_scan::lineEnd(m_text, node.begin))) {
                node.text = word;
                node.begin = token;
                node.end = token + word.size();
            }
        }
        finish(std::move(node), anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& content) override {
        YamlNode node = nodeAt(mark, Kind::Scalar, tag);
        const char first = node.begin < m_text.size() ? m_text[node.begin] : ' ';
        node.text = withoutStandIns(content, first == '"');
        const bool quoted = first == '"' || first == '\'';
        node.plain = !quoted && first != '|' && first != '>';
        node.end =
            quoted ? yaml_scan::quotedEnd(m_text, node.begin) : yaml_scan::unquotedEnd(m_text, node.begin, content);
        if (node.end == std::string_view::npos)
            fail(node.line, "this quote is never closed; add the closing quote");
        finish(std::move(node), anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto target = m_anchors.find(anchor);
        if (target == m_anchors.end())
            fail(mark.line + 1, "this alias is inside its own anchor, which makes a cycle; write the value out");
        charge(target->second, m_open.size(), mark.line + 1);
        YamlNode node = target->second;
        node.origin = Origin::Alias;
        node.line = mark.line + 1;
        node.begin = offsetOf(mark);
        node.end = yaml_scan::wordEnd(m_text, node.begin);
        attach(std::move(node));
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value style) override {
        open(nodeAt(mark, Kind::List, tag), anchor, style);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override {
        open(nodeAt(mark, Kind::Map, tag), anchor, style);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct OpenCollection {
        YamlNode node;
        YAML::anchor_t anchor = 0;
        std::optional<YamlNode> key; ///< A key that has been read, and is waiting for its value.
        std::unordered_map<std::string, int> keyLines;
        std::vector<YamlNode> merges;
    };

    [[noreturn]] void fail(int line, const std::string& message) const { throw InputError({m_file, line}, message); }
    [[nodiscard]] std::string_view rest(std::size_t at) const { return m_text.substr(std::min(at, m_text.size())); }
    [[nodiscard]] std::size_t offsetOf(const YAML::Mark& mark) const {
        return std::min(static_cast<std::size_t>(mark.pos), m_text.size());
    }
    [[nodiscard]] std::size_t skipSpaces(std::size_t at) const {
        return std::min(m_text.find_first_not_of(" \t", at), m_text.size());
    }

    [[nodiscard]] std::size_t emptyValueOffset(const YamlNode& key) const {
        const std::size_t colon = skipSpaces(key.end);
        if (rest(colon).starts_with(':'))
            return colon + 1;
        if (key.begin >= 2 && isDigit(m_text[key.begin - 2]) && m_text[key.begin - 1] == ',' && isDigit(key.text[0]))
            fail(key.line, "a comma inside { } starts a new key; write decimals with a point");
        if (!m_open.back().node.flow && !rest(yaml_scan::lineStart(m_text, key.begin)).starts_with('?'))
            fail(key.line, inQuotes(key.text) + " is not followed by a colon; write `key: value`");
        return key.end;
    }

    [[nodiscard]] YamlNode nodeAt(const YAML::Mark& mark, Kind kind, std::string_view tag) const {
        constexpr std::string_view standard = "tag:yaml.org,2002:";
        YamlNode node;
        node.kind = kind;
        node.tag = tag.starts_with(standard) ? tag.substr(standard.size()) : "";
        node.line = mark.line + 1;
        node.begin = node.end = yaml_scan::skipProperties(m_text, offsetOf(mark));
        return node;
    }

    void count(const YamlNode& node, std::size_t depth, int line) {
        m_bytes += node.text.size() + node.key.size();
        if (depth > limits::yamlDepth)
            fail(line, "nested more than " + std::to_string(limits::yamlDepth) + " deep; flatten the file");
        if (++m_nodes > limits::yamlNodes || m_bytes > limits::yamlExpandedBytes)
            fail(line, "with its aliases written out, the file is over the limit of " +
                           std::to_string(limits::yamlNodes) + " nodes or " +
                           std::to_string(limits::yamlExpandedBytes / limits::mebibyte) + " MiB; split it");
    }

    /// Counts a copy of `node` against the limits before it is made.
    void charge(const YamlNode& node, std::size_t depth, int line) {
        count(node, depth, line);
        for (const YamlNode& child : node.children)
            charge(child, depth + 1, line);
    }

    void open(YamlNode node, YAML::anchor_t anchor, YAML::EmitterStyle::value style) {
        count(node, m_open.size(), node.line);
        node.flow = style == YAML::EmitterStyle::Flow;
        node.end = node.begin + (node.flow ? 1 : 0);
        m_open.push_back({std::move(node), anchor});
    }

    void close() {
        OpenCollection done = std::move(m_open.back());
        m_open.pop_back();
        if (done.node.flow &&
            (yaml_scan::charAt(m_text, done.node.begin) == '[' || yaml_scan::charAt(m_text, done.node.begin) == '{')) {
            std::size_t at = yaml_scan::skipBlank(m_text, done.node.end);
            while (rest(at).starts_with(','))
                at = yaml_scan::skipBlank(m_text, at + 1);
            done.node.end = std::min(at + 1, m_text.size());
        }
        for (YamlNode& merge : done.merges) {
            for (YamlNode& inherited : merge.children) {
                inherited.origin = Origin::Merge;
                if (done.keyLines.emplace(inherited.key, inherited.line).second)
                    done.node.children.push_back(std::move(inherited));
            }
        }
        done.node.indexChildren();
        finish(std::move(done.node), done.anchor);
    }

    void finish(YamlNode node, YAML::anchor_t anchor) {
        if (!node.isCollection())
            count(node, m_open.size(), node.line);
        if (anchor != YAML::NullAnchor) {
            charge(node, 0, node.line);
            m_anchors[anchor] = node;
        }
        attach(std::move(node));
    }

    void attach(YamlNode node) {
        if (m_open.empty()) {
            if (node.kind != Kind::Null)
                m_documents.push_back(std::move(node));
            return;
        }
        OpenCollection& parent = m_open.back();
        if (parent.node.kind == Kind::List) {
            node.key = std::to_string(parent.node.children.size());
            node.keyBegin = node.keyEnd = node.begin;
            if (node.end > node.begin)
                parent.node.end = node.end;
            parent.node.children.push_back(std::move(node));
        } else if (parent.key) {
            attachValue(parent, std::move(node));
        } else if (node.isCollection()) {
            fail(node.line, "a list or a map is used as a key; use a plain name, or put this text in quotes");
        } else {
            parent.key = std::move(node);
        }
    }

    void attachValue(OpenCollection& parent, YamlNode node) {
        const YamlNode key = *std::exchange(parent.key, std::nullopt);
        parent.node.end = std::max(node.end, key.end);
        if (key.plain && key.text == "<<") {
            std::vector<YamlNode> merges = node.kind == Kind::List ? node.children : std::vector<YamlNode>{node};
            for (YamlNode& merge : merges) {
                if (merge.kind != Kind::Map)
                    fail(key.line, "`<<` merges maps only; give it an alias of a map");
                parent.merges.push_back(std::move(merge));
            }
            return;
        }
        if (const auto [first, isNew] = parent.keyLines.emplace(key.text, key.line); !isNew)
            fail(key.line, "duplicate key " + inQuotes(key.text) + ", first given on line " +
                               std::to_string(first->second) + "; remove one");
        node.key = key.text;
        node.line = key.line;
        node.keyBegin = key.begin;
        node.keyEnd = key.end;
        parent.node.children.push_back(std::move(node));
    }

    std::string_view m_text;
    std::string m_file;
    std::vector<OpenCollection> m_open;
    std::vector<YamlNode> m_documents;
    std::unordered_map<YAML::anchor_t, YamlNode> m_anchors;
    std::size_t m_nodes = 0;
    std::size_t m_bytes = 0;
    bool m_started = false;
    std::size_t m_documentStart = 0;
};

} // namespace

YamlNode parseYaml(std::string_view text, const std::string& file) {
    if (text.size() > limits::yamlBytes)
        throw InputError({file}, "the file is over the limit of " +
                                     std::to_string(limits::yamlBytes / limits::mebibyte) + " MiB for YAML; split it");
    std::string source(text); // Neither parser takes a lone CR for a line break. Offsets stay the same.
    for (std::size_t at = source.find('\r'); at != std::string::npos; at = source.find('\r', at + 1))
        if (source[at + 1] != '\n')
            source[at] = '\n';

    if (isJson(source, file))
        return parseJson(source, file);
    TreeBuilder builder(source, file);
    try {
        std::istringstream stream(withStandIns(source));
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(builder)) {
        }
    } catch (const YAML::Exception& error) {
        throw InputError(explained(error, source, file, builder.openBracketLine()));
    }

    YamlNode root;
    root.children = builder.takeDocuments();
    if (root.children.size() == 1)
        return std::move(root.children.front());
    root.kind = root.children.empty() ? Kind::Null : Kind::List;
    for (std::size_t i = 0; i < root.children.size(); ++i)
        root.children[i].key = std::to_string(i);
    return root;
}

} // namespace shakedown
