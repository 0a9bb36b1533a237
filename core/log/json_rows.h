#pragma once

#include "core/log/delimited_rows.h"
#include "core/log/json_scanner.h"

// From JSON values to rows. Nested objects and arrays give dotted names.
namespace shakedown {

/// Gathers the first rows, to guess from.
class JsonSample {
public:
    static constexpr std::size_t mostRows = 500;

    void add(const std::string& key, std::string_view text);
    void endRow() { ++m_rows; }
    [[nodiscard]] std::size_t rows() const { return m_rows; }
    /// `named` is false where the rows are bare arrays. Refuses a sample with no values.
    void plan(bool named, LogPlan& plan) const;

private:
    std::vector<SampleColumn> m_columns;
    std::unordered_map<std::string, std::size_t> m_columnByKey;
    std::size_t m_rows = 0;
};

/// Puts values in a block's columns by name. Most rows list their keys in one order, so it tries the next column first.
class JsonFiller {
public:
    explicit JsonFiller(RowBlock& block) : m_block(block) {}
    void set(const std::string& key, std::string_view text);

private:
    RowBlock& m_block;
    std::size_t m_next = 0;
};

/// The items of the array that comes next, if all are text that is no number: the names of the columns.
Texts namesIn(JsonScanner scanner);
/// Gives `leaf` each value of the row that comes next. An array's items take `names`, or else `column_1` and so on.
void flattenRow(JsonScanner& scanner, const Texts& names, const JsonScanner::Leaf& leaf);

/// Whether the text is rows of JSON, one to a line.
bool isJsonLines(std::string_view sample);
/// Fills in `plan` from the first lines.
PlannedRows planJsonLines(std::string_view sample, LogPlan& plan);

} // namespace shakedown
