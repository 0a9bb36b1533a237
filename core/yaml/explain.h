#pragma once

#include "core/base/diagnostic.h"

namespace YAML {
class Exception;
}

namespace shakedown {

/// yaml-cpp's messages name its own state; this names the cause. `bracketLine` is that of a bracket left open, or 0.
Diagnostic explained(const YAML::Exception& error, const std::string& text, const std::string& file, int bracketLine);

} // namespace shakedown
