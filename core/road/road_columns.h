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
        double metres = 1; ///< In one of its units.
    };

    Layout layout = Layout::Section;
    std::vector<Source> sources;
    bool lastIsHeight = false; ///< The third of each X, Y, Z is named as a height.
};

/// By the columns' names or, if there is no header, by their number.
RoadColumns findRoadColumns(const RoadTable& table, const std::string& file, std::vector<Diagnostic>& notices);

} // namespace shakedown
