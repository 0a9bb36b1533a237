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

/// The setup's probe, with the frame of every step found. `setup` must outlive it.
ProbePlan settledPlanOf(const Setup& setup, const Job& job);

/// A scene's inputs: those of its probe until its drive starts, and then the drive's. `script` must outlive it.
class SceneInputs final : public InputFeed {
public:
    SceneInputs(const Setup& setup, const Script& script);
    Driving read(std::size_t frame, std::span<double> values) override;

private:
    RecordedInputs m_recorded;
    ScriptedInputs m_scripted;
    double m_scriptedFrames;
};

bool awaitsFormula(const ProbePlan& plan);
/// Starts or ends the steps whose formulas become true first in `run`. False if none does. For a run that is still
/// going, `now` is the earliest frame that can be changed.
bool settleNext(const Setup& setup, ProbePlan& plan, const Run& run, std::optional<std::size_t> now = std::nullopt);
/// Adds the table `probe`, and a finding for each step that was not taken within `frames` frames.
void reportSteps(const Setup& setup, const ProbePlan& plan, std::size_t frames, Sink& sink);

} // namespace shakedown
