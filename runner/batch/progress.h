#pragma once

#include "core/base/numbers.h"
#include "core/base/stopwatch.h"

namespace shakedown {

/// Limits progress reports to four a second, and to a thirtieth of the running time.
class Pacer {
public:
    [[nodiscard]] double seconds() const { return m_watch.seconds(); }

    template <class Report>
    void whenDue(Report report) {
        if (const double now = seconds(); now >= m_due) {
            report();
            m_due = now + std::max(0.25, 30 * (seconds() - now));
        }
    }

private:
    Stopwatch m_watch;
    double m_due = 0;
};

/// Text such as `3000 of 7316, 12 s left`. `seconds` is the time spent on the runs that were not `resumed`.
inline std::string progressText(std::size_t done, std::size_t total, double seconds, std::size_t resumed = 0) {
    std::string count = std::to_string(done) + " of " + std::to_string(total);
    if (seconds < 0.4 || done <= resumed)
        return count;
    const double left = std::ceil(seconds / static_cast<double>(done - resumed) * static_cast<double>(total - done));
    return count + ", " + (left < 120 ? fixedText(left, 0) + " s" : fixedText(left / 60, 0) + " min") + " left";
}

} // namespace shakedown
