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
/// A later row that overturns a guess has it read again from the start. When the file is truncated or rotated and its
/// new rows carry on in time, they are added to the old. Otherwise the log starts again.
class LogReader {
public:
    LogReader(std::string file, LogOptions chosen, std::chrono::milliseconds patience = std::chrono::seconds(3));
    ~LogReader();

    /// The log as the file now has it. While the file is growing, a last line with no line break is held back; it
    /// shows once the file has not grown for `patience`. Throws `InputError`.
    Log read(const Job& job = {});
    /// Whether another `read` may give more, even if the file does not change.
    [[nodiscard]] bool holdsBackALine() const { return m_holdsBack; }

private:
    /// Reads what the file has gained, with any last line that is not held back. None if it must be read again.
    std::optional<Log> readOn(const Job& job);
    void catchUp(const Job& job);
    void start(const Job& job);
    /// After a truncation or a rotation. False while the new file has no rows.
    bool startAgain(const Job& job);
    void startRows(LogStart& start, const Job& job);
    void readDocument(LogStart& start, const Job& job);

    std::string m_file;
    LogOptions m_chosen;
    std::chrono::milliseconds m_patience;
    std::chrono::steady_clock::time_point m_grewAt;
    std::unique_ptr<BlockReader> m_blocks; ///< Null for a JSON document.
    std::unique_ptr<LogBuilder> m_builder;
    std::unique_ptr<LogBuilder> m_earlier; ///< The rows of the files before this one.
    LogOptions m_used;
    char m_markOfFile = 0;
    std::unique_ptr<Corrections> m_corrections;
    std::vector<Diagnostic> m_guesses;
    std::optional<Diagnostic> m_restart;
    std::string m_documentStamp;
    bool m_guessesMayChange = false; ///< They were made from all of a small file.
    bool m_holdsBack = false;
    bool m_waiting = false; ///< For a file that was truncated or rotated to have rows again.
};

/// The start of a log, as `LogReader` would read it.
struct LogPreview {
    Texts lines;   ///< As they are written.
    Texts columns; ///< By name, with that of the time.
    Log log;       ///< Its first rows. If there is a problem, only `reading`, as far as it got.
    std::optional<Diagnostic> problem;
};
LogPreview previewLog(const std::string& file, const LogOptions& chosen);

} // namespace shakedown
