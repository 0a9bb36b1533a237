#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/capture/capture_reader.h"
#include "core/geometry/plan.h"

#include <fast_float/fast_float.h>
#include <unordered_set>

namespace shakedown {

namespace {

/// Rows of numbers, under any lines that are not.
class XyzRows {
public:
    explicit XyzRows(std::string_view text) : m_text(text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text) {}

    int line = 0;
    Numbers values;
    Texts names; ///< Of the last line of words before the first row.
    std::size_t width = 0;

    /// False at the end. It skips blank lines and comments.
    bool next() {
        while (!m_text.empty()) {
            const std::string_view row = takeLine();
            const bool isComment = opensComment(row);
            if (row.find_first_not_of(",;") == std::string_view::npos || (isComment && width > 0))
                continue;
            if (width == 0)
                chooseMarks(row);
            split(row.substr(isComment ? std::min(row.find_first_not_of("#/`"), row.size()) : 0));
            // Under its names, even one number makes a row, so that a fault in the first is not taken for more header.
            const std::ptrdiff_t needed = names.size() == values.size() && values.size() >= 3 ? 1 : 3;
            if (width > 0 || (!isComment && std::ranges::count_if(values, isFinite) >= needed)) {
                width = width > 0 ? width : values.size();
                return true;
            }
            if (m_words.size() >= 3)
                names.assign(m_words.begin(), m_words.end());
        }
        return false;
    }

    /// Of the first of these names that it has.
    [[nodiscard]] std::optional<std::size_t> column(const Texts& wanted) const {
        for (std::size_t i = 0; i < names.size() && names.size() == width; ++i)
            if (std::ranges::count(wanted, lowered(names[i])) > 0)
                return i;
        return std::nullopt;
    }

    [[nodiscard]] bool isLast() const { return m_text.empty(); }
    [[nodiscard]] std::string_view word(std::size_t column) const { return m_words[column]; }

private:
    static bool isFinite(double value) { return std::isfinite(value); }

    static bool opensComment(std::string_view row) {
        const bool isSheetError =
            row.size() > 2 && row[1] >= 'A' && row[1] <= 'Z' && row.find_first_of("/!?") < 8; // #N/A
        return (row.starts_with('#') && !isSheetError) || row.starts_with("//") || row.starts_with("```");
    }

    std::string_view takeLine() {
        const std::size_t end =
            std::ranges::find_if(m_text, [](char c) { return c == '\n' || c == '\r'; }) - m_text.begin();
        const std::string_view row = trimmed(m_text.substr(0, end));
        m_text.remove_prefix(std::min(end + (m_text.substr(end).starts_with("\r\n") ? 2 : 1), m_text.size()));
        ++line;
        return row;
    }

    /// A comma is a decimal mark where something else parts the numbers, unless a point comes after it.
    void chooseMarks(std::string_view row) {
        const bool hasOther =
            row.find_first_of(";\t ") != std::string_view::npos && row.find(", ") == std::string_view::npos;
        const std::size_t comma = row.rfind(',');
        m_decimal =
            hasOther && comma != std::string_view::npos && row.find('.', comma) == std::string_view::npos ? ',' : '.';
        m_hasSemicolons = row.find(';') != std::string_view::npos;
    }

    [[nodiscard]] double numberIn(std::string_view word) const {
        double value = 0;
        const auto read =
            fast_float::from_chars_advanced(word.begin() + (word.starts_with('+') ? 1 : 0), word.end(), value,
                                            fast_float::parse_options(fast_float::chars_format::general, m_decimal));
        if (read.ec == std::errc() && read.ptr == word.end())
            return value;
        // A spreadsheet marks thousands, with exactly three digits after each mark.
        const std::size_t mark = word.find_first_of(m_decimal == '.' ? ", " : ". ");
        const bool isThousands = read.ptr == word.begin() + std::min(mark, word.size()) &&
                                 mark != std::string_view::npos &&
                                 std::min(word.find_first_not_of("0123456789", mark + 1), word.size()) == mark + 4;
        return isThousands ? numberIn(std::string(word.substr(0, mark)).append(word.substr(mark + 1))) : missing;
    }

    void split(std::string_view row) {
        const auto isGap = [&](char c) { return c == ' ' || c == '\t'; };
        const auto isMark = [&](char c) { return c == ';' || (c == ',' && m_decimal != ',' && !m_hasSemicolons); };
        values.clear();
        m_words.clear();
        for (const char* at = row.begin(); (at = std::find_if_not(at, row.end(), isGap)) != row.end();) {
            const bool isQuoted = *at == '"';
            const char* end = isQuoted ? std::find(++at, row.end(), '"') : std::find_if(at, row.end(), [&](char c) {
                return (isGap(c) && !m_hasSemicolons) || isMark(c);
            });
            values.push_back(numberIn(m_words.emplace_back(trimmed({at, end}))));
            at = std::find_if_not(end + (isQuoted && end != row.end() ? 1 : 0), row.end(), isGap);
            at += at != row.end() && isMark(*at) ? 1 : 0;
        }
    }

