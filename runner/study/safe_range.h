#pragma once

#include "runner/study/case_runner.h"

namespace shakedown::study {

/// Where along one tunable every check passes, with the others held still.
struct SafeRange {
    /// Consecutive tried values with the same verdict. The true edges lie in the gaps between stretches.
    struct Stretch {
        double from = 0;
        double to = 0;
        Texts faults;          ///< Every check that fails anywhere in the stretch. Empty if it is safe.
        std::size_t tried = 0; ///< Number of values tried.
        std::size_t failed = 0;

        /// True if some values pass and some fail, so that no value in the stretch can be relied on.
        [[nodiscard]] bool isPatchy() const { return failed > 0 && failed < tried; }
    };
    /// The failure that is nearest to one end of a safe stretch, and the pass next to it.
    struct Edge {
        double safe = 0;
        double unsafe = 0;
        Texts faults;       ///< The checks that fail at `unsafe`.
        std::string detail; ///< Detail of the first fault.
    };

    std::string key;
    std::string unit;
    double present = 0;
    std::vector<Stretch> stretches; ///< In order of increasing value.
    std::vector<Edge> edges;

    [[nodiscard]] std::size_t tried() const;
    /// Text such as `safe from -6 % to -1.26 %; above -1.26 %, no_stall_on_grass fails; 71 values tried`.
    [[nodiscard]] std::string text() const;
};

/// Tries 17 values of each tunable, finds the edges of what passes, and tries many more inside a band before calling it
/// safe. `onRange` is called with each range as it is found.
std::vector<SafeRange> findSafeRanges(const Setup& setup, const std::vector<Variation>& vary, std::size_t seeds,
                                      const Options& options, const std::function<void(const SafeRange&)>& onRange);

} // namespace shakedown::study
