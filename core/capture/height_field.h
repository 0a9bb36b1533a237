#pragma once

#include "core/base/value.h"
#include "core/geometry/space.h"

#include <glm/glm.hpp>

namespace shakedown {

/// Heights on a rectangle of a grid, in a file's own coordinates. docs/guides/ground.md gives the format.
struct HeightField {
    UpAxis up = UpAxis::Y;
    glm::dvec2 origin{}; ///< The two horizontal coordinates of the first sample.
    double cell = 1;
    glm::ivec2 size{};          ///< Columns along x, and rows along the other horizontal axis.
    std::vector<float> heights; ///< Row by row.
};

/// Returns the name and bytes of three files: raw floats, a 16-bit PNG and the header. `header` ends in `.json`.
std::vector<std::pair<std::string, std::string>> filesOf(const HeightField& field, const std::string& header);

enum class HeightData { Either, Png };
/// Reads a height field's header, and then the raw floats if the header names any, or else the PNG.
HeightField readHeightField(const std::string& header, HeightData data = HeightData::Either);
/// The data files that `header` names; empty if the header cannot be read.
Texts heightFieldCompanions(const std::string& header);
/// Whether `file` is one of the three files of a height field, and is unchanged since `filesOf` made it.
bool belongsToBakedHeightField(const std::string& file);

} // namespace shakedown
