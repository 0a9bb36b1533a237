#pragma once

#include <chrono>
#include <cstdint>
#include <string>

// Small system calls that neither the standard library nor Qt Core offers.
namespace shakedown::platform {

bool runsAsRoot();
bool errorsGoToTerminal();
std::string programFile();
/// The processor time that the calling thread has used.
std::chrono::nanoseconds threadTime();

/// Makes exceeding the file size limit an ordinary write error, like a full disk, instead of a fatal signal.
void surviveQuotas();
/// How many copies of this process, at its largest so far, fit in half of the machine's memory. At least 1.
int copiesThatFit();

/// Lowers the priority of the calling thread and of Mesa's software rasteriser, which would otherwise take every core
/// during a drag.
void yieldRendering();

/// A file's identity, size and modification time. All zero if the file does not exist.
struct FileStatus {
    std::uint64_t device = 0;
    std::uint64_t number = 0; ///< The inode. With `device`, it tells a file from another that took its name.
    std::int64_t size = 0;
    std::int64_t changed = 0; ///< Modification time, in nanoseconds since 1970.
};

FileStatus statusOf(const std::string& file);
FileStatus statusOf(int descriptor);

} // namespace shakedown::platform
