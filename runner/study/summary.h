#pragma once

#include "runner/study/sweep.h"

// A sweep's rows, gathered for a chart or a heat map.
namespace shakedown::study {

/// One key of a sweep as an axis: its values, or bins of them where there are too many to tell apart.
class Scale {
public:
    /// It has one step, which holds every row.
    Scale() : positions(1), labels(1) {}
    /// `index` is that of a factor of the plan; one past the last is the seed.
    Scale(const SweepPlan& plan, std::size_t index, std::size_t mostSteps);

    std::string key;
    std::string unit;
    bool isNamed = false; ///< Its steps are in no order of size.
    bool isLog = false;
    Numbers positions; ///< Of each step: in the shown unit, or its logarithm, or its index.
    Texts labels;

    [[nodiscard]] std::size_t size() const { return positions.size(); }
    /// Missing for a value that is not on it.
    [[nodiscard]] double positionOf(const Value& value) const;
    [[nodiscard]] double positionOf(const Row& row) const;
    [[nodiscard]] std::size_t stepOf(const Row& row) const;
    /// `pump.price, $/gal`.
    [[nodiscard]] std::string title() const;

private:
    std::size_t m_index = 0;
    std::vector<Value> m_names;
};

struct Summary {
    struct Cell {
        Spread spread; ///< In the shown unit.
        std::size_t runs = 0;
        std::size_t failed = 0;
        std::shared_ptr<const Row> example; ///< The first that fails, or else the first.
    };
    struct Dot {
        double x = 0;
        double y = 0; ///< Missing if the run has no such metric.
        std::size_t series = 0;
        std::shared_ptr<const Row> row;
    };

    std::string metric;
    std::string unit; ///< As shown.
    Scale across;
    Scale up; ///< A line for each step, or the heat map's rows.
    std::vector<Cell> cells;
    std::vector<Dot> dots; ///< A few thousand at most, taken evenly.

    [[nodiscard]] const Cell& cell(std::size_t x, std::size_t y) const { return cells[y * across.size() + x]; }
    [[nodiscard]] std::string title() const { return metric + (unit.empty() ? "" : ", " + unit); }
};

Summary summaryOf(const Sweep& sweep, const std::string& metric, Scale across, Scale up);

} // namespace shakedown::study
