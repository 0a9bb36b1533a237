#pragma once

#include "core/log/log_plan.h"

#include <span>
#include <unordered_map>

namespace shakedown {

/// Why a line gave no row, or not a whole one.
enum class LineFault {
    // The line is skipped, and held no data.
    NotData,
    Unfinished,
    // The line is skipped, and its data is lost.
    TooManyCells,
    Broken,
    Unreadable,
    OtherDateOrder,
    // The row is kept.
    TooFewCells,
    FewerCellsThanAtFirst,
    NoTime,
    NonFiniteTime,
    // The columns or units have changed, so later rows cannot be read like earlier ones.
    NewColumns,
    NewUnits,
};

constexpr auto newColumnsText =
    "a new header here has other columns, or has them in another order; split the file at this line";
std::string newUnitText(const std::string& column, const std::string& before, const std::string& after);

/// Consecutive rows of a log, as a parser found them. Blocks are filled in parallel, and then passed to a `LogBuilder`
/// in order.
class RowBlock {
public:
    /// A cell that is not a plain number.
    struct OddCell {
        enum class Kind { Text, NonFinite, Switch, Unit };

        Kind kind;
        std::size_t column;
        std::size_t row;
        std::string text; ///< The cell's text. For `Unit`, just the unit, which differs from the column's suffix.
    };
    /// A number with a point or comma that the first rows did not predict. A block keeps a few for each column.
    struct MarkedCell {
        std::size_t column;
        std::size_t row;
        std::string text;
    };
    struct Fault {
        LineFault kind;
        int line;
        std::size_t row;  ///< The number of rows before it.
        std::string text; ///< The offending text, to quote in a message.
    };

    explicit RowBlock(const LogPlan& plan);
    void clear();

    /// `line` counts from 0 at the start of the block.
    void beginRow(int line);
    void setNumber(std::size_t column, double value) { m_values[column][m_rows] = value; }
    /// `text` is trimmed.
    void setCell(std::size_t column, std::string_view text);
    /// False if the current row lacks a time or a number where it needs one, as a footer or a header does.
    [[nodiscard]] bool isRowReadable() const;
    /// Keeps the current row if it is readable. `written` is the text of its line, if available.
    void endRow(std::string_view written = {});
    /// Drops the current row. Records a fault of `kind` if the row holds data, and otherwise `NotData`.
    void rejectRow(LineFault kind, std::string_view written);
    void dropRow();
    void noteFault(LineFault kind, int line, std::string_view text = {});
    void setLineCount(int lines) { m_lineCount = lines; }

    /// Index of the column with `key`, which is added if it is new.
    std::size_t columnFor(const std::string& key);
    /// Whether numbers in `column` can use `setNumber` instead of `setCell`.
    [[nodiscard]] bool isPlain(std::size_t column) const;
    /// Whether the column's decimal mark is still unknown, so a number with a point or comma needs `setCell`.
    [[nodiscard]] bool awaitsMark(std::size_t column) const;
    [[nodiscard]] bool holdsTime(std::size_t column) const { return column == m_timeColumn || column == m_dateColumn; }

    [[nodiscard]] std::size_t writtenColumns() const { return m_plan.writtenColumns; }
    [[nodiscard]] std::size_t rows() const { return m_rows; }
    [[nodiscard]] int lineCount() const { return m_lineCount; }
    [[nodiscard]] const std::vector<ColumnPlan>& columns() const { return m_columns; }
    [[nodiscard]] std::span<double> values(std::size_t column) { return {m_values[column].data(), m_rows}; }
    [[nodiscard]] int lineOf(std::size_t row) const { return m_lines[row]; }
    /// The row's time in ticks; none if its time is blank.
    [[nodiscard]] const std::optional<Stamp>& stampOf(std::size_t row) const { return m_stamps[row]; }
    [[nodiscard]] const std::vector<OddCell>& oddCells() const { return m_odd; }
    [[nodiscard]] const std::vector<MarkedCell>& markedCells() const { return m_marked; }
    /// A cell's number as written in the file, even for the time column.
    [[nodiscard]] double numberAt(std::size_t column, std::size_t row) const;
    [[nodiscard]] const std::vector<Fault>& faults() const { return m_faults; }

private:
    void setParts(const ColumnPlan& vector, std::string_view text);
    void reserve(std::size_t rows, std::size_t columns);
    void setTime(std::size_t column, std::string_view text);
    void noteMark(std::size_t column, std::string_view text);
    /// The current row's first text cell in a numeric column, or null.
    [[nodiscard]] const OddCell* strayInRow() const;
    [[nodiscard]] bool rowHoldsData(std::string_view written) const;

    const LogPlan& m_plan;
    std::vector<ColumnPlan> m_columns;
    std::unordered_map<std::string, std::size_t> m_columnByKey;
    std::size_t m_timeColumn;
    std::size_t m_dateColumn;
    std::vector<Numbers> m_values; ///< By column. Rows from `m_rows` on hold `missing`.
    std::vector<int> m_lines;
    std::vector<std::optional<Stamp>> m_stamps;
    std::vector<OddCell> m_odd;
    std::vector<MarkedCell> m_marked;
    std::vector<int> m_markedCounts; ///< By column.
    std::vector<Fault> m_faults;
    std::size_t m_rows = 0;
    int m_lineCount = 0;
    Stamp m_day = 0;
    std::string m_badTime;
};

/// Turns whole lines of one format into rows. It is used from several threads at once.
class RowParser {
public:
    virtual ~RowParser() = default;
    /// Length in bytes of the complete rows at the start of `text`.
    [[nodiscard]] virtual std::size_t wholeRows(std::string_view text) const = 0;
    /// Parses `text` into `block`. `text` ends with a line break only if the file has one there.
    virtual void parse(const std::string& text, RowBlock& block) const = 0;
};

} // namespace shakedown
