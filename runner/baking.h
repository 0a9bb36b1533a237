#pragma once

#include "analysis/terrain/floor_files.h"
#include "analysis/terrain/place_source.h"
#include "runner/setup.h"

namespace shakedown {

// The floor of the place that is shown. The window and `bake` both come here.

/// Refuses a setup that has no places.
const terrain::PlaceSource& placeSourceOf(const Setup& setup);

struct WrittenFloor {
    std::string file;
    terrain::Agreement agreement; ///< Of what was read back.

    [[nodiscard]] std::string text() const;
};

/// Refuses a name of no known kind, and one that would overwrite a file that the setup reads.
void requireFloorTarget(const Setup& setup, const std::string& file);
/// A GLB; or for `.json`, `.f32` and `.png` alike, all three files of a height field. Each is read back, and refused if
/// it is over a centimetre from the bake.
std::vector<WrittenFloor> writeFloor(const terrain::Floors& floors, const std::string& file);
/// A line for each point of the file: 0 for ground, and 1 for anything else.
std::string labelsOf(const terrain::Bake& bake);

} // namespace shakedown
