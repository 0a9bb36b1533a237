#pragma once

#include "runner/outcome.h"

namespace shakedown {

/// The simulate stage, with the scene's recorded inputs if it has any. A setup with no simulation gives an empty run.
std::shared_ptr<const Run> simulate(const Setup& setup, bool wantsDrawings, const std::stop_token& stop = {});

/// Simulates and evaluates, with no drawings. Refuses a scene with a broken formula.
Outcome runOnce(Setup setup);

/// Simulates only when something that the source reads has changed, so that editing a formula costs no run.
class Pipeline {
public:
    Outcome run(const std::shared_ptr<const Setup>& setup, const std::stop_token& stop = {});

private:
    std::shared_ptr<const Setup> m_setup;
    std::shared_ptr<const Run> m_run;
};

} // namespace shakedown
