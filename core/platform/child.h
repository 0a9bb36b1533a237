#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"
#include "core/platform/watchdog.h"

#include <optional>

namespace shakedown {

/// A child process that we exchange lines with. Unlike QProcess, it needs no event loop and can move between threads.
/// The child and its own children are killed when this object is destroyed or this process is killed.
class Child {
public:
    struct Launch {
        Texts command; ///< The program and its arguments. No shell is used.
        std::string folder;
        SourceLocation location; ///< Where to report the error if the program cannot be started.
        /// Use Chromium's convention: descriptors 3 and 4, with a NUL in place of each line break.
        bool onSpareStreams = false;
        Texts environment; ///< `NAME=VALUE` entries that add to or override our environment.
    };

    explicit Child(const Launch& launch);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    /// Sends a line without blocking. What does not fit in the socket is sent during `receive`.
    void send(std::string_view line);
    /// The next line, valid until the next call. None if `seconds` pass first, or the program has ended.
    std::optional<std::string_view> receive(double seconds);
    /// Like `receive`, but returns the next `count` raw bytes.
    std::optional<std::string_view> receiveBytes(std::size_t count, double seconds);

    [[nodiscard]] bool hasEnded() const { return m_hasEnded; }
    /// Kills the program if it is still running, and describes how it ended, quoting its last standard error output.
    std::string exitDescription();

private:
    /// Sends pending input, and waits up to `seconds` for output. False if none arrived.
    bool exchange(double seconds);
    void flush();
    int reap();

    std::optional<Watchdog> m_watchdog;
    int m_process = 0;
    int m_input = -1;
    int m_output = -1;
    int m_errors = -1;
    char m_break;
    bool m_hasEnded = false;
    bool m_overflowed = false;
    std::string m_unsent;
    std::string m_received;
    std::size_t m_taken = 0;
    std::string m_lastWords;
};

} // namespace shakedown
