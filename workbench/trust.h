#pragma once

#include "core/scene/scene.h"

namespace shakedown {

// Remembers which scenes may run their code. A permission covers one scene file with one module or command.

/// May be called from any thread.
bool isTrusted(const Scene& scene);
void trust(const Scene& scene);

} // namespace shakedown
