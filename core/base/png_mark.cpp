#include "core/base/png_mark.h"

namespace shakedown {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t pngHeaderBytes = 33; // The signature and the IHDR chunk.
/// Length, type, keyword, text and CRC.
constexpr std::string_view pngMarkChunk = "\0\0\0\x12tEXtSoftware\0Shakedown\x4C\x6F\x5A\x69"sv;

} // namespace

std::string withPngMark(std::string png) {
    return png.size() < pngHeaderBytes || hasPngMark(png) ? png : png.insert(pngHeaderBytes, pngMarkChunk);
}

bool hasPngMark(std::string_view start) {
    return start.size() >= pngHeaderBytes && start.substr(pngHeaderBytes).starts_with(pngMarkChunk);
}

} // namespace shakedown
