#pragma once

#include "core/base/value.h"
#include "core/capture/capture_builder.h"
#include "core/mesh/height_map.h"

namespace shakedown {

/// A scanned place, as a scene gives it. Coordinates are the game's, which with no transform are the capture's own.
struct SiteSettings {
    std::string name;
    std::string capture;
    int town = 0; ///< Seed of a generated town, used instead of a capture.
    CapturePlacing placing;
    std::optional<glm::dvec3> start;
    std::optional<double> heading; ///< Degrees from +x, turning to the right.
    std::vector<glm::dvec3> lap;
    std::string lapFile;
    std::string floorFile; ///< The game's own floor is either this file, or a plane at height `floorPlane`.
    std::optional<double> floorPlane;
    HeightMapSettings heightMap; ///< Used if the floor file is a PNG.
    std::string captureStamp;    ///< Each of the two stamps changes when its file does.
    std::string floorStamp;
    KeyPath path; ///< Key path of these settings in the scene.
    SourceLocation location;

    [[nodiscard]] KeyPath pathOf(const std::string& key) const {
        KeyPath whole = path;
        whole.push_back(key);
        return whole;
    }
    bool operator==(const SiteSettings&) const = default;
};

} // namespace shakedown
