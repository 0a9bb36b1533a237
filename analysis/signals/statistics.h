#pragma once

#include "core/base/numbers.h"
#include "core/telemetry/table.h"

// What a stretch of one channel comes to. Gaps are skipped.
namespace shakedown {

/// All but the count are missing if every row is a gap.
struct Statistics {
    std::size_t count = 0;
    double least = missing;
    double greatest = missing;
    double mean = missing;
    double deviation = missing; ///< Over n.
    double rms = missing;
};
Statistics statisticsOf(const Column& values, Rows rows);

/// Bins of one width. States and a few whole numbers get a bin each, centred on their value.
struct Histogram {
    double from = 0;
    double width = 1;
    std::vector<std::size_t> counts;

    [[nodiscard]] double edge(std::size_t bin) const { return from + width * static_cast<double>(bin); }
};
/// With round edges, and up to `bins` of them. With `like`, they line up with its own, unless that takes far more.
Histogram histogramOf(const Channel& channel, Rows rows, int bins, const Histogram* like = nullptr);

} // namespace shakedown
