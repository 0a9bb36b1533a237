#pragma once

#include "core/capture/site_settings.h"
#include "core/tuning/field_reader.h"

namespace shakedown {

/// False if the entry is none of `capture`, `town`, `transform`, `crs`, `heading` and `floor`.
bool readPlaceSetting(const FieldReader& reader, const YamlNode& entry, SiteSettings& place);
/// The section `places`.
std::vector<SiteSettings> readPlaces(const FieldReader& reader, const YamlNode& section);
/// A number is the height of a plane, and anything else a file.
void setFloor(const std::string& text, const std::string& owner, SiteSettings& place);

} // namespace shakedown
