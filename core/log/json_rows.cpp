#include "core/log/json_rows.h"

#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/log/cell_splitter.h"
#include "core/log/cells.h"
#include "core/log/delimited_header.h"

#include <algorithm>

namespace shakedown {
namespace {

/// Calls `visit(line, number)` for each, until it returns false. Returns the number of lines.
template <class Visit>
int forEachLine(std::string_view text, Visit visit) {
    int number = 0;
    for (std::size_t at = 0; at < text.size(); ++number) {
        const std::size_t end = std::find_if(text.begin() + at, text.end(), isLineEnd) - text.begin();
        if (!visit(text.substr(at, end - at), number))
            break;
        at = afterLineEnd(text, end);
    }
    return number;
}

bool opensValue(std::string_view line) {
    const char first = JsonScanner(line).peek();
    return first == '{' || first == '[';
}

/// Gives `leaf` the values of a line that holds one row. Returns what is wrong with it, if anything.
std::optional<std::string> readJsonLine(std::string_view line, const Texts& names, const JsonScanner::Leaf& leaf) {
    try {
        JsonScanner scanner(line);
        flattenRow(scanner, names, leaf);
        if (scanner.nextItem(0))
            return "more follows the row";
    } catch (const JsonFault& fault) {
        return fault.what();
    }
    return std::nullopt;
}

bool isJsonRow(std::string_view line) {
    return opensValue(line) && !readJsonLine(line, {}, {});
}

/// For a line that is no row: whether it is one behind a prefix or cut off, and not a console's `[info] ready`.
bool holdsPartOfRow(std::string_view line) {
    line = trimmed(line);
    return line.starts_with('{') || line.find("{\"") != std::string_view::npos ||
           line.find("\":") != std::string_view::npos || (line.starts_with('[') && looksLikeRow(line.substr(1)));
}

class JsonLinesParser final : public RowParser {
public:
    explicit JsonLinesParser(Texts names) : m_names(std::move(names)) {}

    [[nodiscard]] std::size_t wholeRows(std::string_view text) const override { return wholeLines(text); }
    void parse(const std::string& text, RowBlock& block) const override {
        JsonFiller filler(block);
        const JsonScanner::Leaf fill = [&](const std::string& key, std::string_view cell) { filler.set(key, cell); };
        block.setLineCount(forEachLine(text, [&](std::string_view line, int number) {
            if (!opensValue(line)) {
                if (JsonScanner(line).peek() != 0 && !isCommentCell(trimmed(line)))
                    block.noteFault(holdsPartOfRow(line) ? LineFault::Unreadable : LineFault::NotData, number, line);
                return true;
            }
            block.beginRow(number);
            if (const auto fault = readJsonLine(line, m_names, fill)) {
                const bool isLast = line.data() + line.size() == text.data() + text.size();
                if (isLast || !holdsPartOfRow(line))
                    block.noteFault(isLast ? LineFault::Unfinished : LineFault::NotData, number, line);
                else
                    block.noteFault(LineFault::Broken, number, *fault);
                block.dropRow();
            } else if (!block.isRowReadable() && namesOtherColumns(line)) {
                block.noteFault(LineFault::NewColumns, number);
                block.dropRow();
            } else {
                block.endRow();
            }
            return true;
        }));
    }

private:
    [[nodiscard]] bool namesOtherColumns(std::string_view line) const {
        const Texts names = namesIn(JsonScanner(line));
        return !m_names.empty() && names.size() > 1 && names != m_names;
    }

