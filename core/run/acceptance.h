// The names by which a scene accepts findings.
#pragma once

#include "core/output/outputs.h"

namespace shakedown {

/// `12.5 0 -30` for a spot, `812 m` for a stretch or `3.25 s` for a time, unless the finding has its own `where`.
std::string whereOf(const Finding& finding);
/// `leak at 12.5 0 -30`, or only the kind of a finding that has no place.
std::string findingName(const Finding& finding);

/// Marks the findings that `name` accepts: all of a kind, or the one nearest to a place, within 3 units or 0.25 s.
/// False if it accepts none.
bool acceptFindings(const std::string& name, std::vector<Finding>& findings);

} // namespace shakedown
