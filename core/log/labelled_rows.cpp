#include "core/log/labelled_rows.h"

#include "core/base/text.h"
#include "core/log/cell_splitter.h"
#include "core/log/cells.h"

#include <ranges>
#include <set>

namespace shakedown {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string_view>>;

constexpr std::string_view pairSeparators = ",;|\t ";
constexpr auto stampLabel = "timestamp";

/// Whether `word` is like `main.js:12`, which a browser's console puts before or after a message.
bool isSourceLocation(std::string_view word) {
    const std::size_t colon = word.rfind(':');
    const auto names = [&](std::string_view mark) {
        return word.substr(0, colon).find(mark) != std::string_view::npos;
    };
    return colon != std::string_view::npos && isDigit(word.back()) &&
           (word.starts_with("VM") || std::ranges::any_of(std::array{".js", ".mjs", ".ts", ".htm", "(index)"}, names));
}

bool isLogLevel(std::string_view word) {
    static const Texts levels = split("log info debug trace verbose warn warning error logtemp display -> > -", ' ');
    return std::ranges::count(levels, lowered(word.substr(0, word.size() - (word.ends_with(':') ? 1 : 0)))) > 0;
}

/// Removes any of `characters`, and terminal colour codes, from the start of `text`.
void skipFront(std::string_view& text, std::string_view characters) {
    for (;;) {
        text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
        if (!text.starts_with("\x1B[") || text.find('m') == std::string_view::npos)
            return;
        text.remove_prefix(text.find('m') + 1);
    }
}

/// The length of a logger's name before the first label, as in `game - `, `I Unity : ` or `INFO:root:`; 0 if there is
/// none.
std::size_t loggerNameLength(std::string_view line) {
    const std::size_t mark = line.find_first_of(":=");
    if (const std::size_t dash = line.substr(0, mark).find(" - "); dash != std::string_view::npos)
        return dash + 3;
    const std::size_t next = mark == std::string_view::npos ? mark : line.find_first_of(":=", mark + 1);
    if (next == std::string_view::npos || line[mark] != ':' || mark == 0)
        return 0;
    const std::string_view between = trimmed(line.substr(mark + 1, next - mark - 1));
    if (between.empty() || !std::ranges::all_of(between, isLetter))
        return 0;
    if (isLogLevel(line.substr(0, mark)) && isLetter(line[mark + 1]) && next + 1 < line.size() &&
        isLetter(line[next + 1]))
        return next + 1;
    return line[mark - 1] == ' ' ? mark + 1 : 0;
}

/// Removes what precedes the first label: a time, bracketed tags, a log level, a logger's name or a source file.
/// Returns the time.
std::string_view takePrefix(std::string_view& line) {
    std::string_view time;
    line = trimmed(line);
    for (skipFront(line, " \t"); !line.empty(); skipFront(line, " \t")) {
        const bool isTag = line.starts_with('[') && line.find(']') != std::string_view::npos;
        std::string_view word = line.substr(0, isTag ? line.find(']') + 1 : line.find_first_of(" \t"));
        const std::string_view inside = trimmed(isTag ? word.substr(1, word.size() - 2) : word);
        const bool isTime = !inside.empty() && isDigit(inside.front()) && holdsValue(inside);
        const bool isMonthAndDay = word.size() == 5 && word[2] == '-' && isDigit(word[0]);
        // In `error: 0.3`, `error` is a label; in `error: speed: 3` it is a log level.
        const std::string_view after = trimmed(line.substr(word.size()));
        const bool isLevel = isLogLevel(word) && !after.empty() && (isLetter(after.front()) || !word.ends_with(':')) &&
                             after.find_first_of(":=") > 0;
        if (!isTag && !isTime && !isMonthAndDay && !isSourceLocation(word) && !isLevel)
            word = line.substr(0, loggerNameLength(line));
        if (word.empty())
            break;
        if (isTime && time.empty())
            time = inside;
        else if (isTime && time.find(':') == std::string_view::npos && inside.find(':') != std::string_view::npos)
            time = holdsValue({time.begin(), inside.end()}) ? std::string_view(time.begin(), inside.end()) : inside;
        line.remove_prefix(word.size());
    }
    return time;
}

/// Where the value at the start of `text` ends: a vector in brackets, a number with any unit, or words.
std::size_t valueEnd(std::string_view text) {
    if (const std::size_t close = text.find_first_of(")]\"", 1);
        text.find_first_of("([\"") == 0 && close != std::string_view::npos)
        return close + 1;
    std::size_t end = std::min(text.find_first_of(pairSeparators), text.find('\x1B'));
    while (end != std::string_view::npos && end > 0 && text[end] == ',' && isDigit(text[end - 1]) &&
           end + 1 < text.size() && isDigit(text[end + 1])) // A decimal comma.
        end = text.find_first_of(pairSeparators, end + 1);
    if (end == std::string_view::npos || text[end] != ' ')
        return std::min(end, text.size());
    const std::size_t stop = std::min(text.find_first_of(",;|\t:=", end), text.size());
    const bool labelFollows = stop < text.size() && (text[stop] == ':' || text[stop] == '=');
    if (!labelFollows && !holdsValue(text.substr(0, end)))
        return stop;
    const std::size_t unitEnd = std::min(text.find(' ', end + 1), stop);
    const bool isLabel = labelFollows && trimmed(text.substr(unitEnd, stop - unitEnd)).empty();
    return !isLabel && holdsValue(text.substr(0, unitEnd)) ? unitEnd : end;
}

/// Takes a value off the front of `line`, with the separator after it and any unit that is not known, such as `*C`.
std::string_view takeValue(std::string_view& line) {
    const std::string_view value = line.substr(0, valueEnd(line));
    line.remove_prefix(value.size());
    const std::string_view unit = line.substr(0, line.find_first_of(",;|\t"));
    if (unit.starts_with(' ') && unit.find_first_of("0123456789:=") == std::string_view::npos)
        line.remove_prefix(unit.size());
    skipFront(line, pairSeparators);
    return value.size() > 1 && value.starts_with('"') ? value.substr(1, value.size() - 2) : value;
}

bool mayBeLabel(std::string_view text) {
    constexpr std::size_t longestLabel = 60;
    return !text.empty() && text.size() <= longestLabel && text.find_first_of(",;|\t\"{") == std::string_view::npos &&
           (!isAscii(text.front()) || isLetter(text.front()) || text.front() == '_');
}

/// The label and value pairs in `line`. Empty unless the whole line is pairs.
Pairs pairsIn(std::string_view line) {
    constexpr std::size_t mostPairs = 300;
    Pairs pairs;
    const std::string_view time = takePrefix(line);
    if (const std::size_t last = line.find_last_of(" \t");
        last != std::string_view::npos && isSourceLocation(line.substr(last + 1)))
        line = line.substr(0, last);
    std::string group; // `player: x=1 y=2` gives `player.x`.
    for (skipFront(line, ">"); !line.empty() && pairs.size() < mostPairs;) {
        const std::size_t mark = line.find_first_of(":=");
        const std::string_view label = trimmed(line.substr(0, mark));
        if (mark == std::string_view::npos &&
            std::ranges::none_of(label, isDigit)) // A trailing remark with no number can be ignored.
            break;
        const std::string_view lastWord = label.substr(label.rfind(' ') + 1);
        const bool endsInCount = lastWord.size() < label.size() && std::ranges::all_of(lastWord, isDigit);
        if (mark == std::string_view::npos || !mayBeLabel(label) ||
            (endsInCount && line[mark] == ':' && mark + 1 < line.size() && isDigit(line[mark + 1])))
            return {};
        line.remove_prefix(mark + 1);
        skipFront(line, " \t");
        const std::string_view next = line.substr(0, valueEnd(line));
        if (next.empty() || !isLetter(next.front()) || next.find_first_of(":=") == std::string_view::npos) {
            std::string name = group + std::string(label);
            while (std::ranges::count(pairs, name, &Pairs::value_type::first) > 0)
                name += "_2";
            pairs.emplace_back(std::move(name), takeValue(line));
        } else if (endsInCount && pairs.empty()) { // As in `Frame 12: x=1`.
            pairs.emplace_back(trimmed(label.substr(0, label.size() - lastWord.size())), lastWord);
        } else {
            group = std::string(label) + ".";
        }
    }
    if (pairs.size() == mostPairs)
        return {};
    if (!pairs.empty() && !time.empty())
        pairs.emplace(pairs.begin(), stampLabel, time);
    return pairs;
}

bool hasMeasurement(const Pairs& pairs) {
    return std::ranges::any_of(pairs,
                               [](const auto& pair) { return pair.first != stampLabel && holdsValue(pair.second); });
}

/// Statistics of the labels in a log's first lines.
struct LabelSurvey {
    Texts labels; ///< In order of first appearance.
    std::map<std::string, int> uses;
    int lines = 0;
    int linesOfPairs = 0;
    int sections = 0; ///< Lines such as `[car]`, which suggest a settings file.

