#pragma once

#include "runner/evaluate/outcome.h"

namespace shakedown {

/// A check fails where its value is 0 or missing, and if its formula is broken.
CheckResult judge(const Definition& check, RunScope& scope);

/// Records a failed check in `run`: its findings, a table of its spans, and its bands on the profile.
void reportFailure(const Definition& check, const CheckResult& result, Run& run);

} // namespace shakedown
