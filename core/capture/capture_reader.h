#pragma once

#include "core/capture/capture_builder.h"

namespace shakedown {

/// By its name, by its first bytes, or for a text by whether its rows cover an area.
bool isCaptureFile(const std::string& file);

/// PLY, Gaussian splats, LAS, LAZ, XYZ text, or a mesh, whose faces are given points.
std::shared_ptr<const Capture> readCapture(const std::string& file, const CapturePlacing& placing);

// Each format.
std::size_t lasPointCount(std::string_view wholeHeader);
void readLas(std::string_view bytes, CaptureBuilder& capture);
void readPlyPoints(std::string_view bytes, CaptureBuilder& capture);
void readSplats(std::string_view bytes, CaptureBuilder& capture);
void readXyz(std::string_view text, CaptureBuilder& capture);
/// Whether the first rows of a text are points that cover an area, and so no log and no road.
bool coversAnArea(std::string_view start);

} // namespace shakedown
