#include "tests/support/fuzz_targets.h"

#include <cstdint>
#include <cstdlib>

/// `SHAKEDOWN_FUZZ` names the target.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const char* const name = std::getenv("SHAKEDOWN_FUZZ");
    static const auto& target = shakedown::testing::fuzzTargets().at(name ? name : "");
    target({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
