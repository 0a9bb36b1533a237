#include "core/platform/unpacking.h"

#include "core/base/limits.h"
#include "core/platform/installation.h"

namespace shakedown {

Unpacker::Unpacker(const std::string& file)
    : m_node({nodeCommand("unpack", {file}, "unpacking this file"), "", {file}}) {}

std::optional<std::string> Unpacker::unpack(const std::string& order, std::size_t size) {
    constexpr double patience = 60; // Timeout for each piece, in seconds.
    m_node.send(order);
    std::string bytes;
    bytes.reserve(size);
    while (bytes.size() < size) {
        const auto piece = m_node.receiveBytes(std::min(size - bytes.size(), limits::mebibyte), patience);
        if (!piece)
            return std::nullopt;
        bytes += *piece;
    }
    return bytes;
}

} // namespace shakedown
