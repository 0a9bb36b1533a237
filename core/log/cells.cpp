#include "core/log/cells.h"

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/log/dates.h"
#include "core/log/headings.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace shakedown {
namespace {

constexpr std::string_view digitCharacters = "0123456789";

/// Byte A0, the no-break space of every Windows code page, as decoded from a file whose encoding was not given.
constexpr auto undecodedNoBreakSpace = "\uFFFD\U000E0190";

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// Removes thousands separators. False if the groups are not of three digits, or the first group starts with `0`.
bool removeGroupMarks(std::string& cell, char decimalMark) {
    for (const std::string_view group :
         {decimalMark == '.' ? "," : ".", " ", "'", "\u2019", "\u00A0", "\u202F", undecodedNoBreakSpace}) {
        const std::size_t lead = cell.find_first_of(digitCharacters);
        const std::size_t first = cell.find(group);
        if (first < cell.find(decimalMark) && (first <= lead || first - lead > 3 || cell[lead] == '0'))
            return false;
        for (std::size_t at = 0; (at = cell.find(group)) < cell.find(decimalMark);) {
            const std::size_t digits = at + group.size();
            if (std::min(cell.find_first_not_of(digitCharacters, digits), cell.size()) - digits != 3)
                return false;
            cell.erase(at, group.size());
        }
    }
    return true;
}

bool isNonFiniteWord(std::string_view word) {
    if (word.starts_with('-') || word.starts_with('+'))
        word.remove_prefix(1);
    const std::size_t exponent = word.find('e');
    const bool overflows = exponent != std::string_view::npos && parseNumber(word.substr(0, exponent)) &&
                           parseNumber(word.substr(exponent + 1)).value_or(0) >= 308;
    return overflows || word.starts_with("nan(") || word.starts_with("1.#") ||
           isOneOf(word, {"nan", ".nan", "inf", ".inf", "infinity", "\u221E", "#div/0!", "#num!", "#zahl!", "#value!"});
}

} // namespace

std::optional<double> cellNumber(std::string_view cell, char decimalMark) {
    if (const auto number = parseNumber(cell, decimalMark))
        return number;
    // Accountants' formats for a negative number: (4.5) and 4.5-.
    if (const bool bracketed = cell.starts_with('(') && cell.ends_with(')');
        cell.size() > 1 && (bracketed || cell.ends_with('-')))
        if (const std::string_view size = cell.substr(bracketed ? 1 : 0, cell.size() - (bracketed ? 2 : 1));
            !size.empty() && isDigit(size.front()) && isDigit(size.back()))
            return cellNumber("-" + std::string(size), decimalMark);
    if (cell.ends_with('%'))
        cell = trimmed(cell.substr(0, cell.size() - 1));
    if (cell.empty() || !isDigit(cell.back()) || isLetter(cell.front()))
        return std::nullopt;
    std::string plain(cell);
    if (constexpr std::string_view minus = "\u2212"; plain.starts_with(minus))
        plain.replace(0, minus.size(), "-");
    return removeGroupMarks(plain, decimalMark) ? parseNumber(plain, decimalMark) : std::nullopt;
}

Cell readCell(std::string_view cell, char decimalMark) {
    using enum Cell::Kind;
    if (cell.empty())
        return {};
    std::optional<double> number = decimalMark == 0 ? parseNumber(cell, ',') : std::nullopt;
    for (const char mark : {decimalMark == ',' ? ',' : '.', decimalMark == ',' ? '.' : ','})
        number = number ? number : cellNumber(cell, mark);
    if (number)
        return {Number, *number};
    constexpr std::size_t longestWord = 16;
    if (cell.size() > longestWord)
        return {Text};
    const std::string word = lowered(cell);
    if (isOneOf(word, {"true", "wahr", "false", "falsch"}))
        return {Switch, word.starts_with('f') ? 0.0 : 1.0};
    if (isOneOf(word,
                {"null", "none", "nil", "undefined", "na", "n/a", "#n/a", "#nv", "<na>", "-", "--", "\u2013", "?"}))
        return {};
    return {isNonFiniteWord(word) ? NonFinite : Text};
}

