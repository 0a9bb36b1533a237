#pragma once

#include "core/platform/child.h"

namespace shakedown {

/// Has Node run the decoders that their makers publish as WebAssembly, and that Debian lacks.
class Unpacker {
public:
    /// `file` is blamed if there is no Node.
    explicit Unpacker(const std::string& file);

    /// The `size` bytes that `order` gives; none if the data is damaged. The order is one line of JSON, as
    /// web/host/src/unpack.ts describes.
    std::optional<std::string> unpack(const std::string& order, std::size_t size);

private:
    Child m_node;
};

} // namespace shakedown
