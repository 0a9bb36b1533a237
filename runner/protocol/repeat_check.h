#pragma once

#include "core/run/run.h"

#include <functional>
#include <mutex>
#include <stop_token>

namespace shakedown::game {

/// Makes a game's first run twice. If the two differ, every run gets a `nondeterministic` finding.
class RepeatCheck {
public:
    /// Adds the finding to `run`. `again` repeats that run; it is empty if the run cannot be repeated. Any thread may
    /// call this.
    void apply(Run& run, const std::function<Run()>& again, const std::stop_token& stop);

private:
    std::mutex m_mutex;
    std::optional<std::vector<Finding>> m_findings; ///< None until two runs have been compared.
};

} // namespace shakedown::game