    explicit LabelSurvey(std::string_view sample) {
        forEachLine(sample, [&](std::string_view line, int /*number*/) {
            const Pairs pairs = pairsIn(line);
            lines += trimmed(line).empty() ? 0 : 1;
            sections += trimmed(line).starts_with('[') && trimmed(line).ends_with(']') && pairs.empty() ? 1 : 0;
            linesOfPairs += hasMeasurement(pairs) ? 1 : 0;
            for (const auto& [label, value] : pairs)
                if (uses[label]++ == 0)
                    labels.push_back(label);
            return lines < 500;
        });
    }

    [[nodiscard]] int mostUses() const { return uses.empty() ? 0 : std::ranges::max(uses | std::views::values); }

    /// The label that starts each row: the first one used more than half as often as the most common label.
    [[nodiscard]] std::string lead() const {
        const auto found =
            std::ranges::find_if(labels, [&](const std::string& label) { return 2 * uses.at(label) > mostUses(); });
        return found == labels.end() ? "" : *found;
    }
};

/// Joins lines into rows. A new row starts at a line with the lead label, or with a label that the row already has.
class LabelledParser final : public RowParser {
public:
    explicit LabelledParser(const LabelSurvey& survey) : m_lead(survey.lead()) {
        for (const auto& [label, uses] : survey.uses)
            if (uses > (survey.lines > 8 ? 2 : 1) && label != stampLabel)
                m_common.insert(label);
    }

