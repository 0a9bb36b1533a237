#pragma once

#include "analysis/containment/ground.h"

namespace shakedown::driving {

/// The ground that a car can drive over and return from, as a graph with the clearance at each node.
class Ways {
public:
    using Id = std::uint32_t;
    static constexpr Id none = UINT32_MAX;

    struct Node {
        glm::vec3 at{};
        std::array<Id, 4> links{none, none, none, none};
        glm::vec2 toEdge{}; ///< Horizontal offset to the nearest wall or drop.
        float middle = 0;   ///< Distance in metres to the edge of the road, or, off the road, of that ground.
        bool isRoad = false;

        [[nodiscard]] float room() const { return glm::length(toEdge); }
    };

    /// The cheapest paths from one node. They keep to the middle of the road.
    struct Tree {
        struct Step {
            Id before = none;
            float length = 0; ///< m from the root.
        };

        std::unordered_map<Id, Step> steps;

        /// The nodes from the root to `id`; empty if `id` was not reached.
        [[nodiscard]] std::vector<Id> pathTo(Id id) const;
    };

    explicit Ways(const containment::Ground& ground);

    std::vector<Node> nodes;
    bool hasRoad = false;

    /// The nearest node within `reach` with `leastRoom`, or `none`. Heights count double, to tell a bridge from the
    /// road under it.
    [[nodiscard]] Id nearest(const glm::vec3& point, float reach, float leastRoom = 0) const;
    /// Searches from `root` until it reaches `goal`. With no goal, covers all the road, and only the ground that joins
    /// its pieces.
    [[nodiscard]] Tree treeFrom(Id root, Id goal = none) const;

private:
    /// Calls `visit(other)` for each linked node, and for each diagonal node that can be reached by both sides.
    template <class Visit>
    void forNeighbours(Id id, Visit visit) const;
    /// For each node, the horizontal offset to the nearest node for which `isEdge` holds.
    template <class IsEdge>
    [[nodiscard]] std::vector<glm::vec2> waysToEdges(IsEdge isEdge) const;

    std::unordered_map<std::uint64_t, std::vector<Id>> m_bins;
};

} // namespace shakedown::driving
