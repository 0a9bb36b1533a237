// A grey PNG as terrain: each pixel is a corner of a grid, and its level is that corner's height.
#pragma once

#include "core/mesh/raw_mesh.h"

namespace shakedown {

/// The dimensions that a PNG does not store, in the mesh's units. An empty list means "not given".
struct HeightMapSettings {
    Numbers size;    ///< Distance from the first pixel to the last: across, then down. One number sets both.
    Numbers heights; ///< The heights of black and of white.
    Numbers origin;  ///< Horizontal coordinates of the top left pixel; 0 and 0 if not given.

    struct Field {
        const char* key;
        Numbers HeightMapSettings::*numbers;
    };
    /// The fields, with the keys that a scene uses under `height_map`.
    static const std::array<Field, 3> fields;

    [[nodiscard]] bool isComplete() const { return !size.empty() && !heights.empty(); }
    /// Replaces each field that `other` gives.
    void overlay(const HeightMapSettings& other);
    /// Refuses, at `location`, numbers that are too few, too many or out of range.
    void requireValid(const SourceLocation& location) const;
    /// A text that identifies these settings. Empty if nothing is given.
    [[nodiscard]] std::string text() const;
    bool operator==(const HeightMapSettings&) const = default;
};

struct GreyImage {
    glm::ivec2 size{};
    int bits = 0;
    std::vector<std::uint16_t> levels; ///< Row by row, with white as 65535.
};

bool isPng(std::string_view start);
/// Reads the grey levels as stored, ignoring gamma and colour profiles as games do. Refuses a colour image, and an
/// image of over `mostPixels` pixels.
GreyImage readGreyPng(std::string_view bytes, const std::string& file, std::size_t mostPixels);

void readHeightMap(std::string_view bytes, const HeightMapSettings& settings, UpAxis up, RawMesh& mesh);

} // namespace shakedown