    [[nodiscard]] std::size_t wholeRows(std::string_view text) const override {
        constexpr int longestRow = 1000; // Lines.
        std::size_t end = wholeLines(text);
        for (int lines = 0; end > 0 && lines < longestRow; ++lines) {
            const std::size_t last = text.find_last_not_of("\r\n", end - 1);
            const std::size_t begin = last == std::string_view::npos ? 0 : text.find_last_of("\r\n", last) + 1;
            if (hasLead(dataIn(text.substr(begin, end - begin))))
                return begin;
            end = begin;
        }
        return end == 0 ? 0 : wholeLines(text);
    }

    void parse(const std::string& text, RowBlock& block) const override {
        KeyedFiller filler(block);
        const auto addRow = [&](const Pairs& row, int line) {
            block.beginRow(line);
            for (const auto& [label, value] : row)
                filler.set(label, value);
            block.endRow();
        };
        block.setLineCount(forEachRow(text, addRow, [&](std::string_view line, int number) {
            const bool isLast = line.data() + line.size() == text.data() + text.size();
            const LineFault lost = isLast ? LineFault::Unfinished : LineFault::Unreadable;
            block.noteFault(holdsCommonPair(line) ? lost : LineFault::NotData, number, line);
        }));
    }

    /// Calls `addRow(pairs, line)` for each row, and `skip(text, line)` for each other line. Returns the number of
    /// lines.
    template <class AddRow, class Skip>
    [[nodiscard]] int forEachRow(std::string_view text, AddRow addRow, Skip skip) const {
        Pairs row;
        int firstLine = 0;
        const auto isInRow = [&](const auto& pair) {
            return std::ranges::count(row, pair.first, &Pairs::value_type::first) > 0;
        };
        const int lines = forEachLine(text, [&](std::string_view line, int number) {
            const Pairs pairs = dataIn(line);
            if (pairs.empty() && !trimmed(line).empty() && !isCommentCell(trimmed(line)))
                skip(line, number);
            if (!row.empty() && (hasLead(pairs) || std::ranges::any_of(pairs, isInRow)))
                addRow(std::exchange(row, {}), firstLine);
            firstLine = row.empty() ? number : firstLine;
            row.insert(row.end(), pairs.begin(), pairs.end());
            return true;
        });
        if (!row.empty())
            addRow(row, firstLine);
        return lines;
    }

private:
    /// The pairs in `line` if they are data. Empty for a message such as `Error: no such file`.
    [[nodiscard]] Pairs dataIn(std::string_view line) const {
        Pairs pairs = pairsIn(line);
        const auto isCommon = [&](const auto& pair) { return m_common.contains(pair.first); };
        // In `Oops speed: 9` the value is probably the speed, so the label must not become a new channel.
        const auto hidesCommon = [&](const auto& pair) {
            const std::string last = pair.first.substr(pair.first.find_last_of(" .") + 1);
            return !isCommon(pair) && m_common.contains(last) &&
                   std::ranges::count(pairs, last, &Pairs::value_type::first) == 0;
        };
        const bool isData = std::ranges::any_of(pairs, isCommon) || hasMeasurement(pairs);
        return isData && std::ranges::none_of(pairs, hidesCommon) ? pairs : Pairs();
    }

