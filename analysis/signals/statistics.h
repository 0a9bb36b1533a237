#pragma once

#include "core/base/numbers.h"
#include "core/telemetry/table.h"

// Summaries of a range of rows of one channel. Gaps are skipped.
namespace shakedown {

/// All but the count are missing if every row is a gap.
struct Statistics {
    std::size_t count = 0;
    double least = missing;
    double greatest = missing;
    double mean = missing;
    double deviation = missing; ///< Population standard deviation: divides by n.
    double rms = missing;
};
Statistics statisticsOf(const Column& values, Rows rows);

/// Bins of equal width. States, or a few whole numbers, get one bin each, centred on the value.
struct Histogram {
    double from = 0;
    double width = 1;
    std::vector<std::size_t> counts;

    [[nodiscard]] double edge(std::size_t bin) const { return from + width * static_cast<double>(bin); }
};
/// A histogram with round edges and up to `bins` bins. If `like` is given, the bins line up with its bins, unless that
/// needs far more of them.
Histogram histogramOf(const Channel& channel, Rows rows, int bins, const Histogram* like = nullptr);

} // namespace shakedown
