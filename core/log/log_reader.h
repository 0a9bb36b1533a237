#pragma once

#include "core/base/job.h"
#include "core/log/log.h"

#include <chrono>
#include <memory>

namespace shakedown {

class BlockReader;
class Corrections;
class LogBuilder;
struct LogStart;

/// Reads a log, and then follows it: each call reads only what the file has gained.
///
/// If a later row proves a guess wrong, the file is read again from the start. After a truncation or rotation, new rows
/// that continue in time are appended to the old rows. Otherwise the log starts again.
class LogReader {
public:
    LogReader(std::string file, LogOptions chosen, std::chrono::milliseconds patience = std::chrono::seconds(3));
    ~LogReader();

    /// Returns the whole log so far. While the file is growing, a last line with no line break is held back; it appears
    /// once the file has not grown for `patience`. Throws `InputError`.
    Log read(const Job& job = {});
    /// Whether another `read` may give more, even if the file does not change.
    [[nodiscard]] bool holdsBackALine() const { return m_holdsBack; }

private:
    /// Reads what the file has gained, including a last line that is not held back. None if the file must be reread.
    std::optional<Log> readOn(const Job& job);
    void catchUp(const Job& job);
    void start(const Job& job);
    /// Restarts reading after a truncation or a rotation. False while the new file has no rows.
    bool startAgain(const Job& job);
    void startRows(LogStart& start, const Job& job);
    void readDocument(LogStart& start, const Job& job);

    std::string m_file;
    LogOptions m_chosen;
    std::chrono::milliseconds m_patience;
    std::chrono::steady_clock::time_point m_grewAt;
    std::unique_ptr<BlockReader> m_blocks; ///< Null for a JSON document.
    std::unique_ptr<LogBuilder> m_builder;
    std::unique_ptr<LogBuilder> m_earlier; ///< The rows read before the last truncation or rotation.
    LogOptions m_used;
    char m_markOfFile = 0;
    std::unique_ptr<Corrections> m_corrections;
    std::vector<Diagnostic> m_guesses;
    std::optional<Diagnostic> m_restart;
    std::string m_documentStamp;
    bool m_guessesMayChange = false; ///< The guesses came from the whole of a small file, so new rows may change them.
    bool m_holdsBack = false;
    bool m_waiting = false; ///< Waiting for a truncated or rotated file to have rows again.
};

/// The start of a log, as `LogReader` would read it.
struct LogPreview {
    Texts lines;   ///< The first lines, as written in the file.
    Texts columns; ///< Column names, including the time column.
    Log log;       ///< The first rows. After a problem, only `reading` is set, perhaps partly.
    std::optional<Diagnostic> problem;
};
LogPreview previewLog(const std::string& file, const LogOptions& chosen);

} // namespace shakedown
