#pragma once

#include "core/base/value.h"

#include <string_view>

// How single values are spelt in YAML.
namespace shakedown {

/// What unquoted `text` means: YAML 1.2's core schema, with 1.1's `1_000`, `yes`, `no`, `on` and `off`.
Value plainScalarValue(std::string_view text);

/// `value` as a token in the manner of `old`, the token that it replaces: a float stays a float, `yes` becomes
/// `no`, quotes stay the same quotes. `old` is empty for a new key. Inside brackets, more needs quoting.
std::string scalarToken(const Value& value, std::string_view old, bool inBrackets);

} // namespace shakedown
