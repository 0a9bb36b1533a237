#pragma once

#include "runner/evaluate/outcome.h"

namespace shakedown {

/// The name of the file with that `ending` that goes with the sealed mesh `file`.
std::string sealedFileWithEnding(const std::string& file, const std::string& ending);

/// If the scene names a `sealed_file` and has been sealed, adds the check that the files on disk are that seal.
void checkSealedFiles(Outcome& outcome);
} // namespace shakedown
