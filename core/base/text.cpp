#include "core/base/text.h"

#include "core/base/encoding.h"

#include <algorithm>

namespace shakedown {
namespace {

constexpr std::string_view lineSeparator = "\u2028";
constexpr std::string_view paragraphSeparator = "\u2029";

bool isControl(char c) {
    return static_cast<unsigned char>(c) < 0x20 || c == 0x7f;
}

bool continuesCharacter(char c) {
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

/// Some spreadsheets skip leading spaces, and also accept the full-width forms of `=`, `+`, `-` and `@`.
bool runsAsFormula(std::string_view text) {
    const std::string_view rest = trimmed(text);
    const auto leads = [&](std::string_view sign) { return rest.starts_with(sign); };
    return text.find_first_of("\t\r") == 0 ||
           std::ranges::any_of(
               std::initializer_list<std::string_view>{"=", "+", "-", "@", "\uFF1D", "\uFF0B", "\uFF0D", "\uFF20"},
               leads);
}

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
}

} // namespace

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string lowered(std::string_view text) {
    std::string result(text);
    for (char& c : result)
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    return result;
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
        parts.emplace_back(text.substr(0, at));
        text.remove_prefix(at + 1);
    }
    parts.emplace_back(text);
    return parts;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string result;
    for (std::size_t i = 0; i < parts.size(); ++i)
        result.append(i > 0 ? separator : "").append(parts[i]);
    return result;
}

std::string inQuotes(std::string_view text) {
    std::size_t shown = std::min<std::size_t>(text.size(), 100);
    while (shown > 0 && shown < text.size() && continuesCharacter(text[shown]))
        --shown;
    return "'" + onOneLine(validUtf8(text.substr(0, shown))) + (shown < text.size() ? "…'" : "'");
}

std::string jsonQuoted(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string result = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\')
            result += {'\\', c};
        else if (c == '\n')
            result += "\\n";
        else if (isControl(c))
            result += {'\\', 'u', '0', '0', hex[c / 16], hex[c % 16]};
        else
            result += c;
    }
    replaceAll(result, lineSeparator, "\\u2028");
    replaceAll(result, paragraphSeparator, "\\u2029");
    return result + '"';
}

std::string onOneLine(std::string_view text) {
    std::string result(text);
    std::replace_if(result.begin(), result.end(), isControl, ' ');
    replaceAll(result, lineSeparator, " ");
    replaceAll(result, paragraphSeparator, " ");
    return result;
}

std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string someOf(const std::vector<std::string>& names) {
    constexpr std::size_t most = 6;
    std::string text;
    for (std::size_t i = 0; i < std::min(names.size(), most); ++i)
        text += (i > 0 ? ", " : "") + inQuotes(names[i]);
    return names.size() > most ? text + " and " + std::to_string(names.size() - most) + " more" : text;
}

std::string withFormulaGuard(std::string_view text) {
    return (runsAsFormula(text) ? "'" : "") + std::string(text);
}

std::string_view withoutFormulaGuard(std::string_view text) {
    return text.starts_with('\'') && runsAsFormula(text.substr(1)) ? text.substr(1) : text;
}

std::size_t characterCount(std::string_view utf8) {
    return utf8.size() - std::count_if(utf8.begin(), utf8.end(), continuesCharacter);
}

} // namespace shakedown
