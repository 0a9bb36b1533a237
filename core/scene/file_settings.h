// Scene keys that give facts which a file cannot store itself.
#pragma once

#include "core/base/encoding.h"
#include "core/mesh/height_map.h"
#include "core/tuning/field_reader.h"

namespace shakedown {

/// Reads the `encoding` key: one encoding name, or a map from files to names.
Encodings readEncodings(const FieldReader& reader, const YamlNode& entry);
/// Reads the `height_map` section.
HeightMapSettings readHeightMapSettings(const FieldReader& reader, const YamlNode& section);
/// The edits that write the given fields of `settings` under `path`.
std::vector<Edit> heightMapEdits(const HeightMapSettings& settings, const KeyPath& path = {"height_map"});

} // namespace shakedown
