#pragma once

#include "core/base/value.h"

#include <string_view>

// How single values are spelt in YAML.
namespace shakedown {

/// What unquoted `text` means: YAML 1.2's core schema, with 1.1's `1_000`, `yes`, `no`, `on` and `off`.
Value plainScalarValue(std::string_view text);

/// Formats `value` in the style of `old`, the token that it replaces: a float stays a float, `yes` becomes `no`, and
/// quotes keep their kind. `old` is empty for a new key. Inside brackets, more texts need quotes.
std::string scalarToken(const Value& value, std::string_view old, bool inBrackets);

} // namespace shakedown
