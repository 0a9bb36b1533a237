#pragma once

#include "core/tuning/tunable.h"

namespace shakedown {

struct YamlNode;

/// Guesses a tunable's description from how its value is written, and from its comment. A number with no point, as in
/// `gravity: -11`, still accepts fractions; only `!!int` declares an integer. A guessed range limits only the slider.
Tunable inferTunable(const std::string& key, const YamlNode& node, const std::string& comment);

/// Guesses a tunable's description from a value that is not written in any file.
Tunable inferTunable(const std::string& key, const Value& value);

/// A slider's range that leaves room on both sides of `value`.
Range sliderAround(double value);

} // namespace shakedown
