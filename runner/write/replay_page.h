#pragma once

#include "core/base/job.h"
#include "runner/evaluate/outcome.h"

namespace shakedown {

/// What a replay shows first.
struct ReplayView {
    std::vector<Texts> plots;       ///< If empty, the plots that the window starts with.
    std::optional<Finding> finding; ///< If unset, the first failure.
};

/// A page that replays the outcome, which must have frames. It holds no source code, and no folder's name.
std::string replayPageOf(const Outcome& outcome, ReplayView view = {}, const Job& job = {});

} // namespace shakedown
