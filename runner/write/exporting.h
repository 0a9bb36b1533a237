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

/// Exports the setup's present values. A file that is up to date is not touched, so file watchers do not fire. Every
/// target is checked before any is written. This function fills in `rules.inputs`.
std::vector<ExportResult> exportTuning(const Setup& setup, const Texts& targets, ExportMode mode,
                                       WriteRules rules = {});

/// A warning that the exported values fail some checks. None if every check passes.
std::optional<std::string> failedChecksWarning(const std::vector<CheckResult>& checks);

} // namespace shakedown
