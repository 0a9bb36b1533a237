#pragma once

#include "core/platform/descriptor.h"

#include <string>

namespace shakedown {

/// A file that is appended to with no buffer, so a killed process loses nothing that it wrote. Throws `InputError`.
class AppendedFile {
public:
    /// Opens `file`, creating it and its folder if needed.
    explicit AppendedFile(std::string file);

    /// Locks the file for as long as it is open. False if another process holds the lock.
    [[nodiscard]] bool claim() const;
    [[nodiscard]] bool isEmpty() const;
    void keepFirst(std::size_t bytes) const;
    void append(std::string_view bytes) const;

private:
    [[noreturn]] void refuse() const;

    std::string m_file;
    Descriptor m_descriptor;
};

} // namespace shakedown
