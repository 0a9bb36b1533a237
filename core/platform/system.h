#pragma once

#include <chrono>
#include <cstdint>
#include <string>

// The small things that neither the standard library nor Qt Core offers.
namespace shakedown::platform {

/// Differs in a fork.
int processId();
bool runsAsRoot();
bool errorsGoToTerminal();
std::string programFile();
/// The processor time that the calling thread has used.
std::chrono::nanoseconds threadTime();

/// Makes a file that outgrows its quota an error like a full disk, and no crash.
void surviveQuotas();
/// Has each fork call `before`, and then `after` in both processes.
void aroundEachFork(void (*before)(), void (*after)());
/// Lets every other thread run ahead of the calling one and of Mesa's software rasteriser, which would otherwise take
/// every core during a drag.
void yieldRendering();

/// All zero for a file that is not there.
struct FileStatus {
    std::uint64_t device = 0;
    std::uint64_t number = 0; ///< With the device, it tells a file from another that took its name.
    std::int64_t size = 0;
    std::int64_t changed = 0; ///< ns
};

FileStatus statusOf(const std::string& file);
FileStatus statusOf(int descriptor);

} // namespace shakedown::platform
