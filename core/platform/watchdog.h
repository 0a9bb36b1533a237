#pragma once

#include "core/platform/descriptor.h"

#include <string>

namespace shakedown {

/// Runs a clean-up script if this process dies while this object exists. No handler of ours runs after SIGKILL, so a
/// shell in its own process group does the work when our end of a socket closes.
class Watchdog {
public:
    /// `script` is shell code that finds what to clean up in `$target`. Throws `InputError`.
    explicit Watchdog(const std::string& script);
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    /// Ends the shell without running the script.
    ~Watchdog();

    /// Sets `$target`. The script never runs if this has not been called.
    void watch(const std::string& target) const;

private:
    Descriptor m_socket;
    int m_process = 0;
};

} // namespace shakedown
