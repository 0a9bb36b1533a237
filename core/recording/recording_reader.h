#pragma once

#include "core/base/job.h"
#include "core/recording/provenance.h"
#include "core/run/run.h"

namespace shakedown {

/// Whether the file's name ends in `.shake`, or the file starts with the SQLite header.
bool isRecording(const std::string& file);
/// Whether the file's SQLite header has the application id of a recording.
bool hasRecordingHeader(const std::string& file);

// Both readers refuse a file that is not a recording, or that has a newer format version.

Provenance readProvenance(const std::string& file);

/// An unfinished or partly damaged recording gives the frames before the fault, with a notice and a finding. The run's
/// keyframes have hashes, but no state.
Run readRecording(const std::string& file, const Job& job = {});

} // namespace shakedown
