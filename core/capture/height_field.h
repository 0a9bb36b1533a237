#pragma once

#include "core/base/value.h"
#include "core/geometry/space.h"

#include <glm/glm.hpp>

namespace shakedown {

/// Heights on a rectangle of a grid, in a file's own coordinates. docs/guides/ground.md gives the format.
struct HeightField {
    UpAxis up = UpAxis::Y;
    glm::dvec2 origin{}; ///< Of the first sample: its two level coordinates.
    double cell = 1;
    glm::ivec2 size{};          ///< Columns along x, and rows along the other.
    std::vector<float> heights; ///< Row by row.
};

/// The name and the bytes of its header, of its raw floats and of its 16-bit PNG. `header` ends in `.json`.
std::vector<std::pair<std::string, std::string>> filesOf(const HeightField& field, const std::string& header);

enum class HeightData { Either, Png };
/// From its header, and the raw floats if that names any, or else the PNG.
HeightField readHeightField(const std::string& header, HeightData data = HeightData::Either);
/// Those that a header names; none if it cannot be read.
Texts heightFieldCompanions(const std::string& header);
/// Whether `file` is one of three that are just as `filesOf` made them.
bool belongsToBakedHeightField(const std::string& file);

} // namespace shakedown
