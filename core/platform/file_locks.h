#pragma once

#include "core/platform/descriptor.h"

#include <string>
#include <vector>

namespace shakedown {

/// Keeps every other Shakedown from saving some files, from when they are read until they have been replaced.
///
/// Lock a scene before its tuning files. In that order, two processes never wait for each other.
class FileLocks {
public:
    /// Waits for each. A file that is not there needs no lock. Throws `InputError` if one is held for a minute.
    void lock(std::vector<std::string> files);

private:
    void lockOne(const std::string& file);

    std::vector<Descriptor> m_held;
};

} // namespace shakedown
