#pragma once

#include "core/base/diagnostic.h"

namespace YAML {
class Exception;
}

namespace shakedown {

/// Turns a yaml-cpp error, which describes the parser's state, into a message that names the cause. `bracketLine` is
/// the line of an unclosed bracket, or 0.
Diagnostic explained(const YAML::Exception& error, const std::string& text, const std::string& file, int bracketLine);

} // namespace shakedown
