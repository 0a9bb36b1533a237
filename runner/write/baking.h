#pragma once

#include "analysis/terrain/floor_files.h"
#include "analysis/terrain/place_source.h"
#include "runner/setup/setup.h"
#include "runner/write/output_files.h"

namespace shakedown {

// The floor of the place that is shown. The window and `bake` both come here.

/// Refuses a setup that has no places.
const terrain::PlaceSource& placeSourceOf(const Setup& setup);

struct WrittenFloor {
    std::string file;
    terrain::Agreement agreement; ///< Of what was read back.

    [[nodiscard]] std::string text() const;
};

/// A GLB; or for `.json`, `.f32` and `.png` alike, all three files of a height field. Refuses any other name.
Texts floorFilesFor(const std::string& file);
/// Adds those files. They are read back first, and refused if the one that is named is over a centimetre
/// from the bake.
std::vector<WrittenFloor> addFloor(const terrain::Floors& floors, const std::string& file, OutputFiles& files);
/// A line for each point of the file: 0 for ground, and 1 for anything else.
std::string labelsOf(const terrain::Bake& bake);

} // namespace shakedown
