#pragma once

#include <string>
#include <string_view>

namespace shakedown {

/// Returns `png` with the standard text chunk `Software: Shakedown` after its header.
std::string withPngMark(std::string png);
/// Whether a PNG file has the chunk that `withPngMark` adds. `start` is at least the file's first 100 bytes.
bool hasPngMark(std::string_view start);

} // namespace shakedown
