#pragma once

#include "core/base/job.h"
#include "core/run/recorder.h"
#include "runner/setup/probe_plan.h"
#include "runner/setup/setup.h"

namespace shakedown {

/// Runs a setup's simulation into `recorder`, under its recorded drive or else its probe, and reports the steps that
/// were taken. Refuses a probe with a broken formula.
///
/// A step's formula is worked out on the run as it goes without that step, so each one costs one more run. In return it
/// may use the whole language, and the source needs to know nothing of it.
void runProbed(const Setup& setup, Recorder& recorder, const Job& job);

bool awaitsFormula(const ProbePlan& plan);
/// Takes or ends the steps whose formulas come to hold first in `run`. False if none does. For a run that is still
/// going, `now` is the earliest frame that can be changed.
bool settleNext(const Setup& setup, ProbePlan& plan, const Run& run, std::optional<std::size_t> now = std::nullopt);
/// The table `probe`, and a finding for each step that was not taken in so many frames.
void reportSteps(const Setup& setup, const ProbePlan& plan, std::size_t frames, Sink& sink);

} // namespace shakedown
