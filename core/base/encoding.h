#pragma once

#include <string>
#include <string_view>

namespace shakedown {

enum class Encoding { Utf8, Utf8WithMark, Utf16Little, Utf16Big, Windows1252 };

/// A file's text as UTF-8 with no byte-order mark, and what is needed to write it back as it was.
struct DecodedText {
    std::string text;
    Encoding encoding = Encoding::Utf8;
};

/// Bytes that are neither marked as UTF-16 nor valid UTF-8 are read as Windows-1252. Refuses binary data.
DecodedText decodeText(std::string_view bytes, const std::string& file);
bool isUtf8(std::string_view bytes);
/// Windows-1252 as UTF-8.
std::string fromWindows(std::string_view bytes);
/// For a piece of a file too large to decode whole.
std::string fromUtf8OrWindows(std::string_view bytes);
/// Refuses text that `encoding` cannot hold.
std::string encodeText(std::string_view text, Encoding encoding, const std::string& file);

} // namespace shakedown
