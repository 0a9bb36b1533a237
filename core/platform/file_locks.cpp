#include "core/platform/file_locks.h"

#include "core/base/diagnostic.h"
#include "core/base/files.h"
#include "core/platform/system.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <thread>

namespace shakedown {

void FileLocks::lock(std::vector<std::string> files) {
    std::ranges::sort(files, {}, realPathOf);
    for (const std::string& file : files)
        lockOne(file);
}

void FileLocks::lockOne(const std::string& file) {
    using namespace std::chrono_literals;
    const auto isTheFile = [&](const Descriptor& opened) {
        const platform::FileStatus named = platform::statusOf(file);
        const platform::FileStatus held = platform::statusOf(opened.number());
        return named.device == held.device && named.number == held.number;
    };
    if (std::ranges::any_of(m_held, isTheFile))
        return;
    for (const auto end = std::chrono::steady_clock::now() + 1min; std::chrono::steady_clock::now() < end;) {
        // NFS locks only files that are open for writing. A file that we cannot write will not be saved anyway.
        Descriptor opened(open(file.c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK));
        if (!opened)
            return;
        const bool isBusy = flock(opened.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        if (!isBusy && isTheFile(opened)) { // The last holder may have replaced the file since it was opened.
            m_held.push_back(std::move(opened));
            return;
        }
        std::this_thread::sleep_for(5ms);
    }
    throw InputError({file}, "another program has kept this file locked for a minute; try again when it has finished");
}

} // namespace shakedown
