#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/road/road_columns.h"
#include "core/road/road_formats.h"
#include "core/telemetry/chunked.h"

#include <cmath>

namespace shakedown {
namespace {

using Layout = RoadColumns::Layout;

struct RoadRow {
    int line = 0;
    std::array<double, 6> values{};

    [[nodiscard]] glm::dvec3 point(std::size_t first = 0) const {
        return {values.at(first), values.at(first + 1), values.at(first + 2)};
    }
};

std::vector<RoadRow> completeRows(const RoadTable& table, const RoadColumns& columns, const std::string& file,
                                  std::vector<Diagnostic>& notices) {
    std::vector<RoadRow> rows;
    std::vector<int> skipped;
    for (const RoadTable::Row& cells : table.rows()) {
        if (!table.headings().empty() && cells.cells.size() > table.headings().size())
            throw InputError({file, cells.line}, "this row has " + counted(cells.cells.size(), "cell") + " under " +
                                                     counted(table.headings().size(), "name") +
                                                     "; with decimal commas, separate the columns by semicolons");
        RoadRow row{cells.line};
        for (std::size_t i = 0; i < columns.sources.size(); ++i)
            row.values.at(i) = table.number(cells, columns.sources[i].column) * columns.sources[i].metres;
        if (std::ranges::all_of(row.values, [](double value) { return std::isfinite(value); }))
            rows.push_back(row);
        else
            skipped.push_back(cells.line);
    }
    if (!skipped.empty())
        notices.push_back(
            {{file, skipped.front()}, "skipped " + counted(skipped.size(), "row") + " with a blank value"});
    return rows;
}

void readSection(std::vector<RoadRow> rows, const std::string& file, RoadPoints& road) {
    if (!rows.empty() && rows.back().values[0] < rows.front().values[0]) {
        std::ranges::reverse(rows);
        road.notices.push_back({{file}, "the distances decrease, so the rows are read from the last to the first"});
    }
    for (const RoadRow& row : rows) {
        if (!road.points.empty() && row.values[0] < road.points.back().x)
            throw InputError({file, row.line}, "the distance goes back from " + roundedText(road.points.back().x, 7) +
                                                   " to " + roundedText(row.values[0], 7) +
                                                   " m; sort the rows by distance");
        road.points.emplace_back(row.values[0], row.values[1], 0);
    }
}

/// Up is whichever of Y and Z varies less. If that axis is constant, the file may be a side view, and the other is up.
UpAxis guessUp(const std::vector<RoadRow>& rows, const std::string& file, std::vector<Diagnostic>& notices) {
    std::array<Extent<double>, 3> extents;
    for (const RoadRow& row : rows)
        for (std::size_t axis = 0; axis < 3; ++axis)
            extents.at(axis).add(row.values.at(axis));
    const auto spread = [&](std::size_t axis) { return extents.at(axis).high - extents.at(axis).low; };
    const bool forwardOnly = std::ranges::is_sorted(rows, {}, [](const RoadRow& row) { return row.values[0]; });
    const bool sideView =
        std::min(spread(1), spread(2)) == 0 && forwardOnly && std::max(spread(1), spread(2)) < spread(0) / 2;
    const bool yUp = (spread(1) < spread(2)) != sideView;
    notices.push_back({{file},
                       std::string(yUp ? "Y" : "Z") + " is taken as up; if it is not, give `up: " + (yUp ? "z" : "y") +
                           "` in the scene, or --up"});
    return yUp ? UpAxis::Y : UpAxis::Z;
}

} // namespace

RoadClaim roadClaimOf(std::string_view text) {
    RoadClaim claim = RoadClaim::None;
    const auto judge = [&] {
        constexpr std::size_t sampleBytes = 64'000;
        std::vector<Diagnostic> ignored;
        const RoadTable table(text.substr(0, sampleBytes), "", ignored);
        const RoadColumns columns = findRoadColumns(table, "", ignored);
        const std::vector<Heading>& headings = table.headings();
        const auto isMotion = [](const Heading& heading) {
            return heading.name.find("speed") != std::string::npos || heading.name.find("vel") != std::string::npos;
        };
        if (std::ranges::any_of(headings, isMotion) || headings.size() > columns.sources.size() + 3)
            return;
        const bool named = !headings.empty() && !table.headerIsComment();
        const bool byDistance =
            named && columns.layout == Layout::Section && headings[columns.sources.front().column].name != "x";
        claim = byDistance || (named && columns.layout == Layout::Edges) ? RoadClaim::Certain : RoadClaim::Possible;
    };
    return attempt(judge) ? RoadClaim::None : claim;
}

RoadPoints readCsvRoad(std::string_view text, const std::string& file, UpAxis up) {
    RoadPoints road;
    const RoadTable table(text, file, road.notices);
    const RoadColumns columns = findRoadColumns(table, file, road.notices);
    const std::vector<RoadRow> rows = completeRows(table, columns, file, road.notices);
    if (columns.layout == Layout::Section) {
        readSection(rows, file, road);
        return road;
    }
    if (columns.layout == Layout::Globe) {
        for (const RoadRow& row : rows) {
            requireOnGlobe(row.values[2], row.values[0], {file, row.line});
            road.points.push_back(row.point());
        }
        projectFromGlobe(road.points);
        return road;
    }
    if (columns.lastIsHeight)
        up = UpAxis::Z;
    else if (up == UpAxis::Guess)
        up = guessUp(rows, file, road.notices);
    for (const RoadRow& row : rows) {
        const glm::dvec3 other = row.point(columns.layout == Layout::Edges ? 3 : 0);
        const glm::dvec3 middle = (row.point() + other) / 2.0;
        road.width += glm::distance(row.point(), other) / static_cast<double>(rows.size());
        road.points.push_back(up == UpAxis::Y ? middle : glm::dvec3(middle.x, middle.z, -middle.y));
    }
    return road;
}

} // namespace shakedown