std::string_view suffixOf(std::string_view cell) {
    constexpr std::string_view ofNumber = "0123456789+-.,";
    std::size_t end = cell.find_first_not_of(ofNumber);
    if (end < cell.size() && (cell[end] == 'e' || cell[end] == 'E') && cell.find_first_of(ofNumber, end) == end + 1)
        end = cell.find_first_not_of(ofNumber, end + 1);
    if (end == 0 || end == std::string_view::npos || !isDigit(cell[end - 1]) ||
        readCell(cell.substr(0, end), 0).kind != Cell::Kind::Number)
        return {};
    const std::string_view suffix = trimmed(cell.substr(end));
    const bool mayBeUnit = findUndecodedByte(suffix) != std::string_view::npos && characterCount(suffix) < 8 &&
                           std::ranges::none_of(suffix, isDigit); // For example `°C` or `m/s²`.
    return suffix != "%" && (isKnownUnit(suffix) || mayBeUnit) ? suffix : std::string_view();
}

Texts vectorParts(std::string_view cell) {
    if (cell.size() < 5 ||
        !((cell.front() == '(' && cell.back() == ')') || (cell.front() == '[' && cell.back() == ']')))
        return {};
    Texts parts = split(cell.substr(1, cell.size() - 2), ',');
    for (std::string& part : parts) {
        part = std::string(trimmed(part));
        if (const Cell::Kind kind = readCell(part, '.').kind;
            kind != Cell::Kind::Number && kind != Cell::Kind::NonFinite)
            return {};
    }
    const bool isNegative =
        parts.size() == 2 && cell.front() == '(' && cell.find_first_of(" .") == std::string_view::npos; // (4,5)
    return parts.size() < 2 || parts.size() > 4 || isNegative ? Texts() : parts;
}

bool holdsValue(std::string_view cell) {
    if (const Cell::Kind kind = readCell(cell, 0).kind; kind != Cell::Kind::Text)
        return kind != Cell::Kind::Blank;
    const bool isTime =
        clockStamp(cell, 0) || dateStamp(cell, DateOrder::DayFirst, 0) || dateStamp(cell, DateOrder::MonthFirst, 0);
    return isTime || !suffixOf(cell).empty() || !vectorParts(cell).empty();
}

bool looksLikeRow(std::string_view line) {
    return std::ranges::any_of(std::string_view(";\t|, "), [&](char separator) {
        Texts cells = split(line, separator);
        std::erase(cells, "");
        const auto isValue = [](const std::string& cell) { return holdsValue(trimmed(cell)); };
        const std::size_t values = std::ranges::count_if(cells, isValue);
        // A date followed by a time is not a row, nor is a sentence that starts with a number.
        if (separator == ' ')
            return values > 1 && values == cells.size() && !holdsValue(trimmed(line));
        return cells.size() > 1 && isValue(cells.front()) && values > 1 && 2 * values >= cells.size();
    });
}

void MarkEvidence::add(std::string_view cell) {
    const std::size_t mark = cell.find_last_of(".,");
    if (mark == std::string_view::npos)
        return;
    const bool byPoint = cellNumber(cell, '.').has_value();
    const bool byComma = cellNumber(cell, ',').has_value();
    if (byPoint != byComma)
        ++(byPoint ? point : comma);
    else if (byPoint)
        ++(cell[mark] == '.' ? eitherPoint : eitherComma);
}

void MarkEvidence::add(const MarkEvidence& other) {
    point += other.point;
    comma += other.comma;
    eitherPoint += other.eitherPoint;
    eitherComma += other.eitherComma;
}

void MarkEvidence::addNeighbours(std::string_view marked, double plain) {
    if (marked.size() < 5 || marked.find_first_of(".,") != marked.size() - 4)
        return;
    groupMark = marked[marked.size() - 4];
    const double small = parseNumber(marked, groupMark).value_or(missing);
    groupVotes += std::abs(plain - 1000 * small) < std::abs(plain - small) ? 1 : -1;
}

char MarkEvidence::markOr(char ofFile) const {
    if (mark() != 0)
        return mark();
    return groupVotes > 0 ? (groupMark == ',' ? '.' : ',') : ofFile;
}

char MarkEvidence::mark() const {
    if (point == 0 && comma == 0)
        return 0;
    return comma > point ? ',' : '.';
}

} // namespace shakedown
