#pragma once

#include "core/capture/site_settings.h"
#include "core/tuning/field_reader.h"

namespace shakedown {

/// False if the entry is none of `capture`, `town`, `transform`, `crs`, `heading` and `floor`.
bool readPlaceSetting(const FieldReader& reader, const YamlNode& entry, SiteSettings& place);
/// Reads the `places` section.
std::vector<SiteSettings> readPlaces(const FieldReader& reader, const YamlNode& section);
/// Sets the floor from `text`: a number is the height of a plane, and anything else is a path relative to `owner`.
void setFloor(const std::string& text, const std::string& owner, SiteSettings& place);

} // namespace shakedown
