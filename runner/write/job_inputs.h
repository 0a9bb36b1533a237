#pragma once

#include "runner/setup/setup.h"

namespace shakedown {

/// Every file that a job on `setup` may read, including the inputs of the scenes that it compares with. The scene's own
/// `export` and `sealed_file` are outputs, so they are left out if only its game imports them.
Texts jobInputsOf(const Setup& setup);

} // namespace shakedown
