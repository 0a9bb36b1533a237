#pragma once

#include "runner/outcome.h"

namespace shakedown {

// Writing a sealed track. The window and `audit --seal` both come here.

/// The same setup, with sealing switched on.
Setup withSealing(Setup setup);

/// Refuses a name that does not end in `.glb`, and one that would overwrite a file that the setup reads.
void requireSealTarget(const Setup& setup, const std::string& file);

/// If the scene names a `sealed_file` and has been sealed, adds the check that the files on disk are that seal.
void checkSealedFiles(Outcome& outcome);
/// Writes a sealed outcome's mesh to `file`, and its net beside it. Returns their names, once both have been read back
/// and found to hold the bytes that were audited.
Texts writeSealed(const Outcome& outcome, const std::string& file);

} // namespace shakedown
