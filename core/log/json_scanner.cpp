#include "core/log/json_scanner.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/log/cells.h"

#include <QString>

#include <algorithm>
#include <charconv>

namespace shakedown {
namespace {

bool endsWord(char c) {
    return isSpace(c) || c == ',' || c == ':' || c == ']' || c == '}' || c == '[' || c == '{' || c == '"' || c == '/';
}

} // namespace

void JsonScanner::fail(const std::string& expected) const {
    throw JsonFault(m_at, m_at >= m_text.size() ? "the JSON ends too early"
                                                : "expected " + expected + " at " + inQuotes(m_text.substr(m_at, 20)));
}

char JsonScanner::peek() {
    while (m_at < m_text.size()) {
        const char c = m_text[m_at];
        if (isSpace(c) || c == '\x1E') // RFC 7464 puts a record separator before each value.
            ++m_at;
        else if (c == '/' && m_text.substr(m_at).starts_with("//"))
            m_at = std::min(m_text.find('\n', m_at), m_text.size());
        else if (c == '/' && m_text.substr(m_at).starts_with("/*"))
            m_at = std::min(m_text.find("*/", m_at + 2), m_text.size() - 2) + 2;
        else
            return c == 0 ? '?' : c;
    }
    return 0;
}

bool JsonScanner::nextItem(char close) {
    if (peek() == ',')
        ++m_at;
    const char next = peek();
    if (next == close) {
        m_at += close == 0 ? 0 : 1;
        return false;
    }
    if (next == 0 || next == ',' || next == ']' || next == '}')
        fail("a value");
    return true;
}

void JsonScanner::unescape() {
    QString units; // A character beyond U+FFFF is written as two consecutive escapes.
    while (m_text.substr(m_at).starts_with("\\u")) {
        const std::string_view digits = m_text.substr(m_at + 2, 4);
        unsigned unit = 0;
        if (std::from_chars(digits.begin(), digits.end(), unit, 16).ptr != digits.begin() + 4)
            break;
        units += QChar(unit);
        m_at += 6;
    }
    m_decoded += units.toStdString();
    if (!units.isEmpty() || ++m_at == m_text.size())
        return;
    constexpr std::string_view spelt = "bfnrt";
    const std::size_t known = spelt.find(m_text[m_at]);
    m_decoded += known == std::string_view::npos ? m_text[m_at] : "\b\f\n\r\t"[known];
    ++m_at;
}

std::string_view JsonScanner::quoted() {
    const char quote = m_text[m_at++];
    const std::size_t begin = m_at;
    bool escaped = false;
    while (m_at < m_text.size() && m_text[m_at] != quote && m_text[m_at] != '\n') {
        if (m_text[m_at] == '\\') {
            if (!std::exchange(escaped, true))
                m_decoded = m_text.substr(begin, m_at - begin);
            unescape();
        } else if (escaped) {
            m_decoded += m_text[m_at++];
        } else {
            ++m_at;
        }
    }
    if (m_at == m_text.size() || m_text[m_at] != quote)
        fail("a closing quote");
    ++m_at;
    return escaped ? std::string_view(m_decoded) : m_text.substr(begin, m_at - 1 - begin);
}

std::string_view JsonScanner::key() {
    const char first = peek();
    const std::size_t begin = m_at;
    while (first != '"' && first != '\'' && m_at < m_text.size() && !endsWord(m_text[m_at]))
        ++m_at;
    const std::string_view name = first == '"' || first == '\'' ? quoted() : m_text.substr(begin, m_at - begin);
    if (m_at == begin || peek() != ':')
        fail("a key and a colon");
    ++m_at;
    return name;
}

std::string_view JsonScanner::scalar() {
    if (const char first = peek(); first == '"' || first == '\'')
        return quoted();
    const std::size_t begin = m_at;
    while (m_at < m_text.size() && !endsWord(m_text[m_at]))
        ++m_at;
    const std::string_view word = m_text.substr(begin, m_at - begin);
    if (m_at == m_text.size()) // More digits may still be written.
        fail("more");
    const bool known = !word.empty() && (isDigit(word.back()) || readCell(word, '.').kind != Cell::Kind::Text);
    if (const char next = peek(); !known || (next != ',' && next != ']' && next != '}' && next != 0)) {
        m_at = begin;
        fail("a value and then a comma");
    }
    return word == "null" ? std::string_view() : word;
}

void JsonScanner::skipValue() {
    std::string path;
    flatten(path, {});
}

void JsonScanner::flatten(std::string& path, const Leaf& leaf, std::size_t depth) {
    const char open = peek();
    if (open != '{' && open != '[') {
        const std::string_view text = scalar();
        if (leaf)
            leaf(path, text);
        return;
    }
    if (depth > limits::yamlDepth)
        throw JsonFault(m_at, "values are nested more than " + std::to_string(limits::yamlDepth) + " deep");
    enter();
    const std::size_t stem = path.size();
    for (std::size_t index = 0; nextItem(open == '{' ? '}' : ']'); ++index) {
        const std::string_view name = open == '{' ? key() : std::string_view();
        if (leaf)
            path.append(stem > 0 ? "." : "").append(open == '{' ? name : std::string_view(std::to_string(index)));
        flatten(path, leaf, depth + 1);
        path.resize(stem);
    }
}

} // namespace shakedown
