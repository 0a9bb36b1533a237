#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace shakedown {

/// A glTF whose data is all in its first buffer.
struct PackedGltf {
    nlohmann::json root;
    std::string binary;
};

/// Embeds the buffers and images that lie beside `file`, adds a default scene if needed, and changes nothing else.
PackedGltf packGltf(std::string_view bytes, const std::string& file);

/// The MIME type, or empty if the bytes are not an image. This stops a mesh from embedding the user's other files.
std::string imageTypeOf(std::string_view bytes);

/// Adds `bytes` to `binary`, and pads it to a multiple of four. Returns where they start.
std::size_t appendAligned(std::string& binary, std::string_view bytes);

} // namespace shakedown
