#include "core/platform/heap.h"

#include "core/base/limits.h"

#include <malloc.h>
#include <mutex>

namespace shakedown::platform {

namespace {

/// Sets how much free memory may stay at the end of each thread's heap, which `malloc_trim` does not release. glibc has
/// up to eight heaps per core, and by default lets each keep up to 64 MiB.
void setSlack([[maybe_unused]] int moreKeepers) {
#ifdef __GLIBC__
    static std::mutex mutex;
    static int keepers = 0;
    const std::scoped_lock lock(mutex);
    keepers += moreKeepers;
    mallopt(M_TRIM_THRESHOLD, keepers > 0 ? 32 * limits::mebibyte : 2 * limits::mebibyte);
    mallopt(M_MMAP_THRESHOLD, 4 * limits::mebibyte);
#endif
}

} // namespace

KeptHeap::KeptHeap() {
    setSlack(1);
}

KeptHeap::~KeptHeap() {
    setSlack(-1);
}

void giveBackFreedMemory() {
    setSlack(0);
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace shakedown::platform
