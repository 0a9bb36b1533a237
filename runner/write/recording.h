#pragma once

#include "core/recording/recording_writer.h"
#include "runner/evaluate/outcome.h"
#include "runner/write/output_files.h"

// Writes runs to files. Shared by the window and `run --out`.
namespace shakedown {

/// The scene's text with the command line's track settings, and with paths relative to `file`.
std::string sceneWithTrack(const Setup& setup, const std::string& file);

/// Refuses a setup with no frames, and a file that `rules` protect.
RecordingWriter recordingWriterFor(const Setup& setup, const std::string& file, const WriteRules& rules);
/// Ends a recording with the outcome's run, and the channels and metrics that its scene adds. A run that ended in an
/// error is kept as an incomplete recording, and that error is thrown.
void finishRecording(RecordingWriter& writer, const Outcome& outcome, const Job& job = {});

/// Runs `setup` into `file`, whose extension sets the format. A simulation is recorded as it runs, a second at a time.
Outcome runInto(Setup setup, const std::string& file, const WriteRules& rules = {}, const Job& job = {});

} // namespace shakedown
