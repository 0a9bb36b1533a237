#pragma once

#include "core/telemetry/table.h"

#include <stdexcept>

// Bytes as a recording stores them: little-endian, in zstd frames with a checksum.
namespace shakedown {

/// Thrown when a part of a recording is corrupt.
class Damage : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

std::string packed(std::string_view bytes);
/// These throw `Damage`.
std::size_t unpackedSize(std::string_view frame);
std::string unpacked(std::string_view frame);

/// Stores the first byte of every value, then the second, and so on, as similar bytes compress better together. Ticks
/// are stored as differences from the previous tick.
std::string packedRows(const Column& values, Rows rows);
std::string packedRows(const Ticks& ticks, Rows rows);
/// These throw `Damage`.
Numbers unpackedValues(std::string_view frame);
std::vector<std::int64_t> unpackedTicks(std::string_view frame);

} // namespace shakedown
