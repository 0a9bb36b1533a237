#pragma once

#include "core/base/numbers.h"

#include <string>
#include <vector>

// What one cell of a log holds.
namespace shakedown {

struct Cell {
    enum class Kind {
        Blank, ///< Empty, `null`, `N/A` and the like.
        Number,
        Switch,    ///< `true` or `false`, as 1 or 0.
        NonFinite, ///< NaN or an infinity, however its program spells it.
        Text,
    };

    Kind kind = Kind::Blank;
    double value = missing;
};

/// Takes a true minus sign, a percent sign, and digits in groups of three: `1,234.5`, `1.234,5`, `1 234,5`, `1'234.5`.
std::optional<double> cellNumber(std::string_view cell, char decimalMark);

/// `cell` is trimmed UTF-8. A number that only the other mark explains is still taken. With no mark (0), a lone point
/// or comma is always a decimal mark.
Cell readCell(std::string_view cell, char decimalMark);

/// The unit, or the `f`, that follows a number, as in `20ms`; empty for any other cell.
std::string_view suffixOf(std::string_view cell);
/// The numbers in `(1.0, 2.0, 3.0)`, as Unity and Godot print a vector, or in square brackets; none for any other cell.
std::vector<std::string> vectorParts(std::string_view cell);

/// A number, a time, a number with its unit, or a vector.
bool holdsValue(std::string_view cell);
/// Whether a line that gave no row still starts with a number and is mostly numbers, between any separators.
bool looksLikeRow(std::string_view line);

/// Counts the cells that speak for each decimal mark.
struct MarkEvidence {
    std::size_t point = 0;
    std::size_t comma = 0;
    std::size_t eitherPoint = 0; ///< `1.234` reads both ways.
    std::size_t eitherComma = 0;

    int groupVotes = 0; ///< Above 0 if the cells that read both ways are a thousand times what their decimals say.
    char groupMark = 0; ///< The mark in those cells.

    void add(std::string_view cell);
    void add(const MarkEvidence& other);
    /// In `998 999 1,000 1,001` the mark groups digits, which only a neighbour with no mark can show.
    void addNeighbours(std::string_view marked, double plain);
    [[nodiscard]] bool isEmpty() const { return point + comma + eitherPoint + eitherComma == 0; }
    /// 0 if no cell settles it.
    [[nodiscard]] char mark() const;
    /// The same, by the neighbours too, and otherwise `ofFile`.
    [[nodiscard]] char markOr(char ofFile) const;
};

} // namespace shakedown
