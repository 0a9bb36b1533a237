#pragma once

#include "workbench/workbench.h"

#include <set>

namespace shakedown {

/// All that the window knows for and against the run that is showing: its own checks, those that hold across a sweep,
/// and those of a track's launches.
struct ShownVerdict {
    /// Why a check that has not failed is no pass yet.
    struct Wait {
        std::string reason;
        std::string sweep; ///< The one that would settle it, if any would.
    };

    std::vector<CheckResult> checks;
    std::map<std::string, Wait> waiting; ///< By check.
    std::vector<Finding> findings;
    std::set<std::string> swept; ///< The checks whose detail is about a whole sweep.
};

/// There must be an outcome.
ShownVerdict shownVerdictOf(Workbench& workbench);

} // namespace shakedown