    Texts m_names;
};

} // namespace

void JsonSample::add(const std::string& key, std::string_view text) {
    const auto [entry, isNew] = m_columnByKey.try_emplace(key, m_columns.size());
    if (isNew)
        m_columns.push_back({key, headingOf(fromUtf8OrWindows(key))});
    m_columns[entry->second].cells.push_back(fromUtf8OrWindows(trimmed(text)));
}

void JsonSample::plan(bool named, LogPlan& plan) const {
    if (m_columns.empty())
        throw InputError({plan.file, 1}, "there are no rows of values here; a log in JSON is an array of objects or of "
                                         "arrays, an object of columns, or an object on each line");
    if (!named)
        plan.notices.push_back({{plan.file}, "the values have no names, so they are called column_1 and so on"});
    // A key that few rows have, such as a start time in a first line about the run, is no clock.
    std::vector<SampleColumn> columns = m_columns;
    std::size_t most = 0;
    for (const SampleColumn& column : columns)
        most = std::max(most, column.cells.size());
    for (SampleColumn& column : columns)
        column.mayBeTime = 2 * column.cells.size() >= most;
    planColumns(columns, '.', {plan.file}, named, plan);
}

void JsonFiller::set(const std::string& key, std::string_view text) {
    const std::vector<ColumnPlan>& columns = m_block.columns();
    const std::size_t column = m_next < columns.size() && columns[m_next].key == key ? m_next : m_block.columnFor(key);
    m_next = column + 1 == columns.size() ? 0 : column + 1;
    if (const auto number = m_block.isPlain(column) ? parseNumber(text) : std::nullopt)
        m_block.setNumber(column, *number);
    else
        m_block.setCell(column, trimmed(text));
}

Texts namesIn(JsonScanner scanner) {
    Texts names;
    if (scanner.peek() != '[')
        return names;
    for (scanner.enter(); scanner.nextItem(']');)
        if (scanner.peek() != '"' || parseNumber(names.emplace_back(scanner.scalar())) ||
            names.size() > limits::logColumns)
            return {};
    for (auto name = names.begin(); name != names.end(); ++name) // Values go to their columns by name.
        while (std::find(names.begin(), name, *name) != name)
            *name += "_2";
    return names;
}

void flattenRow(JsonScanner& scanner, const Texts& names, const JsonScanner::Leaf& leaf) {
    const char open = scanner.peek();
    std::string path = open == '{' ? "" : "column_1";
    if (open != '[')
        return scanner.flatten(path, leaf);
    scanner.enter();
    for (std::size_t index = 0; scanner.nextItem(']'); ++index) {
        path = index < names.size() ? names[index] : "column_" + std::to_string(index + 1);
        scanner.flatten(path, leaf);
    }
}

bool isJsonLines(std::string_view sample) {
    int rows = 0;
    int others = 0;
    bool opensDocument = false;
    bool startsWithRows = false; // A whole log on one line, under a comment.
    const int lines = forEachLine(sample, [&](std::string_view line, int /*number*/) {
        const bool isRow = isJsonRow(line);
        opensDocument |= rows == 0 && others == 0 && !isRow && opensValue(line) &&
                         std::string_view("[{,}").find(trimmed(line).back()) != std::string_view::npos;
        startsWithRows |= rows == 0 && isRow && trimmed(line).starts_with("[{");
        (isRow ? rows : others) += trimmed(line).empty() ? 0 : 1;
        return rows + others < 200;
    });
    return !opensDocument && lines > 1 && rows > 0 && rows + others > 1 &&
           (rows > 1 || (others == 1 && !startsWithRows)) && 5 * rows >= others;
}

PlannedRows planJsonLines(std::string_view sample, LogPlan& plan) {
    JsonSample rows;
    PlannedRows planned;
    Texts names;
    bool isFirst = true;
    forEachLine(sample, [&](std::string_view line, int number) {
        if (!isJsonRow(line))
            return true;
        if (std::exchange(isFirst, false)) {
            names = namesIn(JsonScanner(line));
            planned.named = !names.empty() || JsonScanner(line).peek() == '{';
            if (!names.empty()) {
                planned.begin = afterLineEnd(sample, line.data() + line.size() - sample.data());
                planned.firstLine = number + 2;
                return true;
            }
        }
        readJsonLine(line, names, [&](const std::string& key, std::string_view text) { rows.add(key, text); });
        rows.endRow();
        return rows.rows() < JsonSample::mostRows;
    });
    plan.notices.push_back({{plan.file}, "each line is a row of JSON"});
    rows.plan(planned.named, plan);
    planned.parser = std::make_shared<JsonLinesParser>(std::move(names));
    return planned;
}

} // namespace shakedown
