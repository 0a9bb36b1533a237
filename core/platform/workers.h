#pragma once

#include <functional>
#include <span>
#include <stop_token>
#include <string>

namespace shakedown {

/// Numbered cases, run in worker processes: for work that is not safe on threads, or that may crash or hang.
struct WorkerBatch {
    /// Runs in a worker, which is a fork of this process. It must take no lock that another thread may hold.
    std::function<std::string(int number)> work;
    /// `onAnswer` and `onLoss` run on the calling thread, in the order that cases end.
    std::function<void(int number, std::string_view answer)> onAnswer;
    /// Called when a worker dies or hangs, and is replaced. `what` is a text such as "was ended by signal 11".
    std::function<void(int number, const std::string& what)> onLoss;
    int jobs = 1;
    double patience = 60; ///< Seconds allowed for one case, after which its worker is killed.

    /// Runs the cases in `numbers`. Returns when each is answered or lost, or soon after a stop request.
    void run(std::span<const int> numbers, const std::stop_token& stop) const;
};

} // namespace shakedown
