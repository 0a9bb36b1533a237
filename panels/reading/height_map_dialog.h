#pragma once

#include "core/mesh/height_map.h"

class QWidget;

namespace shakedown {

/// Shows a PNG height map, and asks how large it is. None if cancelled. Refuses a PNG that is no height map.
std::optional<HeightMapSettings> askAboutHeightMap(QWidget* parent, const std::string& file);

} // namespace shakedown
