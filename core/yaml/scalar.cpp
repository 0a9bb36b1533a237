#include "core/yaml/scalar.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace shakedown {
namespace {

struct SwitchWords {
    std::string_view on, off;
};
constexpr std::array<SwitchWords, 9> switchWords{{{"true", "false"},
                                                  {"True", "False"},
                                                  {"TRUE", "FALSE"},
                                                  {"yes", "no"},
                                                  {"Yes", "No"},
                                                  {"YES", "NO"},
                                                  {"on", "off"},
                                                  {"On", "Off"},
                                                  {"ON", "OFF"}}};

const SwitchWords* switchWordsOf(std::string_view text) {
    for (const SwitchWords& words : switchWords)
        if (text == words.on || text == words.off)
            return &words;
    return nullptr;
}

std::optional<double> plainNumber(std::string_view text) {
    if (text.empty() || isLetter(text.front()) || text.front() == '_')
        return std::nullopt;
    std::string word = lowered(text);
    if (word == ".inf" || word == "+.inf" || word == "-.inf")
        return word.front() == '-' ? -unbounded : unbounded;
    if (word == ".nan")
        return missing;
    std::erase(word, '_');
    if (!word.starts_with("0x") && !word.starts_with("0o"))
        return parseNumber(word);
    std::uint64_t whole = 0;
    const char* end = word.data() + word.size();
    const auto read = std::from_chars(word.data() + 2, end, whole, word[1] == 'x' ? 16 : 8);
    return read.ec == std::errc() && read.ptr == end ? std::optional(static_cast<double>(whole)) : std::nullopt;
}

std::string hexToken(double number, std::string_view old) {
    std::array<char, 16> buffer{};
    std::string digits(buffer.data(),
                       std::to_chars(buffer.begin(), buffer.end(), static_cast<std::uint64_t>(number), 16).ptr);
    if (old.find_first_of("ABCDEF") != std::string_view::npos)
        for (char& digit : digits)
            digit = isDigit(digit) ? digit : static_cast<char>(digit - 'a' + 'A');
    return "0x" + std::string(std::max(old.size() - 2, digits.size()) - digits.size(), '0') + digits;
}

std::string numberToken(double number, std::string_view old) {
    if (!std::isfinite(number))
        return valueText(number);
    if (!plainNumber(old))
        old = {};
    if (old.starts_with("0x"))
        return number >= 0 && number < 0x1p53 && number == std::floor(number) ? hexToken(number, old)
                                                                              : exactText(number);
    const bool hadExponent = old.find_first_of("eE") != std::string_view::npos;
    const bool hadPoint = old.find('.') != std::string_view::npos;
    const bool keepsExponent = hadExponent && number != 0 && (std::abs(number) < 0.1 || std::abs(number) >= 1000);
    std::string token = keepsExponent ? exponentText(number) : exactText(number);
    // YAML 1.1 reads `1e-20` as text, so write `1.0e-20` unless the old token also had an exponent and no point.
    const auto exponent = token.find('e');
    const bool wantsPoint = hadPoint || hadExponent != (exponent != std::string::npos);
    if (wantsPoint && token.find('.') == std::string::npos)
        token.insert(std::min(exponent, token.size()), ".0");
    return token;
}

bool canStandPlain(const std::string& text, bool inBrackets) {
    constexpr std::string_view indicators = "-?:,[]{}#&*!|>'\"%@`";
    return !text.empty() && std::holds_alternative<std::string>(plainScalarValue(text)) && text == onOneLine(text) &&
           text == trimmed(text) && indicators.find(text.front()) == std::string_view::npos && text.back() != ':' &&
           text != "<<" && !text.starts_with("...") && text.find(": ") == std::string::npos &&
           text.find(" #") == std::string::npos && (!inBrackets || text.find_first_of(",[]{}?:") == std::string::npos);
}

std::string textToken(const std::string& text, std::string_view old, bool inBrackets) {
    if (old.starts_with('\'') && text == onOneLine(text))
        return "'" + joined(split(text, '\''), "''") + "'";
    return !old.starts_with('"') && canStandPlain(text, inBrackets) ? text : jsonQuoted(text);
}

template <class Item>
std::string listToken(const std::vector<Item>& items, std::string_view old) {
    Texts tokens;
    for (const Item& item : items)
        tokens.push_back(scalarToken(item, old, true));
    return "[" + joined(tokens, ", ") + "]";
}

} // namespace

Value plainScalarValue(std::string_view text) {
    if (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL")
        return {};
    if (const SwitchWords* words = switchWordsOf(text))
        return text == words->on;
    if (const auto number = plainNumber(text))
        return *number;
    return std::string(text);
}

std::string scalarToken(const Value& value, std::string_view old, bool inBrackets) {
    if (const auto* on = std::get_if<bool>(&value)) {
        const SwitchWords* words = switchWordsOf(old);
        return words ? std::string(*on ? words->on : words->off) : valueText(value);
    }
    if (const auto* number = std::get_if<double>(&value))
        return numberToken(*number, old);
    if (const auto* text = std::get_if<std::string>(&value))
        return textToken(*text, old, inBrackets);
    if (const auto* numbers = std::get_if<Numbers>(&value))
        return listToken(*numbers, old);
    if (const auto* texts = std::get_if<Texts>(&value))
        return listToken(*texts, old);
    return "null";
}

} // namespace shakedown
