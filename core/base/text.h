#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shakedown {

std::string_view trimmed(std::string_view text);
/// Lowers ASCII letters only, whatever the locale.
std::string lowered(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);
/// `'text'` for a message: on one line, and cut if it is long.
std::string inQuotes(std::string_view text);
/// A double-quoted literal that JSON, JavaScript and YAML all read back as `text`.
std::string jsonQuoted(std::string_view text);
/// `text` with every control character and line separator turned into a space.
std::string onOneLine(std::string_view text);
/// A count and its noun: "1 band", "9 bands".
std::string counted(std::size_t count, std::string_view noun);
/// Quotes up to six names for a message, and counts the rest: "'a', 'b', … and 3 more".
std::string someOf(const std::vector<std::string>& names);
/// Adds a leading apostrophe if a spreadsheet would otherwise run `text` as a formula.
std::string withFormulaGuard(std::string_view text);
std::string_view withoutFormulaGuard(std::string_view text);
std::size_t characterCount(std::string_view utf8);

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
constexpr bool isSpace(char c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}
constexpr bool isAscii(char c) {
    return static_cast<unsigned char>(c) < 0x80;
}

} // namespace shakedown
