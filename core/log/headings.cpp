#include "core/log/headings.h"

#include "core/base/text.h"

#include <algorithm>
#include <map>
#include <set>

namespace shakedown {
namespace {

/// Offset of the bracket that matches the closing bracket at the end of `text`; none if there is no such pair.
std::optional<std::size_t> openingBracket(std::string_view text) {
    if (text.empty() || std::string_view(")]}>").find(text.back()) == std::string_view::npos)
        return std::nullopt;
    const char close = text.back();
    const char open = close == ')' ? '(' : static_cast<char>(close - 2);
    int depth = 0;
    for (std::size_t at = text.size(); at-- > 0;) {
        depth += (text[at] == close ? 1 : 0) - (text[at] == open ? 1 : 0);
        if (depth == 0)
            return at;
    }
    return std::nullopt;
}

bool isSimpleUnit(const std::string& word) {
    static const std::set<std::string, std::less<>> units{"%",       "°",      "°c",
                                                          "°f",      "µs",     "μs",
                                                          "a",       "bar",    "c",
                                                          "cm",      "db",     "deg",
                                                          "degc",    "degf",   "degree",
                                                          "degrees", "f",      "feet",
                                                          "frame",   "frames", "ft",
                                                          "g",       "h",      "hp",
                                                          "hr",      "hz",     "in",
                                                          "j",       "k",      "kg",
                                                          "khz",     "kj",     "km",
                                                          "kmh",     "kn",     "kpa",
                                                          "kph",     "kw",     "l",
                                                          "lb",      "lbf",    "m",
                                                          "ma",      "mbar",   "meter",
                                                          "meters",  "metre",  "metres",
                                                          "mi",      "millis", "milliseconds",
                                                          "min",     "mm",     "mpa",
                                                          "mph",     "ms",     "msec",
                                                          "mv",      "n",      "nm",
                                                          "ns",      "pa",     "percent",
                                                          "psi",     "px",     "rad",
                                                          "radians", "rpm",    "s",
                                                          "sec",     "second", "seconds",
                                                          "secs",    "us",     "usec",
                                                          "v",       "w",      "yd",
                                                          "1"};
    const std::size_t end = word.find_last_not_of("0123456789^-\xC2\xB2\xB3"); // Drop a power: s^2, s², s-1.
    return units.contains(word) || (end != std::string::npos && units.contains(word.substr(0, end + 1)));
}

} // namespace

bool isKnownUnit(std::string_view text) {
    std::string unit = lowered(text);
    std::ranges::replace_if(
        unit, [](char c) { return c == '*' || c == ' ' || c == '.'; }, '/');
    for (std::size_t at = 0; (at = unit.find("·")) != std::string::npos;)
        unit.replace(at, std::string_view("·").size(), "/");
    return unit != "1" && std::ranges::all_of(split(unit, '/'), isSimpleUnit);
}

Heading headingOf(std::string_view cell) {
    constexpr std::size_t longestUnit = 16;
    cell = withoutFormulaGuard(trimmed(cell));
    const auto open = openingBracket(cell);
    if (!open || *open == 0)
        return {onOneLine(cell)};
    const std::string_view inside = trimmed(cell.substr(*open + 1, cell.size() - *open - 2));
    const bool isIndex =
        !inside.empty() && (std::ranges::all_of(inside, isDigit) || inside == "x" || inside == "y" || inside == "z");
    const bool setApart = isSpace(cell[*open - 1]) || cell[*open] == '[';
    if (!isKnownUnit(inside) && (isIndex || !setApart || characterCount(inside) > longestUnit))
        return {onOneLine(cell)};
    std::string_view name = trimmed(cell.substr(0, *open));
    name.remove_suffix(name.size() > 1 && name.ends_with('_') ? 1 : 0);
    return {onOneLine(name), bareUnit(inside)};
}

std::vector<Heading> headingsOf(const Texts& cells) {
    std::vector<Heading> headings;
    std::multiset<std::string> names;
    for (const std::string& cell : cells)
        names.insert(headings.emplace_back(headingOf(cell)).name);
    for (std::size_t column = 0; column < cells.size(); ++column)
        if (Heading& heading = headings[column];
            names.count(heading.name) > 1 && !heading.unit.empty() && !isKnownUnit(heading.unit))
            heading = {onOneLine(trimmed(cells[column]))};
    return headings;
}

std::string bareUnit(std::string_view cell) {
    cell = trimmed(cell);
    if (openingBracket(cell) == 0)
        cell = trimmed(cell.substr(1, cell.size() - 2));
    return cell == "-" || cell == "#" || cell == "\u2013" || lowered(cell) == "none" ? "" : onOneLine(cell);
}

bool isSameUnit(std::string_view a, std::string_view b) {
    const auto singular = [](std::string_view unit) {
        const bool isPlural = unit.size() > 3 && unit.ends_with('s') && isLetter(unit[unit.size() - 2]);
        return lowered(unit.substr(0, unit.size() - (isPlural ? 1 : 0)));
    };
    return singular(a) == singular(b);
}

bool looksLikeUnit(std::string_view cell) {
    return cell == "-" || openingBracket(cell) == 0 || isKnownUnit(cell);
}

Texts wordsOfName(std::string_view name) {
    const auto isUpper = [](char c) { return c >= 'A' && c <= 'Z'; };
    Texts words(1);
    for (std::size_t at = 0; at < name.size(); ++at) {
        const char c = name[at];
        const bool inWord = isLetter(c) || isDigit(c) || !isAscii(c);
        if (!inWord || (isUpper(c) && at > 0 && isLetter(name[at - 1]) && !isUpper(name[at - 1])))
            words.emplace_back();
        if (inWord)
            words.back() += lowered({&c, 1});
    }
    std::erase(words, "");
    return words;
}

std::optional<double> metresInUnitNamed(const std::string& unit) {
    static const std::map<std::string, double> lengths{{"m", 1},
                                                       {"metre", 1},
                                                       {"metres", 1},
                                                       {"meter", 1},
                                                       {"meters", 1},
                                                       {"km", 1000},
                                                       {"kilometres", 1000},
                                                       {"kilometers", 1000},
                                                       {"cm", 0.01},
                                                       {"mm", 0.001},
                                                       {"ft", 0.3048},
                                                       {"feet", 0.3048},
                                                       {"yd", 0.9144},
                                                       {"foot", 0.3048},
                                                       {"us survey feet", 1200.0 / 3937},
                                                       {"us survey foot", 1200.0 / 3937},
                                                       {"ftus", 1200.0 / 3937},
                                                       {"usft", 1200.0 / 3937},
                                                       {"mi", 1609.344},
                                                       {"miles", 1609.344}};
    const auto found = lengths.find(unit);
    return found == lengths.end() ? std::nullopt : std::optional(found->second);
}

} // namespace shakedown
