#include "core/road/road_columns.h"

#include "core/base/text.h"

#include <algorithm>
#include <map>

namespace shakedown {
namespace {

using Layout = RoadColumns::Layout;

class ColumnFinder {
public:
    ColumnFinder(const RoadTable& table, std::string file) : m_table(table), m_file(std::move(file)) {}

    /// The column that best matches `names`. A whole name beats a word of a longer name; then earlier `names` win.
    [[nodiscard]] std::optional<std::size_t> named(const Texts& names, const std::string& side = "") const {
        for (const bool whole : {true, false})
            for (const std::string& name : names)
                for (std::size_t column = 0; column < m_table.headings().size(); ++column)
                    if (fits(wordsOfName(m_table.headings()[column].name), name, side, whole))
                        return column;
        return std::nullopt;
    }

    [[nodiscard]] std::optional<RoadColumns> layout(Layout layout,
                                                    const std::vector<std::optional<std::size_t>>& columns) const {
        if (std::ranges::count(columns, std::optional<std::size_t>()) > 0)
            return std::nullopt;
        RoadColumns result{layout};
        for (const auto& column : columns) {
            const bool degrees = layout == Layout::Globe && result.sources.size() != 1;
            result.sources.push_back({*column, degrees ? 1 : metresOf(*column)});
        }
        return result;
    }

private:
    static bool fits(Texts words, const std::string& name, const std::string& side, bool whole) {
        if (words.size() > 1 && metresInUnitNamed(words.back()))
            words.pop_back();
        if (side.empty())
            return whole ? joined(words, "") == name : name != "s" && std::ranges::count(words, name) > 0;
        const std::string initial = side.substr(0, 1);
        const std::string together = joined(words, "");
        if (together == initial + name || together == name + initial)
            return true;
        return together.find(side) != std::string::npos &&
               (std::ranges::count(words, name) > 0 || together.ends_with(name) || together == name + side);
    }

    [[nodiscard]] double metresOf(std::size_t column) const {
        const Heading& heading = m_table.headings()[column];
        if (heading.unit.empty())
            return metresInUnitNamed(wordsOfName(heading.name).back()).value_or(1);
        if (const auto metres = metresInUnitNamed(heading.unit))
            return *metres;
        throw InputError({m_file, m_table.headerLine()}, "the unit " + inQuotes(heading.unit) + " of " +
                                                             inQuotes(heading.name) +
                                                             " is not a length; use m, km, cm, mm, ft, yd or mi");
    }

    const RoadTable& m_table;
    std::string m_file;
};

std::optional<RoadColumns> byNames(const ColumnFinder& find) {
    const auto height = find.named({"height", "elevation", "altitude", "ele", "elev", "alt", "höhe", "hoehe"});
    const auto x = find.named({"x", "posx", "positionx", "easting"});
    const auto y = find.named({"y", "posy", "positiony", "northing"});
    const auto z = find.named({"z", "posz", "positionz"});
    if (auto edges = find.layout(Layout::Edges,
                                 {find.named({"x"}, "left"), find.named({"y"}, "left"), find.named({"z"}, "left"),
                                  find.named({"x"}, "right"), find.named({"y"}, "right"), find.named({"z"}, "right")}))
        return edges;
    if (auto points = find.layout(Layout::Points, {x, y, z}))
        return points;
    if (auto points = find.layout(Layout::Points, {x, y ? y : z, height})) {
        points->lastIsHeight = true;
        return points;
    }
    if (auto globe = find.layout(
            Layout::Globe, {find.named({"longitude", "lon", "lng", "long"}), height, find.named({"latitude", "lat"})}))
        return globe;
    const auto distance =
        find.named({"distance", "dist", "s", "d", "station", "chainage", "km", "distanz", "strecke", "x"});
    return find.layout(Layout::Section, {distance, height ? height : find.named({"h", "z", "y"})});
}

} // namespace

RoadColumns findRoadColumns(const RoadTable& table, const std::string& file, std::vector<Diagnostic>& notices) {
    const SourceLocation header{file, std::max(table.headerLine(), 1)};
    if (auto columns = byNames(ColumnFinder(table, file))) {
        Texts names;
        for (const RoadColumns::Source& source : columns->sources)
            names.push_back(inQuotes(table.headings()[source.column].name));
        notices.push_back({header, "the road is read from the columns " + joined(names, ", ")});
        return *columns;
    }
    const std::size_t count = table.rows().front().cells.size();
    const std::map<std::size_t, std::pair<Layout, std::string>> byCount{
        {2, {Layout::Section, "distance and height"}},
        {3, {Layout::Points, "x, y and z"}},
        {6, {Layout::Edges, "x, y and z of the left edge and of the right"}}};
    if ((!table.headings().empty() && !table.headerIsComment()) || !byCount.contains(count))
        throw InputError(header, "these columns do not make a road; name them `distance,height`, `x,y,z`, "
                                 "`lat,lon,height`, or `left_x,left_y,left_z,right_x,right_y,right_z`");
    RoadColumns columns{byCount.at(count).first};
    for (std::size_t column = 0; column < count; ++column)
        columns.sources.push_back({column, 1});
    notices.push_back(
        {header, "there is no header, so the columns are taken as " + byCount.at(count).second + ", in metres"});
    return columns;
}

} // namespace shakedown
