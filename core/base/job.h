#pragma once

#include <functional>
#include <stop_token>

namespace shakedown {

/// What long work is given, so that it can be watched and cancelled.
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
