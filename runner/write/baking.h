#pragma once

#include "analysis/places/place_simulation.h"
#include "analysis/terrain/floor_files.h"
#include "runner/setup/setup.h"
#include "runner/write/output_files.h"

namespace shakedown {

// Writes the floor of the place that is shown. Shared by the window and the `bake` command.

/// Refuses a setup that has no places.
const places::PlaceSimulation& placeSimulationOf(const Setup& setup);

struct WrittenFloor {
    std::string file;
    terrain::Agreement agreement; ///< How closely the file, when read back, matches the bake and the capture.

    [[nodiscard]] std::string text() const;
};

/// The files to write: one GLB, or a height field's three files for `.json`, `.f32` or `.png`. Refuses other names.
Texts floorFilesFor(const std::string& file);
/// Adds the floor's files to `files`. They are read back first, and refused if `file` is over 1 cm from the bake.
std::vector<WrittenFloor> addFloor(const terrain::Floors& floors, const std::string& file, OutputFiles& files);
/// A line for each point of the capture's file: 0 for ground, and 1 for anything else.
std::string labelsOf(const terrain::Bake& bake);

} // namespace shakedown
