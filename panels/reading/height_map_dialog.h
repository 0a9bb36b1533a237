#pragma once

#include "core/mesh/height_map.h"

class QWidget;

namespace shakedown {

/// Shows a PNG height map, and asks for its size. Returns nothing if cancelled. Throws if the PNG is not a height map.
std::optional<HeightMapSettings> askAboutHeightMap(QWidget* parent, const std::string& file);

} // namespace shakedown
