#pragma once

#include "runner/setup/setup.h"

namespace shakedown {

/// Edits that make the paths in the scene `root`, except those of tuning files, relative to the file `owner`.
std::vector<Edit> pathEditsFor(const Setup& setup, const YamlNode& root, const std::string& owner);

} // namespace shakedown
