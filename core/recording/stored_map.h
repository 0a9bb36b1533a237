#pragma once

#include "core/run/map.h"

namespace shakedown {

/// A map as a recording stores it, without its backdrop's textures and file.
std::string packedMap(const Map& map);
/// Throws `Damage`.
std::shared_ptr<const Map> unpackedMap(std::string_view frame);

} // namespace shakedown
