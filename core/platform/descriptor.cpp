#include "core/platform/descriptor.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace shakedown {

Descriptor::~Descriptor() {
    if (m_number >= 0)
        close(m_number);
}

bool Descriptor::writeAll(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = write(m_number, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            return false;
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
    return true;
}

} // namespace shakedown
