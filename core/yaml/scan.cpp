#include "core/yaml/scan.h"

#include "core/base/text.h"

#include <algorithm>

namespace shakedown::yaml_scan {
namespace {

constexpr auto npos = std::string_view::npos;

/// The end of the comment that starts at `at`; `at` if none does.
std::size_t commentEnd(std::string_view text, std::size_t at, bool isJson) {
    const std::string_view rest = text.substr(std::min(at, text.size()));
    if (rest.starts_with(isJson ? "//" : "#"))
        return lineEnd(text, at);
    return isJson && rest.starts_with("/*") ? std::min(text.find("*/", at + 2), text.size() - 2) + 2 : at;
}

std::string_view commentBody(std::string_view comment) {
    if (comment.starts_with("/*") && comment.ends_with("*/"))
        comment.remove_suffix(2);
    return trimmed(
        comment.substr(std::min(comment.find_first_not_of(comment.starts_with('#') ? "#" : "/*"), comment.size())));
}

/// False for a divider line such as `-----`, a heading between dividers, and a `key: value` that was commented out.
bool isProse(std::string_view comment) {
    const std::size_t colon = comment.find(": ");
    const bool isEntry = colon != npos && comment.find(' ') == colon + 1 && comment.rfind(' ') == colon + 1;
    return !comment.empty() && !isEntry && comment.find_first_not_of("-=*~") < 2;
}

std::string commentAbove(std::string_view text, std::size_t keyBegin, bool isJson) {
    constexpr int mostLines = 4;
    std::size_t start = keyBegin;
    while (start > 0 && (text[start - 1] == ' ' || text[start - 1] == '\t' || text[start - 1] == '-'))
        --start;
    std::string comment;
    for (int count = 0; count < mostLines && start > 0 && isSpace(text[start - 1]); ++count) {
        const std::size_t end = start - (text.substr(0, start).ends_with("\r\n") ? 2 : 1);
        start = lineStart(text, end);
        const std::string_view line = trimmed(text.substr(start, end - start));
        if (line.empty() || commentEnd(line, 0, isJson) != line.size() || !isProse(commentBody(line)))
            break;
        comment.insert(0, std::string(commentBody(line)) + " ");
    }
    return std::string(trimmed(comment));
}

} // namespace

std::size_t lineStart(std::string_view text, std::size_t at) {
    return at == 0 ? 0 : text.find_last_of("\r\n", at - 1) + 1;
}

std::size_t lineEnd(std::string_view text, std::size_t at) {
    return std::min(text.find_first_of("\r\n", at), text.size());
}

std::size_t skipBlank(std::string_view text, std::size_t at, bool isJson) {
    while (at < text.size()) {
        const std::size_t next = isSpace(text[at]) ? at + 1 : commentEnd(text, at, isJson);
        if (next == at)
            break;
        at = next;
    }
    return at;
}

std::size_t wordEnd(std::string_view text, std::size_t at) {
    if (text.substr(at).starts_with("!<"))
        at = std::min(text.find('>', at), text.size());
    return std::min(text.find_first_of(" \t\r\n,[]{}", at), text.size());
}

std::size_t skipProperties(std::string_view text, std::size_t at) {
    while (at < text.size() && (text[at] == '&' || text[at] == '!'))
        at = skipBlank(text, wordEnd(text, at));
    return at;
}

std::size_t quotedEnd(std::string_view text, std::size_t open) {
    const char quote = text[open];
    for (std::size_t at = open + 1; at < text.size(); ++at) {
        if (quote == '"' ? text[at] == '\\' : text.substr(at).starts_with("''"))
            ++at;
        else if (text[at] == quote)
            return at + 1;
    }
    return npos;
}

std::size_t unquotedEnd(std::string_view text, std::size_t begin, std::string_view content) {
    const bool block = begin < text.size() && (text[begin] == '|' || text[begin] == '>');
    std::size_t at = block ? lineEnd(text, begin) : begin;
    // Folding changes only white space, so the visible characters match one for one.
    for (const char c : content) {
        if (isSpace(c))
            continue;
        while (at < text.size() && isSpace(text[at]))
            ++at;
        at = std::min(at + 1, text.size());
    }
    return at;
}

std::string_view lineBreakOf(std::string_view text) {
    const std::string_view rest = text.substr(lineEnd(text, 0));
    if (rest.starts_with("\r\n"))
        return "\r\n";
    return rest.starts_with('\r') ? "\r" : "\n";
}

std::string commentFor(std::string_view text, std::size_t keyBegin, std::size_t valueEnd, bool isJson) {
    const std::size_t after = text.find_first_not_of(" \t,", valueEnd);
    if (const std::size_t end = commentEnd(text, after, isJson); end != after)
        return onOneLine(commentBody(text.substr(after, end - after)));
    return commentAbove(text, keyBegin, isJson);
}

} // namespace shakedown::yaml_scan
