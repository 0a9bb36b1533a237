#pragma once

#include "runner/protocol/orders.h"
#include "runner/protocol/run_builder.h"

#include <condition_variable>

namespace shakedown::game {

/// One connection of a running game, and the run that it makes. It outlives its socket, and any thread may use it.
class Link {
public:
    struct Status {
        std::string name;
        std::string origin;
        std::shared_ptr<const Manifest> manifest;
        std::size_t frames = 0;
        double time = 0; ///< Time of the last frame, in seconds.
        std::size_t dropped = 0;
        std::size_t badMessages = 0;
        std::size_t done = 0;
        std::size_t news = 0; ///< A counter that grows with every change.
        std::optional<Diagnostic> error;
        std::optional<std::string> ending; ///< Why the link ended, if it has.
        bool isPaused = false;
        double version = 0; ///< The protocol version that the game speaks.
        bool isDeclared = false;
    };

    /// `send` must not block.
    Link(RunBuilder::Options options, std::function<void(const std::string& line)> send);

    /// The socket calls `take` and `end`. `lines` must hold only complete lines.
    void take(std::string_view lines);
    void end(std::string why);

    [[nodiscard]] Status status() const;
    /// Waits until `Status::news` is greater than `seen`, or `seconds` have passed.
    Status await(std::size_t seen, double seconds) const;
    [[nodiscard]] Run snapshot() const;
    void release() const { m_builder.release(); }

    /// Sends the values that the game does not have yet. Marks each change on the timeline, except a key's first value.
    void tune(const Values& values);
    void act(const std::string& action);
    void giveInput(const std::string& name, double value);
    void pause(bool paused);
    /// Sends `line` without marking the timeline.
    void order(const std::string& line) const { m_send(line); }

private:
    void markAndSend(const std::string& what, const std::string& value, const std::string& line);

    mutable std::mutex m_mutex;
    mutable std::condition_variable m_changed;
    std::string m_origin;
    RunBuilder m_builder;
    std::function<void(const std::string&)> m_send;
    Values m_sent;
    std::optional<std::string> m_ending;
    std::size_t m_news = 1;
    bool m_isPaused = false;
};

} // namespace shakedown::game
