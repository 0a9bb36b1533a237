#include "core/yaml/json.h"

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/yaml/scan.h"

#include <QRegularExpression>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

namespace shakedown {
namespace {

/// Builds nodes from RapidJSON's events, which tell only where each token ends.
class JsonTreeBuilder final : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonTreeBuilder> {
public:
    JsonTreeBuilder(std::string_view text, const rapidjson::MemoryStream& stream, const std::string& file)
        : m_text(text), m_stream(stream), m_file(file) {}

    YamlNode root{.json = true};

    // NOLINTBEGIN(readability-identifier-naming): RapidJSON calls them by these names.
    bool Null() { return add(scalar(YamlNode::Kind::Null)); }
    bool Bool(bool /*value*/) { return add(scalar(YamlNode::Kind::Scalar)); }
    bool RawNumber(const char* /*digits*/, unsigned /*length*/, bool /*copy*/) {
        YamlNode node = scalar(YamlNode::Kind::Scalar);
        if (!parseNumber(node.text))
            node.text = lowered(node.text).ends_with("nan") ? ".nan" : (node.text.starts_with('-') ? "-.inf" : ".inf");
        return add(std::move(node));
    }
    bool String(const char* content, unsigned length, bool /*copy*/) { return add(quoted({content, length})); }
    bool Key(const char* content, unsigned length, bool /*copy*/) {
        const YamlNode& key = m_open.back().key = quoted({content, length});
        if (const auto [first, isNew] = m_open.back().keyLines.emplace(key.text, key.line); !isNew)
            throw InputError({m_file, key.line}, "duplicate key " + inQuotes(key.text) + ", first given on line " +
                                                     std::to_string(first->second) + "; remove one");
        return true;
    }
    bool StartObject() { return open(YamlNode::Kind::Map); }
    bool StartArray() { return open(YamlNode::Kind::List); }
    bool EndObject(unsigned /*count*/) { return close(); }
    bool EndArray(unsigned /*count*/) { return close(); }
    // NOLINTEND(readability-identifier-naming)

private:
    struct OpenCollection {
        YamlNode node;
        YamlNode key; ///< Key of the value that comes next.
        std::unordered_map<std::string, int> keyLines;
    };

    /// Makes a node for the next token, as if the token were one byte long.
    YamlNode next(YamlNode::Kind kind) {
        std::size_t begin = yaml_scan::skipBlank(m_text, m_at, true);
        if (m_text[begin] == ',' || m_text[begin] == ':')
            begin = yaml_scan::skipBlank(m_text, begin + 1, true);
        m_line += static_cast<int>(std::ranges::count(m_text.substr(m_at, begin - m_at), '\n'));
        m_at = begin + 1;
        if (++m_tokens > limits::yamlNodes + m_closed)
            throw InputError({m_file, m_line},
                             "the file is over the limit of " + std::to_string(limits::yamlNodes) + " nodes; split it");
        return {.kind = kind,
                .json = true,
                .line = m_line,
                .keyBegin = begin,
                .keyEnd = begin,
                .begin = begin,
                .end = m_at};
    }

    YamlNode scalar(YamlNode::Kind kind) {
        YamlNode node = next(kind);
        node.end = m_at = m_stream.Tell();
        node.text = m_text.substr(node.begin, node.end - node.begin);
        node.plain = true;
        return node;
    }

    YamlNode quoted(std::string_view content) {
        YamlNode node = next(YamlNode::Kind::Scalar);
        node.end = m_at = m_stream.Tell();
        const bool hasEscapes = content.size() + 2 != node.end - node.begin;
        node.text = hasEscapes ? validUtf8(content) : content; // An escape can be half a surrogate pair.
        return node;
    }

    bool open(YamlNode::Kind kind) {
        m_open.push_back({next(kind)});
        m_open.back().node.flow = true;
        if (m_open.size() > limits::yamlDepth + 1)
            throw InputError({m_file, m_line},
                             "nested more than " + std::to_string(limits::yamlDepth) + " deep; flatten the file");
        return true;
    }

    bool close() {
        YamlNode node = std::move(m_open.back().node);
        m_open.pop_back();
        ++m_closed;
        node.end = next(node.kind).end;
        node.indexChildren();
        return add(std::move(node));
    }

