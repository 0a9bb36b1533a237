#pragma once

#include "runner/evaluate/outcome.h"
#include "runner/write/output_files.h"

namespace shakedown {

// Writing a sealed track. The window and `audit --seal` both come here.

/// The same setup, with sealing switched on.
Setup withSealing(Setup setup);

/// The sealed mesh `file`, and its net.
Texts sealedFilesFor(const std::string& file);
/// Refuses a name that does not end in `.glb`, and files that `rules` protect.
void requireSealTarget(const std::string& file, const WriteRules& rules);

/// Adds a sealed outcome's mesh as `file`, and its net beside it.
void addSealedFiles(const Outcome& outcome, const std::string& file, OutputFiles& files);

} // namespace shakedown
