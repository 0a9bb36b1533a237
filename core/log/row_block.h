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
    // The rows after it cannot be read as those before it were.
    NewColumns,
    NewUnits,
};

constexpr auto newColumnsText =
    "a new header here has other columns, or has them in another order; split the file at this line";
std::string newUnitText(const std::string& column, const std::string& before, const std::string& after);

/// Some consecutive rows of a log, as a parser finds them. Blocks are filled side by side, and then given to a
/// `LogBuilder` in order.
class RowBlock {
public:
    /// A cell that is no plain number.
    struct OddCell {
        enum class Kind { Text, NonFinite, Switch, Unit };

        Kind kind;
        std::size_t column;
        std::size_t row;
        std::string text; ///< For `Unit`, only that: one other than the column's own suffix.
    };
    /// A number whose point or comma the first rows did not lead us to expect. A block keeps a few for each column.
    struct MarkedCell {
        std::size_t column;
        std::size_t row;
        std::string text;
    };
    struct Fault {
        LineFault kind;
        int line;
        std::size_t row;  ///< The number of rows before it.
        std::string text; ///< What was found, to quote.
    };

    explicit RowBlock(const LogPlan& plan);
    void clear();

    /// `line` counts from 0 at the start of the block.
    void beginRow(int line);
    void setNumber(std::size_t column, double value) { m_values[column][m_rows] = value; }
    /// `text` is trimmed.
    void setCell(std::size_t column, std::string_view text);
    /// False if the row so far has no time or no number where it needs one, as a footer or a header has not.
    [[nodiscard]] bool isRowReadable() const;
    /// Keeps the row if it is readable. `written` is its line, if that is at hand.
    void endRow(std::string_view written = {});
    /// Drops the row, as a fault of that kind if it holds data, and otherwise as a line that is no data.
    void rejectRow(LineFault kind, std::string_view written);
    void dropRow();
    void noteFault(LineFault kind, int line, std::string_view text = {});
    void setLineCount(int lines) { m_lineCount = lines; }

    /// The column of that key, added if it is new.
    std::size_t columnFor(const std::string& key);
    /// Whether `setNumber` will do for any number in it.
    [[nodiscard]] bool isPlain(std::size_t column) const;
    /// Whether a number with a point or a comma must still go through `setCell`, as the column has shown neither.
    [[nodiscard]] bool awaitsMark(std::size_t column) const;
    [[nodiscard]] bool holdsTime(std::size_t column) const { return column == m_timeColumn || column == m_dateColumn; }

    [[nodiscard]] std::size_t writtenColumns() const { return m_plan.writtenColumns; }
    [[nodiscard]] std::size_t rows() const { return m_rows; }
    [[nodiscard]] int lineCount() const { return m_lineCount; }
    [[nodiscard]] const std::vector<ColumnPlan>& columns() const { return m_columns; }
    [[nodiscard]] std::span<double> values(std::size_t column) { return {m_values[column].data(), m_rows}; }
    [[nodiscard]] int lineOf(std::size_t row) const { return m_lines[row]; }
    /// None where the row's time is blank.
    [[nodiscard]] const std::optional<Stamp>& stampOf(std::size_t row) const { return m_stamps[row]; }
    [[nodiscard]] const std::vector<OddCell>& oddCells() const { return m_odd; }
    [[nodiscard]] const std::vector<MarkedCell>& markedCells() const { return m_marked; }
    /// As it was written, even in the column of the time.
    [[nodiscard]] double numberAt(std::size_t column, std::size_t row) const;
    [[nodiscard]] const std::vector<Fault>& faults() const { return m_faults; }

private:
    void setParts(const ColumnPlan& vector, std::string_view text);
    void reserve(std::size_t rows, std::size_t columns);
    void setTime(std::size_t column, std::string_view text);
    void noteMark(std::size_t column, std::string_view text);
    /// The text in a column of numbers that the row has, if any.
    [[nodiscard]] const OddCell* strayInRow() const;
    [[nodiscard]] bool rowHoldsData(std::string_view written) const;

    const LogPlan& m_plan;
    std::vector<ColumnPlan> m_columns;
    std::unordered_map<std::string, std::size_t> m_columnByKey;
    std::size_t m_timeColumn;
    std::size_t m_dateColumn;
    std::vector<Numbers> m_values; ///< Missing in every row from `m_rows` on.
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
    /// The bytes at the start of `text` that whole rows fill.
    [[nodiscard]] virtual std::size_t wholeRows(std::string_view text) const = 0;
    /// `text` ends with a line break only if the file does there.
    virtual void parse(const std::string& text, RowBlock& block) const = 0;
};

} // namespace shakedown
