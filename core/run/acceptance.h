// The names by which a scene accepts findings.
#pragma once

#include "core/output/outputs.h"

namespace shakedown {

/// A finding's place as text: its own `where` if set, else `12.5 0 -30` (spot), `812 m` (stretch) or `3.25 s` (time).
std::string whereOf(const Finding& finding);
/// A finding's kind and place, such as `leak at 12.5 0 -30`; only the kind if it has no place.
std::string findingName(const Finding& finding);

/// Marks the findings that `name` accepts: all of a kind, or the one nearest to a place, within 3 units or 0.25 s.
/// False if no finding matches.
bool acceptFindings(const std::string& name, std::vector<Finding>& findings);

} // namespace shakedown
