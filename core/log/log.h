#pragma once

#include "core/base/diagnostic.h"
#include "core/log/log_options.h"
#include "core/output/outputs.h"

namespace shakedown {

/// A log as it was read.
struct Log {
    Table table;        ///< In order of time.
    LogOptions reading; ///< Every choice, as it was fixed or guessed.
    std::vector<Diagnostic> notices;
    /// What the table no longer shows: values that were not finite, and time that ran backwards.
    std::vector<Finding> findings;
    bool whole = true; ///< The reading was not cancelled.
};

} // namespace shakedown
