#pragma once

#include "analysis/terrain/floor.h"
#include "core/run/map.h"

namespace shakedown::terrain {

constexpr auto gameFloorName = "game's floor";

/// A capture's three floors, and the one that the car is on.
struct Floors {
    std::shared_ptr<const Bake> bake;
    /// The same at the cell that the points bear, so that what a coarse floor misses can still be seen.
    std::shared_ptr<const Bake> reference;
    std::shared_ptr<const Floor> used;
    std::string usedName; ///< `baked ground`, `top surface`, `backstop` or `game's floor`.
    float backstop = 0;
    bool isOwn = true; ///< The one that is used is one of the three, as it is.

    /// Of the floor that is used, or of the backstop where there is none.
    [[nodiscard]] float heightUnder(const glm::vec3& point) const {
        const float height = used->heightAt(point);
        return std::isnan(height) ? backstop : height;
    }
    /// How far the capture is over that, at a node of the reference; missing where it has no ground points.
    [[nodiscard]] float disagreementAt(glm::ivec2 place) const {
        const float measured = reference->nodes[place].measured;
        const glm::vec3 point = atHeight(glm::vec2(place) * reference->cell, measured);
        const bool isRim = usedName != gameFloorName &&
                           std::isnan(used->heightAt(point)); // Of our own, where a triangle lacks a corner.
        return std::isnan(measured) || isRim ? static_cast<float>(missing) : measured - heightUnder(point);
    }
};

/// Its first layer is the capture minus the floor that is used, and paints only what is further off than `limit`.
Map groundMapOf(const Floors& floors, double limit);

/// The points within `halfWidth` of a line, and each floor along it. Heights are in metres, from the file's own zero.
Profile sectionOf(const Floors& floors, glm::vec2 from, glm::vec2 to, double halfWidth);
/// The same between `ends`, which are four level coordinates of the file; with none, along `usual`. It is widened to
/// take in sparse points.
Profile sectionAlong(const Floors& floors, const Numbers& ends, const Segment& usual, double width);

} // namespace shakedown::terrain
