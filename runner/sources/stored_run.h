#pragma once

#include "core/log/log_reader.h"
#include "core/scene/scene.h"

namespace shakedown {

struct Run;

/// Reads the log or recording that a scene names. It keeps what it has read, so a log that grows costs only its new
/// rows.
class StoredRun {
public:
    /// Returns the cached run if nothing has changed. Throws `InputError`.
    std::shared_ptr<const Run> read(const Scene& scene, const Job& job);

private:
    Run readLog(const Scene& scene, const Job& job);

    std::string m_file;
    LogOptions m_reading;
    std::unique_ptr<LogReader> m_reader;
    std::string m_stamp;
    std::shared_ptr<const Run> m_run;
};

/// Truncates `run` as if it had been stopped at the time `end`, in seconds.
void cutAt(double end, Run& run);

} // namespace shakedown
