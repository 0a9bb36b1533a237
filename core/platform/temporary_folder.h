#pragma once

#include "core/platform/watchdog.h"

namespace shakedown {

/// A private folder, which is removed with this object or when this process is killed.
class TemporaryFolder {
public:
    /// Throws `InputError`.
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const std::string& path() const { return m_path; }

private:
    Watchdog m_watchdog;
    std::string m_path;
};

} // namespace shakedown
