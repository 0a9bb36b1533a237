#pragma once

#include "core/base/diagnostic.h"
#include "core/log/log_options.h"
#include "core/output/outputs.h"

namespace shakedown {

/// A log as it was read.
struct Log {
    Table table;           ///< Rows are sorted by time.
    LogOptions logOptions; ///< Every option, as the user fixed it or the reader guessed it.
    std::vector<Diagnostic> notices;
    /// What the table no longer shows: values that were not finite, and time that ran backwards.
    std::vector<Finding> findings;
    bool whole = true; ///< False if reading was cancelled.
};

} // namespace shakedown
