#pragma once

#include "runner/setup/setup.h"

namespace shakedown {

/// How `after` differs from `before`, to end a sentence: `: cart.drag 0.1 → 0.2, seed 0 → 3.` Just the full stop if no
/// value differs.
std::string differenceText(const Setup& before, const Setup& after);

} // namespace shakedown
