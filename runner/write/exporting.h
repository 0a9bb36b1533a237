#pragma once

#include "runner/evaluate/outcome.h"
#include "runner/write/output_files.h"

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
/// Every target is vetted before any is written. The inputs in `rules` are worked out here.
std::vector<ExportResult> exportTuning(const Setup& setup, const Texts& targets, ExportMode mode,
                                       WriteRules rules = {});

/// What to tell someone who exports these values; nothing if every check passes.
std::optional<std::string> failedChecksWarning(const std::vector<CheckResult>& checks);

} // namespace shakedown
