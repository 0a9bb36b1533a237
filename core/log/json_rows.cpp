#include "core/log/json_rows.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/log/cell_splitter.h"
#include "core/log/cells.h"
#include "core/log/delimited_header.h"

#include <algorithm>

namespace shakedown {
namespace {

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
            return "there is extra text after the row";
    } catch (const JsonFault& fault) {
        return fault.what();
    }
    return std::nullopt;
}

bool isJsonRow(std::string_view line) {
    return opensValue(line) && !readJsonLine(line, {}, {});
}

/// Whether a line that failed to parse holds a prefixed or truncated row, and is not a message like `[info] ready`.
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
        KeyedFiller filler(block);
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

Texts namesIn(JsonScanner scanner) {
    Texts names;
    if (scanner.peek() != '[')
        return names;
    for (scanner.enter(); scanner.nextItem(']');)
        if (scanner.peek() != '"' || parseNumber(names.emplace_back(scanner.scalar())) ||
            names.size() > limits::logColumns)
            return {};
    for (auto name = names.begin(); name != names.end(); ++name) // Names must be unique: they select columns.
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
    JsonScanner opening(sample);
    opening.peek();
    sample.remove_prefix(opening.at()); // Leading comments do not count as lines.
    int rows = 0;
    int others = 0;
    bool opensDocument = false;
    bool startsWithRows = false; // A whole log on one line, under a comment.
    const int lines = forEachLine(sample, [&](std::string_view line, int /*number*/) {
        const bool isRow = isJsonRow(line);
        opensDocument |= rows == 0 && others == 0 && !isRow && opensValue(line) &&
                         std::string_view("[{,}").find(trimmed(line).back()) != std::string_view::npos;
        startsWithRows |= rows == 0 && isRow && trimmed(line).starts_with("[{");
        (isRow ? rows : others) += JsonScanner(line).peek() == 0 ? 0 : 1;
        return rows + others < 200;
    });
    return !opensDocument && lines > 1 && rows > 0 && rows + others > 1 &&
           (rows > 1 || (others == 1 && !startsWithRows)) && 5 * rows >= others;
}

PlannedRows planJsonLines(std::string_view sample, LogPlan& plan) {
    KeyedSample rows;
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
        return rows.rows() < KeyedSample::mostRows;
    });
    plan.notices.push_back({{plan.file}, "each line is a row of JSON"});
    rows.plan(planned.named, plan);
    planned.parser = std::make_shared<JsonLinesParser>(std::move(names));
    return planned;
}

} // namespace shakedown