    [[nodiscard]] bool hasLead(const Pairs& pairs) const {
        return std::ranges::count(pairs, m_lead, &Pairs::value_type::first) > 0;
    }

    [[nodiscard]] bool holdsCommonPair(std::string_view line) const {
        return std::ranges::any_of(m_common, [&](const std::string& label) {
            return line.find(label + ":") != std::string_view::npos || line.find(label + "=") != std::string_view::npos;
        });
    }

    std::string m_lead;
    std::set<std::string> m_common;
};

} // namespace

bool isLabelledLines(std::string_view sample) {
    const std::string_view start = sample.substr(0, 50'000);
    if (std::ranges::count(start, ':') + std::ranges::count(start, '=') < 2)
        return false;
    const LabelSurvey survey(start);
    const auto recurs = [&](const std::string& label) { return survey.uses.at(label) >= (survey.lines > 8 ? 3 : 2); };
    const auto recurring = std::ranges::count_if(survey.labels, recurs);
    const int linesToAPair = survey.linesOfPairs >= 5 ? 8 : 3; // Unity adds a stack trace to each message.
    return survey.linesOfPairs >= 2 && linesToAPair * survey.linesOfPairs > survey.lines &&
           10 * survey.sections < survey.linesOfPairs && recurring > 0 &&
           (3 * recurring >= std::ssize(survey.labels) || 3 * survey.mostUses() > survey.lines);
}

PlannedRows planLabelledLines(std::string_view sample, LogPlan& plan) {
    const auto parser = std::make_shared<const LabelledParser>(LabelSurvey(sample));
    KeyedSample rows;
    const auto addRow = [&](const Pairs& row, int /*line*/) {
        if (rows.rows() == KeyedSample::mostRows)
            return;
        for (const auto& [label, value] : row)
            rows.add(label, value);
        rows.endRow();
    };
    std::ignore = parser->forEachRow(sample, addRow, [](std::string_view /*line*/, int /*number*/) {});
    if (rows.rows() == 0)
        throw InputError({plan.file, 1}, "no line is a label and a value, such as `speed: 12.5`");
    plan.notices.push_back({{plan.file}, "the lines are `label: value` pairs, and the labels name the channels"});
    rows.plan(true, plan);
    return {.parser = parser, .named = true};
}

} // namespace shakedown
