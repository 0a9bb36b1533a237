#pragma once

#include "core/base/diagnostic.h"
#include "core/geometry/space.h"

#include <glm/glm.hpp>

#include <string_view>
#include <vector>

namespace shakedown {

/// A road's centre line as its file gives it.
struct RoadPoints {
    /// In metres, Y up. X and Z are relative to the first point; Y is the file's own height.
    std::vector<glm::dvec3> points;
    std::vector<double> distances; ///< Horizontal distance along the road, in metres; always increasing.
    double width = 0;              ///< m; 0 if the file does not say.
    bool closed = false;           ///< The road ends where it starts.
    std::vector<Diagnostic> notices;

    [[nodiscard]] double length() const { return distances.back(); }
};

/// A scene's options for reading its road file.
struct RoadOptions {
    UpAxis up = UpAxis::Guess;
    std::string encoding;
    std::string route; ///< The name or number of one of a GPX file's tracks and routes, or `all`. Empty for the first.
};

/// Reads GPX, or CSV of distance and height, of x y z, of latitude, longitude and height, or of two edges.
RoadPoints readRoad(std::string_view bytes, const std::string& file, const RoadOptions& options);

} // namespace shakedown
