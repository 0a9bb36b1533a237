#include "core/mesh/word_reader.h"

#include "core/base/text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <utility>

namespace shakedown {

WordReader::WordReader(std::string_view text, std::string file) : m_text(text), m_file(std::move(file)) {}

std::string_view WordReader::takeLine() {
    const std::size_t end =
        std::ranges::find_if(m_text, [](char c) { return c == '\n' || c == '\r'; }) - m_text.begin();
    const std::string_view line = m_text.substr(0, end);
    m_lineEnded = end < m_text.size();
    m_text.remove_prefix(std::min(m_text.size(), end + (m_text.substr(end).starts_with("\r\n") ? 2 : 1)));
    ++m_lineNumber;
    return line;
}

bool WordReader::nextLine() {
    if (m_text.empty())
        return false;
    m_line = takeLine();
    if (!m_line.ends_with('\\') || m_line.starts_with('#'))
        return true;
    for (m_joined = m_line; m_joined.ends_with('\\') && !m_text.empty(); m_joined += takeLine())
        m_joined.back() = ' ';
    m_line = m_joined;
    return true;
}

std::string_view WordReader::word() {
    const auto* start = std::ranges::find_if_not(m_line, isSpace);
    const auto* end = std::find_if(start, m_line.end(), isSpace);
    m_line = {end, m_line.end()};
    return {start, end};
}

std::string WordReader::rest() {
    return std::string(trimmed(std::exchange(m_line, {})));
}

double WordReader::number(std::string_view what) {
    const std::string_view text = word();
    if (text.empty())
        refuse(std::string(what) + " is missing");
    double value = 0;
    const char* start = text.begin() + (text.starts_with('+') ? 1 : 0);
    const fast_float::parse_options options(fast_float::chars_format::general,
                                            text.find(',') == std::string_view::npos ? '.' : ',');
    if (fast_float::from_chars_advanced(start, text.end(), value, options).ptr != text.end() || start == text.end())
        refuse(std::string(what) + " must be a number, not " + inQuotes(text));
    return value;
}

void WordReader::refuse(const std::string& message) const {
    throw InputError(location(),
                     message + (m_lineEnded ? "" : "; the file seems to be truncated, so export or copy it again"));
}

} // namespace shakedown
