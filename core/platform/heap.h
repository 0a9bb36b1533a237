#pragma once

namespace shakedown::platform {

/// While one lives, freed memory is kept for reuse. Handing it back costs page faults, at which threads take turns.
class KeptHeap {
public:
    KeptHeap();
    ~KeptHeap();
    KeptHeap(const KeptHeap&) = delete;
    KeptHeap& operator=(const KeptHeap&) = delete;
};

/// Hands back what is free. Each thread's heap would otherwise stay as large as it has ever been.
void giveBackFreedMemory();

} // namespace shakedown::platform
