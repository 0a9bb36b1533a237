#pragma once

#include <string>
#include <string_view>

/// Finding the ends of things in YAML text: yaml-cpp says only where a token starts.
namespace shakedown::yaml_scan {

/// Returns NUL past the end of the text, which is where the offset of an empty node may point.
constexpr char charAt(std::string_view text, std::size_t at) {
    return at < text.size() ? text[at] : '\0';
}

std::size_t lineStart(std::string_view text, std::size_t at);
/// The offset of the line's break, or the end of the text.
std::size_t lineEnd(std::string_view text, std::size_t at);
/// The offset after any spaces, line breaks and comments. Comments have JSON's syntax if `isJson`.
std::size_t skipBlank(std::string_view text, std::size_t at, bool isJson = false);
/// The offset after the anchor, alias or tag at `at`.
std::size_t wordEnd(std::string_view text, std::size_t at);
/// The offset of the value's own token, after any anchor and tag.
std::size_t skipProperties(std::string_view text, std::size_t at);
/// The offset after the closing quote; `npos` if there is none.
std::size_t quotedEnd(std::string_view text, std::size_t open);
/// The offset after the last visible character of a plain or block scalar whose content is `content`.
std::size_t unquotedEnd(std::string_view text, std::size_t begin, std::string_view content);
/// The line break that the text uses.
std::string_view lineBreakOf(std::string_view text);
/// The comment after the value that ends at `valueEnd`, or else the comment lines just above its key.
std::string commentFor(std::string_view text, std::size_t keyBegin, std::size_t valueEnd, bool isJson);

} // namespace shakedown::yaml_scan
