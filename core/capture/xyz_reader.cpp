#include "core/base/text.h"
#include "core/capture/capture_reader.h"
#include "core/capture/xyz_rows.h"
#include "core/geometry/plan.h"

#include <unordered_set>

namespace shakedown {

namespace {

const Texts& namesOfAxis(std::size_t axis) {
    static const std::array<Texts, 3> names{
        {{"x", "easting", "east", "e", "rechtswert", "lon", "long", "lng", "longitude"},
         {"y", "northing", "north", "n", "hochwert", "lat", "latitude"},
         {"z", "elevation", "elev", "ele", "height", "altitude", "alt", "h", "höhe"}}};
    return names.at(axis);
}

/// Whether the first column only numbers the rows: whole numbers that never repeat, and that mostly rise by one or
/// stand beside fractional coordinates. The x of a grid is not mistaken for this, as it repeats.
bool startsWithPointNumbers(XyzRows rows) {
    constexpr std::size_t enough = 50'000;
    std::unordered_set<double> numbers;
    std::size_t ones = 0;
    std::size_t fractions = 0;
    double last = missing;
    for (bool more = true; more && numbers.size() < enough; more = rows.next()) {
        if (rows.values.size() < 2 || rows.values[0] != std::floor(rows.values[0]) ||
            !numbers.insert(rows.values[0]).second)
            return false;
        ones += rows.values[0] == last + 1 ? 1 : 0;
        last = rows.values[0];
        fractions += rows.values[1] != std::floor(rows.values[1]) ? 1 : 0;
    }
    return numbers.size() >= 3 &&
           (2 * ones > numbers.size() || (numbers.size() >= 20 && 2 * fractions > numbers.size()));
}

/// Which columns hold the coordinates and the colour. `rows` must be at its first row.
struct XyzColumns {
    std::array<std::size_t, 3> axes{0, 1, 2};
    bool areNamed = false;
    bool followPointNumbers = false;
    std::optional<std::size_t> red;

