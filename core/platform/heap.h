#pragma once

namespace shakedown::platform {

/// Keeps freed memory for reuse. Handing it back to the system costs page faults, at which threads take turns.
void keepFreedMemory();
/// Hands back all that is free. Each thread's heap would otherwise stay as large as it has ever been.
void giveBackFreedMemory();

} // namespace shakedown::platform
