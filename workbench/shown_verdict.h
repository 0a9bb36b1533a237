#pragma once

#include "workbench/workbench.h"

#include <set>

namespace shakedown {

/// All checks and findings for the shown run: the run's own, checks across a sweep, and those of a track's launches.
struct ShownVerdict {
    /// Why a check that has not failed cannot count as passed yet.
    struct Wait {
        std::string reason;
        std::string sweep; ///< Name of the sweep that would decide the check, if any.
    };

    std::vector<CheckResult> checks;
    std::map<std::string, Wait> waiting; ///< By check name.
    std::vector<Finding> findings;
    std::set<std::string> swept; ///< The checks whose detail is about a whole sweep.
};

/// The workbench must have an outcome.
ShownVerdict shownVerdictOf(Workbench& workbench);

} // namespace shakedown
