#pragma once

#include "analysis/terrain/field.h"
#include "analysis/terrain/rules.h"
#include "core/capture/capture.h"

#include <stop_token>

namespace shakedown::terrain {

/// What a capture has at one node of the floor's grid. A node represents the square cell around it.
struct BakedNode {
    float ground = missing;   ///< Height of the floor; missing where there is no floor.
    float measured = missing; ///< Height from this node's ground points, before smoothing; missing if guessed.
    float top = missing;      ///< Height of the node's highest point, if it has any points.
    std::uint32_t points = 0;
    std::uint32_t colour = 0; ///< Colour of the highest point.

    [[nodiscard]] bool exists() const { return !std::isnan(ground); }
    [[nodiscard]] bool isGuessed() const { return std::isnan(measured); }
    [[nodiscard]] float topOrGround() const { return std::isnan(top) ? ground : top; }
};

/// The surface that a car drives on, with what it was made from.
struct Bake {
    std::shared_ptr<const Capture> capture;
    float cell = 1; ///< m between nodes. Node (0, 0) is at the origin.
    Field<BakedNode> nodes{{}};
    std::vector<std::uint8_t> isGround; ///< For each of the capture's points.
    glm::vec3 low{1e30F};               ///< With `high`, the bounding box of the ground.
    glm::vec3 high{-1e30F};
    std::size_t nodeCount = 0;
    std::size_t guessedCount = 0;

    [[nodiscard]] glm::ivec2 nodeNear(glm::vec2 point) const { return cellUnder(point / cell + 0.5F); }
    [[nodiscard]] const BakedNode& near(glm::vec2 point) const { return nodes[nodeNear(point)]; }
};

/// Makes a floor from a capture. Null if it was stopped. Throws `InputError` if the floor is past the size limit.
std::shared_ptr<const Bake> bake(const std::shared_ptr<const Capture>& capture, const BakeRules& rules,
                                 const std::stop_token& stop = {});

} // namespace shakedown::terrain
