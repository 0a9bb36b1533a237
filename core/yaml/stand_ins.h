// yaml-cpp 0.7 refuses or garbles some valid YAML. It is given stand-ins for those bytes, at the same offsets.
#pragma once

#include <string>

namespace shakedown {

/// Replaces a `?` inside a word, tabs on a line with no content, and the escapes `\_`, `\N` and `\uD83D`.
std::string withStandIns(std::string text);
/// Restores the true content of a scalar that was parsed from the result of `withStandIns`.
std::string withoutStandIns(const std::string& content, bool isDoubleQuoted);

} // namespace shakedown
