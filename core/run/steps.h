#pragma once

#include <coroutine>
#include <utility>

namespace shakedown {

/// A coroutine that runs a simulation's loop one frame at a time. The loop says `co_yield {}` after each frame.
class Steps {
public:
    struct Pause {};
    // NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static): the language's names.
    struct promise_type {
        Steps get_return_object() { return Steps(Handle::from_promise(*this)); }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always yield_value(Pause /*pause*/) { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() {}
        [[noreturn]] void unhandled_exception() { throw; }
    };
    // NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

    Steps(Steps&& other) noexcept : m_handle(std::exchange(other.m_handle, {})) {}
    Steps& operator=(Steps&&) = delete;
    ~Steps() {
        if (m_handle)
            m_handle.destroy();
    }

    /// Runs until one more frame has been added. False if the run has ended, in which case it must not be called again.
    bool next() {
        m_handle.resume();
        return !m_handle.done();
    }

private:
    using Handle = std::coroutine_handle<promise_type>;

    explicit Steps(Handle handle) : m_handle(handle) {}

    Handle m_handle;
};

} // namespace shakedown
