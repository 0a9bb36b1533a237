#pragma once

#include "core/capture/capture_builder.h"

namespace shakedown {

/// Decides by the file's name or first bytes or, for a text file, by whether its rows cover an area.
bool isCaptureFile(const std::string& file);

/// Reads PLY, Gaussian splats, LAS, LAZ, XYZ text, or a mesh. A mesh's faces are sampled with extra points.
std::shared_ptr<const Capture> readCapture(const std::string& file, const CapturePlacing& placing);

// The readers of each format.
std::size_t lasPointCount(std::string_view wholeHeader);
void readLas(std::string_view bytes, CaptureBuilder& capture);
void readPlyPoints(std::string_view bytes, CaptureBuilder& capture);
void readSplats(std::string_view bytes, CaptureBuilder& capture);
void readXyz(std::string_view text, CaptureBuilder& capture);
/// Whether the first rows of a text are points that cover an area, which means that it is not a log or a road.
bool coversAnArea(std::string_view start);

} // namespace shakedown
