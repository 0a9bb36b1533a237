#pragma once

#include "runner/evaluate/outcome.h"

namespace shakedown {

/// The name of the file with that `ending` that belongs with the sealed mesh `file`.
std::string sealedFileWithEnding(const std::string& file, const std::string& ending);

/// If the scene names a `sealed_file` and the run made a seal, adds a check that the files on disk match that seal.
void checkSealedFiles(Outcome& outcome);
} // namespace shakedown
