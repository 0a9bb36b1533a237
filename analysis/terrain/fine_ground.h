#pragma once

#include "analysis/terrain/bake.h"
#include "analysis/terrain/rough_ground.h"

namespace shakedown::terrain {

/// One window's floor, refitted to the points near the rough ground, because the rough ground lies too low.
class FineGround {
public:
    /// Sets `isGround` for the points of `own`. `about` is the larger window that `rough` was made from.
    FineGround(const Window& own, const Window& about, const RoughGround& rough, const BakeRules& rules, float cell,
               std::vector<std::uint8_t>& isGround);

    void forOwnNodes(const std::function<void(glm::ivec2 place, const BakedNode& node)>& visit) const;

private:
    /// How far a ground point is over the rough ground.
    struct Rise {
        std::uint32_t node = 0;
        float by = 0;
    };

    void gather(const Capture::Block& block, const RoughGround& rough, std::vector<std::uint8_t>* isGround);
    void measure(const RoughGround& rough);
    void smooth();
    void findCover(const Window& about, const RoughGround& rough);

    Window m_own;
    BakeRules m_rules;
    float m_cell;
    glm::ivec2 m_first{}; ///< The node at the grids' corner.
    Grid m_ground;
    std::vector<BakedNode> m_nodes;
    std::vector<Rise> m_rises;
    std::vector<std::uint32_t> m_justOver; ///< For each node, the number of points slightly too high for ground.
    Grid m_cover;                          ///< Over 0 where there is to be a floor.
    glm::vec2 m_coverLow{};
    float m_coverCell = 1;
};

} // namespace shakedown::terrain
