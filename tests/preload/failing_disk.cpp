// Makes the disk under one folder fail, through LD_PRELOAD. Each write, flush, truncation, link and rename there
// counts.
//   FAILING_FOLDER   its real path
//   FAILING_CALL     the number of the call that fails, from 1
//   FAILING_ONWARD   if set, every later call fails too
// The name of the first call that fails is printed on standard error, after `[refused `.

#include <dlfcn.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

bool refusesPath(const char* call, const std::string& path) {
    static std::atomic<long> calls = 0;
    const char* folder = std::getenv("FAILING_FOLDER");
    const char* failing = std::getenv("FAILING_CALL");
    if (!folder || !failing || !path.starts_with(folder))
        return false;
    const long late = ++calls - std::strtol(failing, nullptr, 10);
    if (late == 0) {
        std::fprintf(stderr, "[refused %s]\n", call);
    }
    errno = ENOSPC;
    return late == 0 || (late > 0 && std::getenv("FAILING_ONWARD"));
}

bool refuses(const char* call, int descriptor) {
    struct stat status {};
    std::array<char, 4096> path{};
    const std::string link = "/proc/self/fd/" + std::to_string(descriptor);
    return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
           readlink(link.c_str(), path.data(), path.size() - 1) > 0 && refusesPath(call, path.data());
}

template <class Result, class... Arguments>
Result unless(bool refused, const char* name, Arguments... arguments) {
    return refused ? -1 : reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, readability-redundant-declaration)
extern "C" {

ssize_t write(int file, const void* bytes, size_t count) {
    return unless<ssize_t>(refuses("write", file), "write", file, bytes, count);
}

ssize_t pwrite64(int file, const void* bytes, size_t count, off64_t at) {
    return unless<ssize_t>(refuses("write", file), "pwrite64", file, bytes, count, at);
}

int fsync(int file) {
    return unless<int>(refuses("flush", file), "fsync", file);
}

int fdatasync(int file) {
    return unless<int>(refuses("flush", file), "fdatasync", file);
}

int ftruncate(int file, off_t size) noexcept {
    return unless<int>(refuses("truncate", file), "ftruncate", file, size);
}

int linkat(int fromFolder, const char* from, int toFolder, const char* to, int flags) noexcept {
    return unless<int>(refusesPath("link", to), "linkat", fromFolder, from, toFolder, to, flags);
}

int rename(const char* from, const char* to) noexcept {
    return unless<int>(refusesPath("rename", to), "rename", from, to);
}

} // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name, readability-redundant-declaration)
