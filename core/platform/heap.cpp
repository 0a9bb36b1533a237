#include "core/platform/heap.h"

#include <malloc.h>

namespace shakedown::platform {

void giveBackFreedMemory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace shakedown::platform
