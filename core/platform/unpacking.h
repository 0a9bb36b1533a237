#pragma once

#include "core/platform/child.h"

namespace shakedown {

/// Uses Node to run decoders that are published as WebAssembly, and that Debian does not package.
class Unpacker {
public:
    /// If Node is missing, the error is reported against `file`.
    explicit Unpacker(const std::string& file);

    /// Sends the request `order`, and returns the `size` decoded bytes; none if the data is damaged. `order` is one
    /// line of JSON, described in web/host/src/unpack.ts.
    std::optional<std::string> unpack(const std::string& order, std::size_t size);

private:
    Child m_node;
};

} // namespace shakedown
