#include "core/platform/system.h"

#include <csignal>
#include <filesystem>
#include <fstream>
#include <pthread.h>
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

int processId() {
    return getpid();
}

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

void aroundEachFork(void (*before)(), void (*after)()) {
    pthread_atfork(before, after, after);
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
