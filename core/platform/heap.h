#pragma once

namespace shakedown::platform {

/// While a `KeptHeap` exists, malloc keeps freed memory for reuse. Returning it to the system causes page faults, which
/// make threads wait for each other.
class KeptHeap {
public:
    KeptHeap();
    ~KeptHeap();
    KeptHeap(const KeptHeap&) = delete;
    KeptHeap& operator=(const KeptHeap&) = delete;
};

/// Returns free memory to the system. Otherwise each thread's heap stays at its peak size.
void giveBackFreedMemory();

} // namespace shakedown::platform
