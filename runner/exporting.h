#pragma once

#include "runner/outcome.h"

namespace shakedown {

struct ExportResult {
    enum class State { UpToDate, Written, Stale, Missing };

    std::string file;
    State state = State::UpToDate;
    std::vector<Diagnostic> losses;
};

enum class ExportMode { Write, Check };

/// The files that the scene exports to.
Texts exportTargetsOf(const Setup& setup);

/// Exports the setup's present values. A file that is up to date is not touched, so no watcher wakes for nothing.
/// Every target is vetted before any is written.
std::vector<ExportResult> exportTuning(const Setup& setup, const Texts& targets, ExportMode mode);

/// What to tell someone who exports these values; nothing if every check passes.
std::optional<std::string> failedChecksWarning(const Outcome& outcome);

} // namespace shakedown
