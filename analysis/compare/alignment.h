#pragma once

#include "core/base/numbers.h"
#include "core/telemetry/table.h"

// Laying one run's rows along another's clock.
namespace shakedown {

/// Where a time in one run falls in another.
class TimeMap {
public:
    TimeMap() = default;
    explicit TimeMap(double shift) : m_shift(shift) {}
    /// Each row of `other` goes to the time at which `main` had come as far. Progress may rise or fall, and only its
    /// furthest so far counts. None if either never changes, or they have no stretch in common.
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

    /// The two have the same times, row for row.
    [[nodiscard]] bool isIdentity() const { return m_places.empty(); }
    /// It has a row of its own there, and does not fall between two or outside.
    [[nodiscard]] bool isPaired(std::size_t row) const {
        return isIdentity() ? row < m_count : m_places[row].share == 0;
    }
    /// Of a column on the other axis: interpolated, or held if `holds`; missing outside it.
    [[nodiscard]] double valueAt(std::size_t row, const Column& values, bool holds) const;

private:
    struct Spot {
        std::size_t row = 0;
        double share = missing; ///< Of the way to the next row; missing outside the axis.
    };

    std::size_t m_count;
    std::vector<Spot> m_places;
};

/// `channel`, which lies on `among`, at each of `rows`.
Column resampledOnto(const Axis& rows, const Axis& among, const Channel& channel);

} // namespace shakedown
