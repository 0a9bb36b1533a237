#pragma once

#include "core/scene/scene.h"

namespace shakedown {

// The user's answers to whether a scene may run its code. Each holds for that scene's file and that module or command.

/// Any thread may ask.
bool isTrusted(const Scene& scene);
void trust(const Scene& scene);

} // namespace shakedown
