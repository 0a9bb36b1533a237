#pragma once

#include "core/platform/descriptor.h"

#include <string>

namespace shakedown {

/// Cleans up after this process if it dies while this object lives. No handler of ours runs after SIGKILL, so the work
/// is left to a shell in a process group of its own, which waits for our end of a socket to close.
class Watchdog {
public:
    /// `script` is shell code that finds what to clean up in `$target`. Throws `InputError`.
    explicit Watchdog(const std::string& script);
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    /// Ends the shell without running the script.
    ~Watchdog();

    /// Gives the script its target. Until this is called, it does nothing.
    void watch(const std::string& target) const;

private:
    Descriptor m_socket;
    int m_process = 0;
};

} // namespace shakedown
