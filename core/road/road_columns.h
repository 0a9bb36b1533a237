#pragma once

#include "core/road/road_table.h"

namespace shakedown {

/// Which columns of a CSV file make a road.
struct RoadColumns {
    enum class Layout {
        Section, ///< Distance and height.
        Points,  ///< X, Y and Z.
        Globe,   ///< Longitude, height and latitude.
        Edges,   ///< X, Y and Z on the left, then on the right.
    };
    struct Source {
        std::size_t column = 0;
        double metres = 1; ///< Metres per unit of the column.
    };

    Layout layout = Layout::Section;
    std::vector<Source> sources;
    bool lastIsHeight = false; ///< The third of each X, Y, Z is named as a height.
};

/// Finds the road's columns by their names or, if there is no header, by how many there are.
RoadColumns findRoadColumns(const RoadTable& table, const std::string& file, std::vector<Diagnostic>& notices);

} // namespace shakedown
