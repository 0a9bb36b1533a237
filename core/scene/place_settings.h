#pragma once

#include "core/capture/place.h"
#include "core/scene/fields.h"

namespace shakedown {

/// False if the entry is none of `capture`, `town`, `transform`, `crs`, `heading` and `floor`.
bool readPlaceSetting(const FieldReader& reader, const YamlNode& entry, PlaceInput& place);
/// The section `places`.
std::vector<PlaceInput> readPlaces(const FieldReader& reader, const YamlNode& section);
/// A number is the height of a plane, and anything else a file.
void setFloor(const std::string& text, const std::string& owner, PlaceInput& place);

} // namespace shakedown
