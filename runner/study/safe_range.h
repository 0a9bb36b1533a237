#pragma once

#include "runner/study/trials.h"

namespace shakedown::study {

/// Where along one tunable every check passes, with the others held still.
struct SafeRange {
    /// From the first to the last value that was tried and had this verdict. The true edges lie in the gaps between.
    struct Stretch {
        double from = 0;
        double to = 0;
        Texts faults; ///< All that fail anywhere in it; none if it is safe.
    };
    /// Between a safe stretch and the next or the last.
    struct Edge {
        double safe = 0;
        double unsafe = 0;
        Texts faults;       ///< Just past it.
        std::string detail; ///< Of the first of those.
    };

    std::string key;
    std::string unit;
    double present = 0;
    std::vector<Stretch> stretches; ///< In order, safe and not by turns.
    std::vector<Edge> edges;

    /// `safe from -6 % to -1.26 %; above that, no_stall_on_grass fails`.
    [[nodiscard]] std::string text() const;
};

/// Tries 17 values of each, and bisects wherever two neighbours disagree. A band that lies between two is missed.
/// `onRange` is given each as it is found.
std::vector<SafeRange> findSafeRanges(const Setup& setup, const std::vector<Variation>& vary, std::size_t seeds,
                                      const Options& options, const std::function<void(const SafeRange&)>& onRange);

} // namespace shakedown::study
