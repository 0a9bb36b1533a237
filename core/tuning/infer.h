#pragma once

#include "core/tuning/tunable.h"

namespace shakedown {

struct YamlNode;

/// A description guessed from how a value is written and from its comment. A number written without a point still
/// takes fractions, as `gravity: -11` should; only `!!int` declares an integer. The range bounds the slider alone.
Tunable inferTunable(const std::string& key, const YamlNode& node, const std::string& comment);

/// The same, for a value that no file has.
Tunable inferTunable(const std::string& key, const Value& value);

/// A slider's range that leaves room on both sides of `value`.
Range sliderAround(double value);

} // namespace shakedown
