#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"
#include "core/platform/watchdog.h"

#include <optional>

namespace shakedown {

/// A program that we exchange lines with. Unlike a QProcess it needs no event loop, and may pass from thread to thread.
/// It ends, with whatever it has started, when this object goes or this process is killed.
class Child {
public:
    struct Launch {
        Texts command; ///< No shell sees it.
        std::string folder;
        SourceLocation place; ///< To blame if it cannot be started.
        /// As Chromium talks: on descriptors 3 and 4, with a NUL for each line break.
        bool onSpareStreams = false;
        Texts environment; ///< `NAME=VALUE`, in place of our own.
    };

    explicit Child(const Launch& launch);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    /// Never waits: what the program has no room for is sent during `receive`.
    void send(std::string_view line);
    /// Valid until the next call. None if `seconds` pass, or the program has ended.
    std::optional<std::string_view> receive(double seconds);
    /// The next `count` bytes, whatever they are.
    std::optional<std::string_view> receiveBytes(std::size_t count, double seconds);

    [[nodiscard]] bool hasEnded() const { return m_hasEnded; }
    /// Ends it, and says how it ended, with the last that it wrote to standard error.
    std::string exitDescription();

private:
    /// False if nothing more came.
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
