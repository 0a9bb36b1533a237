#pragma once

#include "core/base/job.h"
#include "core/run/recorder.h"
#include "runner/setup.h"

namespace shakedown {

/// Runs a setup's simulation into `recorder`, under its recorded drive or else its probe, and reports the steps that
/// were taken. Refuses a probe with a broken formula.
///
/// A step's formula is worked out on the run as it goes without that step, so each one costs one more run. In return it
/// may use the whole language, and the source needs to know nothing of it.
void runProbed(const Setup& setup, Recorder& recorder, const Job& job);

} // namespace shakedown
