#pragma once

#include "runner/setup/overrides.h"

namespace shakedown {

// Remembers which scenes may run their code. A permission covers one scene file with one module or command.

/// May be called from any thread.
bool isTrusted(const SceneCode& code);
void trust(const SceneCode& code);

} // namespace shakedown
