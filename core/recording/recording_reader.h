#pragma once

#include "core/base/job.h"
#include "core/recording/provenance.h"
#include "core/run/run.h"

namespace shakedown {

/// Whether it is named as one, or starts as every SQLite file does.
bool isRecording(const std::string& file);
/// Whether its header has the application id of a recording.
bool hasRecordingHeader(const std::string& file);

// These refuse a file that is no recording, and one of a newer version.

Provenance readProvenance(const std::string& file);

/// One that its writer never finished, or that is damaged part of the way through, gives the frames before that, with
/// a notice and a finding. Its keyframes have hashes, and no state.
Run readRecording(const std::string& file, const Job& job = {});

} // namespace shakedown