    std::string_view m_text;
    std::vector<std::string_view> m_words;
    char m_decimal = '.';
    bool m_hasSemicolons = false;
};

struct XyzColumns {
    std::array<std::size_t, 3> place{0, 1, 2};
    std::optional<std::size_t> red;

    explicit XyzColumns(const XyzRows& rows) {
        const std::array named{rows.column({"x", "easting"}), rows.column({"y", "northing"}),
                               rows.column({"z", "elevation", "height"})};
        if (named[0] && named[1] && named[2])
            place = {*named[0], *named[1], *named[2]};
        red = rows.column({"r", "red"});
        const auto isLevel = [](double value) { return value == std::floor(value) && Range{0, 255}.contains(value); };
        if (const std::size_t first = rows.width == 7 ? 4 : 3; // Seven have an intensity first.
            !rows.column({"x"}) && rows.width >= 6 &&
            std::ranges::all_of(std::span(rows.values).subspan(first, 3), isLevel) &&
            std::ranges::max(std::span(rows.values).subspan(first, 3)) > 1)
            red = first;
        red = red && *red + 3 <= rows.width ? red : std::nullopt;
    }
};

} // namespace

void readXyz(std::string_view bytes, CaptureBuilder& capture) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        return readXyz(decodeText(bytes, capture.file()).text, capture);
    XyzRows rows(bytes);
    if (!rows.next())
        throw InputError(
            {capture.file(), 1},
            "no line starts with three numbers; a capture is PLY, LAS, .splat, a mesh, or rows of x, y and z");
    const XyzColumns columns(rows);
    const std::size_t needed = std::ranges::max(columns.place) + 1;
    do {
        const Numbers& values = rows.values;
        if (values.size() < needed || (rows.isLast() && !isSpace(bytes.back()) && values.size() < rows.width))
            throw InputError({capture.file(), rows.line},
                             "this row has " + counted(values.size(), "value") + ", and the first has " +
                                 std::to_string(rows.width) +
                                 (rows.isLast() ? "; the file seems to be truncated" : "; mend it or remove it"));
        for (const std::size_t column : columns.place)
            if (std::isnan(values[column]) && !rows.word(column).empty() &&
                lowered(rows.word(column)).find("nan") == std::string::npos)
                throw InputError({capture.file(), rows.line}, inQuotes(fromUtf8OrWindows(rows.word(column))) +
                                                                  " is not a number; mend the row or remove it");
        const auto level = [&](std::size_t part) {
            return *columns.red + part < values.size() ? values[*columns.red + part] : 0;
        };
        capture.add({values[columns.place[0]], values[columns.place[1]], values[columns.place[2]]},
                    columns.red ? packedColour({level(0), level(1), level(2)}) : CaptureBuilder::noColour);
    } while (rows.next());
}

bool coversAnArea(std::string_view start) {
    XyzRows rows(start);
    std::vector<glm::dvec3> points;
    std::size_t rises = 0;
    while (rows.next() && rows.values.size() >= 3) {
        rises += !points.empty() && rows.values[0] > points.back().x ? 1 : 0;
        if (const glm::dvec3 point(rows.values[0], rows.values[1], rows.values[2]);
            std::isfinite(point.x + point.y + point.z))
            points.push_back(point);
    }
    if (points.size() < 1000 || (!rows.names.empty() && rows.column({"x", "easting"}) != 0U) ||
        (std::ranges::is_sorted(points, {}, [](const glm::dvec3& point) { return point.x; }) &&
         2 * rises > points.size()))
        return false;
    glm::dvec3 low = points.front();
    glm::dvec3 high = low;
    for (const glm::dvec3& point : points)
        std::tie(low, high) = std::pair(glm::min(low, point), glm::max(high, point));
    const int across = high.y - low.y > high.z - low.z ? 1 : 2;
    const auto squaresWithPoints = [&](double count) {
        std::unordered_set<std::uint64_t> squares;
        for (const glm::dvec3& point : points)
            squares.insert(keyOf(glm::dvec2((point.x - low.x) / (high.x - low.x + 1e-9),
                                            (point[across] - low[across]) / (high[across] - low[across] + 1e-9)) *
                                 count));
        return squares.size();
    };
    return squaresWithPoints(24) > 9 * squaresWithPoints(6); // A line has four times as many, and an area sixteen.
}

} // namespace shakedown
