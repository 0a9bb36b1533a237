#pragma once

#include "core/physics/world.h"

// A world as a recording stores it: in blocks, each with what the world gained since the block before.
namespace shakedown {

class WorldPacker {
public:
    /// Whether `world` is the one that has been packed so far, or has grown from it.
    [[nodiscard]] bool isContinuedBy(const physics::World& world) const;
    /// The next block, or empty if the world has gained nothing.
    std::string packMore(const physics::World& world);

private:
    struct Packed {
        std::size_t descriptions = 0;
        std::size_t steps = 0;
    };

    std::string m_engine;
    std::string m_heading; ///< The last block's `WorldInfo` and names.
    std::array<Packed, 2> m_packed;
};

/// Throws `Damage`, and then leaves `world` with the steps before the fault.
void addStoredBlock(std::string_view block, physics::World& world);

} // namespace shakedown
