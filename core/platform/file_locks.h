#pragma once

#include "core/platform/descriptor.h"

#include <string>
#include <vector>

namespace shakedown {

/// Locks files from when they are read until they are replaced, so that no other Shakedown process saves them.
///
/// Lock a scene before its tuning files, so that two processes cannot deadlock.
class FileLocks {
public:
    /// Waits for each file's lock, skipping missing files. Throws `InputError` if a file stays locked for a minute.
    void lock(std::vector<std::string> files);

private:
    void lockOne(const std::string& file);

    std::vector<Descriptor> m_held;
};

} // namespace shakedown
