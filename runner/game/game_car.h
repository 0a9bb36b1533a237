#pragma once

#include "analysis/launches/proving_ground.h"
#include "runner/game/game.h"

namespace shakedown::game {

/// The solid triangles of a track, in a temporary file that a game can load. They are in the mesh's own coordinates.
class TrackFile {
public:
    /// With no roles, all is solid.
    TrackFile(const TriangleMesh& mesh, std::span<const Role> roles);
    TrackFile(const TrackFile&) = delete;
    TrackFile& operator=(const TrackFile&) = delete;
    ~TrackFile();

    [[nodiscard]] Game::World world() const;

private:
    std::string m_file;
};

/// Makes the game's own car, on its own physics.
launches::CarMaker carMakerOf(std::shared_ptr<const Game> game);

} // namespace shakedown::game
