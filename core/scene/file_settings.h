// The keys of a scene that say what its files cannot say of themselves.
#pragma once

#include "core/base/encoding.h"
#include "core/mesh/height_map.h"
#include "core/tuning/field_reader.h"

namespace shakedown {

/// `encoding`: one name, or a map of files to names.
Encodings readEncodings(const FieldReader& reader, const YamlNode& entry);
/// `height_map`.
HeightMapSettings readHeightMapSettings(const FieldReader& reader, const YamlNode& section);
/// The edits that put those that are given under `path`.
std::vector<Edit> heightMapEdits(const HeightMapSettings& settings, const KeyPath& path = {"height_map"});

} // namespace shakedown
