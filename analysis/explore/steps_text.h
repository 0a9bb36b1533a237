#pragma once

#include "core/base/value.h"
#include "core/run/inputs.h"

namespace shakedown::explore {

/// The name of the key that gives the input that value, as it is printed on a keyboard: `Right`, `W`, `Space`.
std::string keyText(const InputInfo& input, double value);

/// What a person must do to make the first `seconds` of the drive, as in `hold Right for 0.6 s`.
std::string stepsText(const Drive& drive, double seconds, const std::vector<InputInfo>& inputs);

} // namespace shakedown::explore
