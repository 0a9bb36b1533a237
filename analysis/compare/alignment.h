#pragma once

#include "core/base/numbers.h"
#include "core/telemetry/table.h"

// Aligns the rows of one run with the clock of another.
namespace shakedown {

/// Converts a time in one run to the matching time in another run.
class TimeMap {
public:
    TimeMap() = default;
    explicit TimeMap(double shift) : m_shift(shift) {}
    /// Maps each row of `other` to the time at which `main` had made the same progress. Progress may rise or fall, and
    /// only its furthest value so far counts. None if either never changes, or their ranges do not overlap.
    static std::optional<TimeMap> byProgress(const Axis& main, const Column& mainProgress, const Axis& other,
                                             const Column& otherProgress);

    [[nodiscard]] Axis applied(const Axis& axis) const;

private:
    double m_shift = 0;
    Axis m_from; ///< Empty for a plain shift.
    Column m_shifts;
};

/// For each row of one axis, where it lies among the rows of another. Rows that share a time pair off in order.
class RowMatch {
public:
    RowMatch(const Axis& rows, const Axis& among);

    /// True if the two axes have the same times, row for row.
    [[nodiscard]] bool isIdentity() const { return m_places.empty(); }
    /// True if the other axis has a row at this row's time, so that no interpolation is needed.
    [[nodiscard]] bool isPaired(std::size_t row) const {
        return isIdentity() ? row < m_count : m_places[row].share == 0;
    }
    /// Samples `values`, a column on the other axis, at `row`. Interpolates, or keeps the earlier value if `holds`.
    /// Missing outside that axis.
    [[nodiscard]] double valueAt(std::size_t row, const Column& values, bool holds) const;

private:
    struct Spot {
        std::size_t row = 0;
        double share = missing; ///< Fraction of the way to the next row; missing outside the axis.
    };

    std::size_t m_count;
    std::vector<Spot> m_places;
};

/// Resamples `channel`, whose axis is `among`, at the times of `rows`.
Column resampledOnto(const Axis& rows, const Axis& among, const Channel& channel);

} // namespace shakedown
