// A grey PNG as terrain: each pixel is a corner of a grid, and its level is that corner's height.
#pragma once

#include "core/mesh/raw_mesh.h"

namespace shakedown {

/// What a PNG cannot say of itself, in the mesh's units. An empty list is not given.
struct HeightMapSettings {
    Numbers size;    ///< From the first pixel to the last: across, and down the picture. One number is for both.
    Numbers heights; ///< Of black, and of white.
    Numbers origin;  ///< The level coordinates of the top left pixel; 0 and 0 if not given.

    struct Field {
        const char* key;
        Numbers HeightMapSettings::*numbers;
    };
    /// As a scene names them, under `height_map`.
    static const std::array<Field, 3> fields;

    [[nodiscard]] bool isComplete() const { return !size.empty() && !heights.empty(); }
    /// Those that `other` gives replace ours.
    void overlay(const HeightMapSettings& other);
    /// Refuses, at `place`, numbers that are too few, too many or out of range.
    void requireSound(const SourceLocation& place) const;
    /// Different for any two that differ, and empty if nothing is given.
    [[nodiscard]] std::string text() const;
    bool operator==(const HeightMapSettings&) const = default;
};

struct GreyImage {
    glm::ivec2 size{};
    int bits = 0;
    std::vector<std::uint16_t> levels; ///< Row by row, with white as 65535.
};

bool isPng(std::string_view start);
/// The levels as they are stored: gamma and colour profiles are for looks, and games ignore them. Refuses a picture in
/// colour, and one of over `mostPixels`.
GreyImage readGreyPng(std::string_view bytes, const std::string& file, std::size_t mostPixels);

void readHeightMap(std::string_view bytes, const HeightMapSettings& settings, UpAxis up, RawMesh& mesh);

} // namespace shakedown
