#pragma once

#include "core/recording/recording_writer.h"
#include "runner/outcome.h"

// Writing runs to files. The window and `run --out` both come here.
namespace shakedown {

/// Refuses a name that ends in none of `.shake`, `.csv` and `.jsonl`, and a file that the setup reads.
void requireRunTarget(const Setup& setup, const std::string& file);

RecordingWriter recordingWriterFor(const Setup& setup, const std::string& file);

/// Ends a recording with the outcome's run, and the channels and metrics that its scene adds.
void finishRecording(RecordingWriter& writer, const Outcome& outcome, const Job& job = {});

/// Runs `setup` and writes it as the file's name says. A simulation is recorded as it runs, a second at a time.
Outcome runInto(Setup setup, const std::string& file, const Job& job = {});

} // namespace shakedown
