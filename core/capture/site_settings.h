#pragma once

#include "core/base/value.h"
#include "core/capture/capture_builder.h"
#include "core/mesh/height_map.h"

namespace shakedown {

/// A scanned place, as a scene gives it. Coordinates are the game's, which with no transform are the capture's own.
struct SiteSettings {
    std::string name;
    std::string capture;
    int town = 0; ///< The seed of a generated one, in place of a capture.
    CapturePlacing placing;
    std::optional<glm::dvec3> start;
    std::optional<double> heading; ///< ° from +x, to the right.
    std::vector<glm::dvec3> lap;
    std::string lapFile;
    std::string floorFile; ///< The floor that the game already has, or else the height of its plane.
    std::optional<double> floorPlane;
    HeightMapSettings heightMap; ///< Of a floor that is a PNG.
    std::string captureStamp;    ///< These two change when their files do.
    std::string floorStamp;
    KeyPath path; ///< Of its keys in the scene.
    SourceLocation place;

    [[nodiscard]] KeyPath pathOf(const std::string& key) const {
        KeyPath whole = path;
        whole.push_back(key);
        return whole;
    }
    bool operator==(const SiteSettings&) const = default;
};

} // namespace shakedown
