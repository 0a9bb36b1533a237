#pragma once

#include "analysis/track/track_simulation.h"
#include "core/platform/temporary_folder.h"
#include "runner/sources/module/game.h"

namespace shakedown::game {

/// The solid triangles of a track, in a temporary file that a game can load. They are in the mesh's own coordinates.
class TrackFile {
public:
    /// If `roles` is empty, every triangle is solid.
    TrackFile(const TriangleMesh& mesh, std::span<const Role> roles);

    [[nodiscard]] Game::World world() const;

private:
    TemporaryFolder m_folder;
    std::string m_file = m_folder.path() + "/track";
};

/// Audits and drives a track with the game's own car, on its own physics.
std::shared_ptr<const track::TrackSimulation> trackSimulationOf(std::shared_ptr<const Game> game,
                                                                std::shared_ptr<track::Stages> stages);

} // namespace shakedown::game
