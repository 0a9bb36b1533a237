#pragma once

#include <functional>
#include <map>
#include <string>

namespace shakedown::testing {

/// By name, each parser of ours as a function of any bytes. Refusing them is fine; anything else thrown is a bug.
const std::map<std::string, std::function<void(std::string_view)>>& fuzzTargets();

} // namespace shakedown::testing
