#pragma once

#include "core/platform/child.h"
#include "runner/setup/setup.h"
#include <mutex>
#include <nlohmann/json_fwd.hpp>

namespace shakedown {

/// The only argument of a Shakedown that is started as a worker.
constexpr std::string_view workerFlag = "--worker";

/// Copies of this program that each load the same setup, and then run its cases one at a time. They serve work that is
/// not safe on threads, or that may crash or hang. A worker starts when it is first needed, and is kept for later
/// cases.
class Workers {
public:
    struct Answer {
        std::string bytes;
        std::optional<std::string> loss; ///< Set if the worker died or hung, as in "was ended by signal 11".
    };

    /// `task` tells a worker what kind of cases will come. A case may take up to `timeout` seconds.
    Workers(const Setup& setup, const nlohmann::json& task, double timeout);

    /// Has a worker answer `order`, and throws the `InputError` that it throws. Any thread may call this. None if a
    /// stop is requested.
    std::optional<Answer> ask(std::string_view order, const std::stop_token& stop);

private:
    std::string m_opening; ///< A worker's first message: how to load the setup, and the task.
    double m_timeout;
    std::mutex m_mutex;
    std::vector<std::unique_ptr<Child>> m_idle; ///< Guarded by `m_mutex`.
};

/// Makes the function that answers each order of a task.
using TaskStarter =
    std::function<std::function<std::string(std::string_view order)>(Setup, const nlohmann::json& task)>;

/// The worker's side. Reads orders from standard input until it closes.
void serveOrders(const TaskStarter& start);

} // namespace shakedown
