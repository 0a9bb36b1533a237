#pragma once

#include <string>
#include <string_view>

namespace shakedown {

/// The same picture, with the standard text chunk `Software: Shakedown` after its header.
std::string withPngMark(std::string png);
/// `start` is at least the first hundred bytes of a file.
bool hasPngMark(std::string_view start);

} // namespace shakedown
