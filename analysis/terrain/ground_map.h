#pragma once

#include "analysis/terrain/floor.h"
#include "core/run/map.h"

namespace shakedown::terrain {

constexpr auto gameFloorName = "game's floor";

/// A capture's three floors (baked ground, top surface and backstop), and the floor that the car is on.
struct Floors {
    std::shared_ptr<const Bake> bake;
    /// A bake at the cell size that suits the points' spacing, so that what a coarse floor misses can still be seen.
    std::shared_ptr<const Bake> reference;
    std::shared_ptr<const Floor> used;
    std::string usedName; ///< `baked ground`, `top surface`, `backstop` or `game's floor`.
    float backstop = 0;
    bool isOwn = true; ///< True if `used` is one of the three floors, unchanged.

    /// Height of the floor in use at `point`, or of the backstop where there is no floor.
    [[nodiscard]] float heightUnder(const glm::vec3& point) const {
        const float height = used->heightAt(point);
        return std::isnan(height) ? backstop : height;
    }
    /// Height of the capture above `heightUnder`, at a node of `reference`; missing where it has no ground points.
    [[nodiscard]] float disagreementAt(glm::ivec2 place) const {
        const float measured = reference->nodes[place].measured;
        const glm::vec3 point = atHeight(glm::vec2(place) * reference->cell, measured);
        const bool isRim = usedName != gameFloorName &&
                           std::isnan(used->heightAt(point)); // Our own floor's edge, where a triangle lacks a corner.
        return std::isnan(measured) || isRim ? static_cast<float>(missing) : measured - heightUnder(point);
    }
};

/// A map of the floors. Its first layer is the capture minus the floor in use, painted only where that exceeds `limit`.
Map groundMapOf(const Floors& floors, double limit);

/// A cross-section: the points within `halfWidth` of a line, and each floor along it. Heights are in metres, from the
/// file's own zero.
Profile sectionOf(const Floors& floors, glm::vec2 from, glm::vec2 to, double halfWidth);
/// Like `sectionOf`, between `ends`: two horizontal points in the file's coordinates. If `ends` is empty, uses `usual`.
/// The strip is widened if the points are sparse.
Profile sectionAlong(const Floors& floors, const Numbers& ends, const Segment& usual, double width);

} // namespace shakedown::terrain