    bool add(YamlNode node) {
        if (m_open.empty()) {
            root = std::move(node);
            return true;
        }
        OpenCollection& parent = m_open.back();
        node.key = std::to_string(parent.node.children.size());
        if (parent.node.kind == YamlNode::Kind::Map) {
            node.key = parent.key.text;
            node.line = parent.key.line;
            node.keyBegin = parent.key.begin;
            node.keyEnd = parent.key.end;
        }
        parent.node.children.push_back(std::move(node));
        return true;
    }

    std::string_view m_text;
    const rapidjson::MemoryStream& m_stream;
    const std::string& m_file;
    std::vector<OpenCollection> m_open;
    std::size_t m_at = 0;
    int m_line = 1;
    std::size_t m_tokens = 0;
    std::size_t m_closed = 0;
};

/// RapidJSON refuses `1e999`, which is how an export spells infinity, and `.inf`, which older versions of `set` wrote.
/// This replaces those, and `.nan`, with a finite number of the same length.
std::string withFiniteNumbers(std::string_view text) {
    static const QRegularExpression token(R"("(?:[^"\\\n]++|\\.)*+"|//.*|/\*(?s:.*?)\*/|(\b1e999\b|\.inf\b|\.nan\b))");
    std::string masked(text);
    if (text.find("1e999") == std::string_view::npos && text.find(".inf") == std::string_view::npos &&
        text.find(".nan") == std::string_view::npos)
        return masked;
    // As Latin-1, each byte is one letter, so the offsets are the same.
    for (const QRegularExpressionMatch& match : token.globalMatch(QString::fromLatin1(text.data(), std::ssize(text))))
        if (const auto length = static_cast<std::size_t>(match.capturedLength(1)); length > 0)
            masked.replace(match.capturedStart(1), length, length, '1');
    return masked;
}

std::string explainedJsonError(rapidjson::ParseErrorCode code, std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    const bool expectsKey = code == rapidjson::kParseErrorObjectMissName;
    if (trimmed(rest).empty())
        return "the JSON ends too early; a bracket or a quote is never closed";
    if (rest.starts_with("<<<<<<<"))
        return "a merge conflict is marked here; resolve it";
    if (rest.starts_with("\u00A0"))
        return "this line has a no-break space, as pasted text often does; type an ordinary space";
    if (rest.starts_with('#'))
        return "a comment in JSON starts with //; if this file is YAML, name it .yaml";
    if (rest.starts_with('\'') || rest.starts_with("\u201C") || rest.starts_with("\u201E"))
        return "JSON takes only straight double quotes; type \" here";
    if (expectsKey && isDigit(rest.front()) && text[at - 1] == ',')
        return "a comma starts a new key; write decimals with a point";
    const std::string found = inQuotes(rest.substr(0, std::min<std::size_t>(rest.find_first_of("\r\n"), 30)));
    if (expectsKey)
        return "a key in JSON is in double quotes, and " + found + " is not; if this file is YAML, name it .yaml";
    return "broken JSON at " + found + ": " + rapidjson::GetParseError_En(code);
}

} // namespace

bool isJson(std::string_view text, const std::string& file) {
    const std::string extension = extensionOf(file);
    if (extension.starts_with(".json") || extension == ".yaml" || extension == ".yml")
        return extension.starts_with(".json");
    const std::size_t first = yaml_scan::skipBlank(text, 0, true);
    return yaml_scan::charAt(text, first) == '{' &&
           yaml_scan::charAt(text, yaml_scan::skipBlank(text, first + 1, true)) == '"';
}

YamlNode parseJson(std::string_view text, const std::string& file) {
    constexpr unsigned flags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                               rapidjson::kParseNanAndInfFlag | rapidjson::kParseNumbersAsStringsFlag;
    const std::string masked = withFiniteNumbers(text);
    rapidjson::MemoryStream stream(masked.data(), masked.size());
    JsonTreeBuilder builder(text, stream, file);
    const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, builder);
    if (!result.IsError() || result.Code() == rapidjson::kParseErrorDocumentEmpty)
        return std::move(builder.root);
    const std::size_t at = std::min(result.Offset(), text.find_last_not_of(" \t\r\n") + 1);
    throw InputError({file, static_cast<int>(std::ranges::count(text.substr(0, at), '\n')) + 1},
                     explainedJsonError(result.Code(), text, at));
}

} // namespace shakedown