    explicit XyzColumns(const XyzRows& rows) {
        const std::array named{rows.column(namesOfAxis(0)), rows.column(namesOfAxis(1)), rows.column(namesOfAxis(2))};
        const bool isWord = std::isnan(rows.values.front()) && rows.width > 3 && !rows.word(0).empty() &&
                            lowered(rows.word(0)) != "nan";
        areNamed = named[0] && named[1] && named[2];
        if (rows.width > 3 && (!areNamed || rows.headings.size() + 1 == rows.width)) // R gives its row numbers no name.
            followPointNumbers = isWord || startsWithPointNumbers(rows);
        const std::size_t skipped = followPointNumbers ? 1 : 0;
        for (std::size_t axis = 0; axis < 3; ++axis)
            axes.at(axis) = (areNamed ? *named.at(axis) : axis) + skipped;
        if (const auto column = rows.column({"r", "red"}))
            red = *column + (areNamed ? skipped : 0);
        const auto isLevel = [](double value) { return value == std::floor(value) && Range{0, 255}.contains(value); };
        if (const std::size_t first = rows.width == 7 ? 4 : 3 + skipped; // Of 7 columns, one is an intensity or ID.
            !areNamed && rows.width >= first + 3 &&
            std::ranges::all_of(std::span(rows.values).subspan(first, 3), isLevel) &&
            std::ranges::max(std::span(rows.values).subspan(first, 3)) > 1)
            red = first;
        red = red && *red + 3 <= rows.width ? red : std::nullopt;
    }
};

/// Declares the coordinate system from the header: its units of length, or longitude and latitude.
void declareSystemOfColumns(const XyzRows& rows, CaptureBuilder& capture) {
    const auto headingOfAxis = [&](std::size_t axis) { return rows.headings[*rows.column(namesOfAxis(axis))]; };
    const auto unitOf = [&](std::size_t axis) {
        const std::string unit = headingOfAxis(axis).unit;
        const auto metres = metresInUnitNamed(unit);
        if (!unit.empty() && !metres && !capture.placing().scale && capture.placing().crs.empty())
            throw InputError({capture.file(), rows.headingsLine},
                             inQuotes(unit) + " is not a known unit of length; give `scale` or `crs` in the scene");
        return metres.value_or(0);
    };
    const bool isOnGlobe = headingOfAxis(0).name.starts_with('l') && headingOfAxis(1).name.starts_with('l');
    CoordinateSystem system = isOnGlobe ? CoordinateSystem::from("EPSG:4326").value() : CoordinateSystem();
    system.heightUnit = unitOf(2);
    if (!isOnGlobe && unitOf(0) != unitOf(1))
        throw InputError({capture.file(), rows.headingsLine},
                         "x and y have different units; use the same unit for both");
    if (!isOnGlobe && unitOf(0) > 0) {
        system.kind = CoordinateSystem::Kind::Flat;
        system.levelUnit = unitOf(0);
    }
    capture.declareSystem(system);
}

void describeColumns(const XyzRows& rows, const XyzColumns& columns, CaptureBuilder& capture) {
    if (columns.areNamed && rows.headings.size() != rows.width - (columns.followPointNumbers ? 1 : 0) &&
        columns.axes != std::array<std::size_t, 3>{0, 1, 2})
        throw InputError({capture.file(), rows.headingsLine},
                         "this header has " + counted(rows.headings.size(), "name") + ", and the first row " +
                             counted(rows.width, "value") +
                             ", so x, y and z cannot be identified; give each column one name");
    if (columns.areNamed)
        declareSystemOfColumns(rows, capture);
    else if (columns.followPointNumbers)
        capture.note("its first column numbers the points, so the next three are x, y and z; for another order, name "
                     "them in a first line");
    else if (rows.headings.size() == rows.width && rows.width > 3)
        capture.note(
            "no columns are named x, y and z, so the first three are used; to use other columns, name them x, y and z");
}

/// Whether the rows start with coordinates, perhaps after a point number. A log starts with a time or a frame.
bool startsWithCoordinates(const XyzRows& rows, const XyzColumns& columns) {
    const std::size_t x = columns.axes[0];
    const std::size_t y = columns.axes[1];
    if (rows.headings.empty())
        return !columns.followPointNumbers || (std::abs(rows.values[x]) > 1e4 && std::abs(rows.values[y]) > 1e4);
    const bool namesPoints =
        std::ranges::count(Texts{"", "id", "point", "pointid", "pt", "nr"}, rows.headings[0].name) > 0;
    return columns.areNamed && std::min(x, y) <= (namesPoints ? 1U : 0U);
}

} // namespace

void readXyz(std::string_view text, CaptureBuilder& capture) {
    XyzRows rows(text);
    if (!rows.next())
        throw InputError(
            {capture.file(), 1},
            "no line starts with three numbers; a capture is PLY, LAS, LAZ, .splat, a mesh, or rows of x, y and z");
    const XyzColumns columns(rows);
    describeColumns(rows, columns, capture);
    const std::size_t needed = std::ranges::max(columns.axes) + 1;
    do {
        const Numbers& values = rows.values;
        if (values.size() < needed || (rows.isLast() && !isSpace(text.back()) && values.size() < rows.width))
            throw InputError({capture.file(), rows.line},
                             "this row has " + counted(values.size(), "value") + ", and the first has " +
                                 std::to_string(rows.width) +
                                 (rows.isLast() ? "; the file seems to be truncated" : "; fix it or remove it"));
        for (const std::size_t column : columns.axes)
            if (std::isnan(values[column]) && !rows.word(column).empty() &&
                lowered(rows.word(column)).find("nan") == std::string::npos)
                throw InputError({capture.file(), rows.line},
                                 inQuotes(rows.word(column)) + " is not a number; fix the row or remove it");
        const auto level = [&](std::size_t part) {
            return *columns.red + part < values.size() ? values[*columns.red + part] : 0;
        };
        capture.add({values[columns.axes[0]], values[columns.axes[1]], values[columns.axes[2]]},
                    columns.red ? packedColour({level(0), level(1), level(2)}) : CaptureBuilder::noColour);
    } while (rows.next());
    if (rows.isBlockShort())
        throw InputError({capture.file(), rows.blockLine},
                         "the file is truncated: this line promises " + counted(*rows.promised, "point") + ", and " +
                             std::to_string(rows.rowsInBlock) + " follow; export or copy it again");
}

bool coversAnArea(std::string_view start) {
    XyzRows rows(start);
    std::vector<glm::dvec3> points;
    if (!rows.next() || rows.width < 3)
        return false;
    const XyzColumns columns(rows);
    const auto [x, y, z] = columns.axes;
    if (!startsWithCoordinates(rows, columns))
        return false;
    std::size_t rises = 0;
    for (bool more = true; more && rows.values.size() > std::max({x, y, z}); more = rows.next()) {
        rises += !points.empty() && rows.values[x] > points.back().x ? 1 : 0;
        if (const glm::dvec3 point(rows.values[x], rows.values[y], rows.values[z]);
            std::isfinite(point.x + point.y + point.z))
            points.push_back(point);
    }
    if (points.size() < 1000 || (std::ranges::is_sorted(points, {}, [](const glm::dvec3& point) { return point.x; }) &&
                                 2 * rises > points.size()))
        return false;
    glm::dvec3 low = points.front();
    glm::dvec3 high = low;
    for (const glm::dvec3& point : points) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    const bool isLevel = columns.areNamed && !rows.column({"y"}); // A northing or a latitude.
    const int across = isLevel || high.y - low.y > high.z - low.z ? 1 : 2;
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
