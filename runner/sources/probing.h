#pragma once

#include "core/base/job.h"
#include "core/run/recorder.h"
#include "runner/setup/probe_plan.h"
#include "runner/setup/setup.h"

namespace shakedown {

/// Runs a setup's simulation into `recorder`, under its recorded drive or else its probe, and reports the steps that
/// were taken. Refuses a probe with a broken formula.
///
/// A step's formula is evaluated on a run made without that step, so each such step costs one more run. In return, the
/// formula may use the whole language, and the source needs to know nothing about formulas.
void runProbed(const Setup& setup, Recorder& recorder, const Job& job);

bool awaitsFormula(const ProbePlan& plan);
/// Starts or ends the steps whose formulas become true first in `run`. False if none does. For a run that is still
/// going, `now` is the earliest frame that can be changed.
bool settleNext(const Setup& setup, ProbePlan& plan, const Run& run, std::optional<std::size_t> now = std::nullopt);
/// Adds the table `probe`, and a finding for each step that was not taken within `frames` frames.
void reportSteps(const Setup& setup, const ProbePlan& plan, std::size_t frames, Sink& sink);

} // namespace shakedown
