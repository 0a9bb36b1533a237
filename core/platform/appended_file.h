#pragma once

#include "core/platform/descriptor.h"

#include <string>

namespace shakedown {

/// A file that is added to with no buffer, so a killed process loses nothing that it wrote. Throws `InputError`.
class AppendedFile {
public:
    /// Makes it and its folder, if need be.
    explicit AppendedFile(std::string file);

    /// False if another process has claimed it. A claim lasts while the file is open.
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
