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

/// Counts the cells that speak for each decimal mark.
struct MarkEvidence {
    std::size_t point = 0;
    std::size_t comma = 0;
    std::size_t eitherPoint = 0; ///< `1.234` reads both ways.
    std::size_t eitherComma = 0;

    void add(std::string_view cell);
    void add(const MarkEvidence& other);
    /// 0 if no cell settles it.
    [[nodiscard]] char mark() const;
};

} // namespace shakedown
