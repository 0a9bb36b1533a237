#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"

#include <nlohmann/json.hpp>

namespace shakedown {

using Json = nlohmann::ordered_json;

/// A whole number is written without a point, and a non-finite one as null.
Json jsonOf(double number);
Json jsonOf(const Value& value);
Json jsonOf(const std::vector<Diagnostic>& notices);
/// Prints `json` as one line on standard output.
void printJson(const Json& json);

} // namespace shakedown
