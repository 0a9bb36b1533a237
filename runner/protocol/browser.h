#pragma once

#include "core/platform/child.h"
#include "core/platform/temporary_folder.h"

#include <nlohmann/json_fwd.hpp>

#include <memory>

namespace shakedown::game {

/// The user's Chromium, with the flags that every use of it shares. Throws `InputError` if there is none.
Texts browserCommand(const SourceLocation& location);
/// Chromium's build with no window, which loads a page in half the time. Empty if there is none, or if the user has
/// named a browser.
std::string headlessShell();

/// One page in the user's Chromium, headless and with its own profile. The browser closes with this object.
class Browser {
public:
    /// `prelude` runs before the page's own scripts. Errors are reported at `location`.
    Browser(std::string url, const std::string& prelude, SourceLocation location);
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;
    ~Browser();

    /// Waits up to `seconds` for browser events. Throws if the page or one of its workers has thrown, has not loaded,
    /// or has crashed.
    void requireWell(double seconds = 0);
    /// The value of a JavaScript expression, as JSON.
    std::string evaluate(const std::string& expression);
    /// The first script that the page could not fetch. Empty if there is none.
    [[nodiscard]] const std::string& missingScript() const { return m_missingScript; }

private:
    nlohmann::json call(const std::string& method, const nlohmann::json& parameters);
    nlohmann::json next(double seconds);
    /// Returns the number of the request. `session` is empty for the browser itself.
    int send(const std::string& session, const std::string& method, const nlohmann::json& parameters);
    void watchWorkersOf(const std::string& session);
    void notice(const nlohmann::json& event);

    std::string m_url;
    SourceLocation m_location;
    TemporaryFolder m_profile; ///< Declared before `m_process`, so that the folder outlives the process.
    Child m_process;
    std::string m_frame;
    std::string m_session;
    std::string m_missingScript;
    std::optional<Diagnostic> m_problem;
    int m_calls = 0;
};

} // namespace shakedown::game
