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
        NonFinite, ///< NaN or infinity, in any known spelling.
        Text,
    };

    Kind kind = Kind::Blank;
    double value = missing;
};

/// Parses a cell as a number. Accepts the Unicode minus sign, a percent sign, and digits in groups of three: `1,234.5`,
/// `1.234,5`, `1 234,5`, `1'234.5`.
std::optional<double> cellNumber(std::string_view cell, char decimalMark);

/// Classifies and parses `cell`, which is trimmed UTF-8. A number that is valid only with the other decimal mark is
/// still accepted. If `decimalMark` is 0, a single point or comma is always a decimal mark.
Cell readCell(std::string_view cell, char decimalMark);

/// The unit, or the `f`, that follows a number, as in `20ms`; empty for any other cell.
std::string_view suffixOf(std::string_view cell);
/// The numbers in `(1.0, 2.0, 3.0)`, as Unity and Godot print a vector, or in square brackets; none for any other cell.
std::vector<std::string> vectorParts(std::string_view cell);

/// Whether `cell` holds a number, a time, a number with its unit, or a vector.
bool holdsValue(std::string_view cell);
/// Whether a line that gave no row still starts with a number and is mostly numbers, between any separators.
bool looksLikeRow(std::string_view line);

/// Counts the cells that suggest a point, or a comma, as the decimal mark.
struct MarkEvidence {
    std::size_t point = 0;
    std::size_t comma = 0;
    std::size_t eitherPoint = 0; ///< Cells such as `1.234`, which are valid with either decimal mark.
    std::size_t eitherComma = 0;

    int groupVotes = 0; ///< Above 0 if neighbouring cells suggest that the mark in ambiguous cells groups thousands.
    char groupMark = 0; ///< The mark in the ambiguous cells.

    void add(std::string_view cell);
    void add(const MarkEvidence& other);
    /// Compares an ambiguous cell with a neighbour that has no mark. In `999 1,000 1,001` the comma groups digits.
    void addNeighbours(std::string_view marked, double plain);
    [[nodiscard]] bool isEmpty() const { return point + comma + eitherPoint + eitherComma == 0; }
    /// The decimal mark that most unambiguous cells use; 0 if there are none.
    [[nodiscard]] char mark() const;
    /// Like `mark`, but falls back on the evidence of neighbours, and then on `ofFile`, the whole file's mark.
    [[nodiscard]] char markOr(char ofFile) const;
};

} // namespace shakedown
