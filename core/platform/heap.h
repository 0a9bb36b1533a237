#pragma once

namespace shakedown::platform {

/// Hands back all that is free. Each thread's heap would otherwise stay as large as it has ever been.
void giveBackFreedMemory();

} // namespace shakedown::platform
