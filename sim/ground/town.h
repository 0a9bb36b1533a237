#pragma once

#include "core/base/random.h"
#include "core/capture/capture_builder.h"

namespace shakedown::ground {

constexpr double ringHalf = 27; // Metres from the town's middle to the road's centre line.
constexpr double ringCorner = 14;
constexpr double halfRoad = 4.2;
constexpr double pavement = 2;
constexpr double kerb = 0.12;

/// Distance outside the ring road's centre line, in metres; negative inside the ring.
inline double offTheRing(glm::dvec2 point) {
    const glm::dvec2 past = glm::abs(point) - (ringHalf - ringCorner);
    return glm::length(glm::max(past, 0.0)) + std::min(std::max(past.x, past.y), 0.0) - ringCorner;
}

/// A small town round a ring road, as a drone would have scanned it. Y is up.
class Town {
public:
    explicit Town(int seed);

    /// Exact height of the ground, kerbs included, without the scan's noise.
    [[nodiscard]] double groundAt(glm::dvec2 point) const;
    /// Points along the middle of the ring road. The car spawns at the first point.
    [[nodiscard]] static std::vector<glm::dvec2> route();
    /// Adds the town's points to `capture`. `density` is points per square metre of road; elsewhere there are fewer.
    void scan(CaptureBuilder& capture, double density = 70, glm::dvec2 shift = {}) const;

    static constexpr double halfSide = 48;

private:
    /// A house or a parked car: a box with a ridge along its first axis.
    struct Building {
        glm::dvec2 centre{};
        glm::dvec2 along{1, 0};
        glm::dvec2 half{};
        double foot = 0; ///< Metres above the ground, as are `eaves` and `ridge`.
        double eaves = 0;
        double ridge = 0;
        Colour wall{};
        Colour roof{};
    };
    /// A tree's crown, or a clump of stray points.
    struct Blob {
        glm::dvec3 centre{};
        double radius = 0;
        bool isTree = false;
    };
    class Scanner;

    void placeHouses(Random& random);
    void placeAlongTheRoad(Random& random);
    [[nodiscard]] bool isBuiltOn(glm::dvec2 point, double margin) const;

    int m_seed;
    double m_height = 0;
    glm::dvec2 m_slope{};
    double m_waves = 0;
    std::vector<Building> m_buildings;
    std::vector<Blob> m_blobs;
    std::vector<glm::dvec3> m_holes; ///< Round gaps in the scan, each as x, z and radius.
};

} // namespace shakedown::ground
