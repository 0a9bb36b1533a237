#pragma once

#include <functional>
#include <stop_token>

namespace shakedown {

/// Passed to a long task, so that the caller can follow its progress and cancel it.
struct Job {
    std::stop_token stop;
    std::function<void(double share)> onProgress; ///< From 0 to 1. Called by one thread at a time.

    [[nodiscard]] bool cancelled() const { return stop.stop_requested(); }
    void report(double share) const {
        if (onProgress)
            onProgress(share);
    }
};

} // namespace shakedown
