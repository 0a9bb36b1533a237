#pragma once

#include "analysis/containment/ground.h"

namespace shakedown::driving {

/// The ground where a car drives to and fro, as a graph with the room at each node.
class Ways {
public:
    using Id = std::uint32_t;
    static constexpr Id none = UINT32_MAX;

    struct Node {
        glm::vec3 at{};
        std::array<Id, 4> links{none, none, none, none};
        glm::vec2 toEdge{}; ///< To the nearest wall or drop.
        float middle = 0;   ///< m to the edge of the road, or of the ground that is not road.
        bool isRoad = false;

        [[nodiscard]] float room() const { return glm::length(toEdge); }
    };

    /// The cheapest ways from one node, which keep to the middle of the road.
    struct Tree {
        struct Step {
            Id before = none;
            float length = 0; ///< m from the root.
        };

        std::unordered_map<Id, Step> steps;

        /// From the root; empty if it was not reached.
        [[nodiscard]] std::vector<Id> pathTo(Id id) const;
    };

    explicit Ways(const containment::Ground& ground);

    std::vector<Node> nodes;
    bool hasRoad = false;

    /// Heights count double, to tell a bridge from the road under it.
    [[nodiscard]] Id nearest(const glm::vec3& point, float reach, float leastRoom = 0) const;
    /// It stops once it has reached `goal`. With none it takes in all the road, and no more ground than joins it up.
    [[nodiscard]] Tree treeFrom(Id root, Id goal = none) const;

private:
    /// Calls `visit(other)` for those on each side, and for those on each diagonal that both sides lead to.
    template <class Visit>
    void forNeighbours(Id id, Visit visit) const;
    /// For each node, the way to the nearest of those for which `isEdge` holds.
    template <class IsEdge>
    [[nodiscard]] std::vector<glm::vec2> waysToEdges(IsEdge isEdge) const;

    std::unordered_map<std::uint64_t, std::vector<Id>> m_bins;
};

} // namespace shakedown::driving
