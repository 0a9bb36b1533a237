#pragma once

#include "runner/evaluate/outcome.h"
#include "runner/write/output_files.h"

namespace shakedown {

// Writes a sealed track. Shared by the window and `audit --seal`.

/// The same setup, with sealing switched on.
Setup withSealing(Setup setup);

/// The names of the sealed mesh `file`, and of its net file.
Texts sealedFilesFor(const std::string& file);
/// Refuses a name that does not end in `.glb`, and files that `rules` protect.
void requireSealTarget(const std::string& file, const WriteRules& rules);

/// Adds a sealed outcome's mesh as `file`, and its net beside it.
void addSealedFiles(const Outcome& outcome, const std::string& file, OutputFiles& files);

} // namespace shakedown
