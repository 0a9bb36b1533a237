#include "core/platform/heap.h"

#include "core/base/limits.h"

#include <malloc.h>

namespace shakedown::platform {

void keepFreedMemory() {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 32 * limits::mebibyte);
    mallopt(M_MMAP_THRESHOLD, 4 * limits::mebibyte);
#endif
}

void giveBackFreedMemory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace shakedown::platform
