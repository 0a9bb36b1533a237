#pragma once

#include "core/mesh/height_map.h"
#include "core/mesh/roles.h"
#include "core/tuning/field_reader.h"

namespace shakedown {

/// What a scene says about its mesh.
struct TrackSettings {
    static constexpr Range scales{1e-6, 1e6};

    std::optional<double> scale; ///< Metres per unit. Overrides the file.
    HeightMapSettings heightMap;
    std::vector<RolePattern> roles;
    std::optional<glm::dvec3> start;
    SourceLocation startLocation;
    std::vector<glm::dvec3> lap; ///< The loader fills it in from `lapFile`, if there is one.
    std::string lapFile;
    SourceLocation lapLocation;
    std::vector<glm::dvec3> escapes;
    std::string sealedFile; ///< The sealed mesh that the game loads. It must match the result of sealing.
};

/// The points as a scene lists them: x, y and z of each in turn. No points give no value, which removes the key.
std::optional<Value> listOf(const std::vector<glm::dvec3>& points);

/// False if the entry is none of `scale`, `height_map`, `start`, `roles`, `lap`, `seal_against` and `sealed_file`.
bool readTrackSetting(const FieldReader& reader, const YamlNode& entry, TrackSettings& track);

/// Parses a start position from `X,Y,Z`.
Numbers startIn(const std::string& text, const SourceLocation& location);
/// Makes a start position. Refuses anything but three numbers within the coordinate limit.
glm::dvec3 startOf(const Numbers& numbers, const SourceLocation& location);

} // namespace shakedown
