#pragma once

#include "runner/evaluate/outcome.h"

namespace shakedown {

struct CheckedFile {
    std::string file;
    std::optional<Diagnostic> problem; ///< Why the file could not be checked.
    std::vector<CheckResult> checks;
    std::vector<Finding> findings;
};

/// A suite for each file and a case for each check. A file that could not be checked is one case with an error.
std::string junitReport(const std::vector<CheckedFile>& files);

} // namespace shakedown
