#include "core/platform/system.h"

#include <csignal>
#include <filesystem>
#include <fstream>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace shakedown::platform {
namespace {

FileStatus statusIn(const struct stat& status) {
    return {status.st_dev, status.st_ino, status.st_size,
            status.st_mtim.tv_sec * std::int64_t{1'000'000'000} + status.st_mtim.tv_nsec};
}

} // namespace

bool runsAsRoot() {
    return geteuid() == 0;
}

bool errorsGoToTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

std::string programFile() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::chrono::nanoseconds threadTime() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

void surviveQuotas() {
    std::signal(SIGXFSZ, SIG_IGN);
}

int copiesThatFit() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    const long memory = sysconf(_SC_PHYS_PAGES) * (sysconf(_SC_PAGESIZE) / 1024); // In KiB, as `ru_maxrss` is.
    return static_cast<int>(std::max(memory / 2 / std::max(usage.ru_maxrss, 1L), 1L));
}

void yieldRendering() {
    constexpr int niceness = 10;
    setpriority(PRIO_PROCESS, gettid(), niceness); // On Linux this is per thread, and QThread's priorities do nothing.
    std::error_code ignored;
    for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", ignored))
        if (std::string name; std::ifstream(thread.path() / "comm") >> name && name.starts_with("llvmpipe"))
            setpriority(PRIO_PROCESS, std::stoi(thread.path().filename()), niceness);
}

FileStatus statusOf(const std::string& file) {
    struct stat status {};
    return stat(file.c_str(), &status) == 0 ? statusIn(status) : FileStatus();
}

FileStatus statusOf(int descriptor) {
    struct stat status {};
    return fstat(descriptor, &status) == 0 ? statusIn(status) : FileStatus();
}

} // namespace shakedown::platform
