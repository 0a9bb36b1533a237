// What `core/platform` and the C++ runtime give a native build, for a page that has no files, threads or exceptions.
#include "core/platform/spill.h"
#include "core/platform/system.h"

#include <cstdlib>

namespace shakedown {

Spill::~Spill() = default;

std::shared_ptr<void> Spill::take(std::size_t bytes) {
    return {std::malloc(bytes), std::free};
}

std::chrono::nanoseconds platform::threadTime() {
    return {};
}

} // namespace shakedown

// Values are checked before they are exported, so a throw is our own mistake. The page reports the trap.
extern "C" void* __cxa_allocate_exception(std::size_t /*bytes*/) {
    __builtin_trap();
}

extern "C" void __cxa_throw(void* /*exception*/, void* /*type*/, void* /*destroy*/) {
    __builtin_trap();
}

extern "C" void __cxa_rethrow() {
    __builtin_trap();
}
