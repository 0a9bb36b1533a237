#pragma once

#include "analysis/terrain/grid.h"
#include "core/capture/capture.h"
#include "core/geometry/plan.h"

namespace shakedown::terrain {

/// A rectangle of a capture's blocks, small enough for dense grids.
struct Window {
    const Capture& capture;
    glm::ivec2 first{};
    glm::ivec2 end{};

    [[nodiscard]] glm::vec2 low() const { return glm::vec2(first) * Capture::blockSide; }
    [[nodiscard]] glm::vec2 size() const { return glm::vec2(end - first) * Capture::blockSide; }
    [[nodiscard]] Window grown(int blocks) const { return {capture, first - blocks, end + blocks}; }

    template <class Visit>
    void forBlocks(Visit visit) const {
        for (int z = first.y; z < end.y; ++z)
            for (int x = first.x; x < end.x; ++x)
                if (const Capture::Block* block = capture.blockAt({x, z}); block && !block->isStray)
                    visit(*block);
    }

    /// The smallest window that holds the same blocks.
    [[nodiscard]] Window tight() const {
        Window window{capture, end, first};
        forBlocks([&](const Capture::Block& block) {
            window.first = glm::min(window.first, block.at);
            window.end = glm::max(window.end, block.at + 1);
        });
        return window;
    }
};

} // namespace shakedown::terrain
