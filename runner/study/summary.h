#pragma once

#include "runner/study/sweep.h"

// A sweep's rows, gathered for a chart or a heat map.
namespace shakedown::study {

/// One key of a sweep as an axis: its values, or bins of them where there are too many to tell apart.
class Scale {
public:
    /// A scale with one step, which holds every row.
    Scale() : positions(1), labels(1) {}
    /// `index` selects a factor of the plan. One past the last factor selects the seed.
    Scale(const SweepPlan& plan, std::size_t index, std::size_t mostSteps);

    std::string key;
    std::string unit;
    bool isNamed = false; ///< True if the steps are names, with no numeric order.
    bool isLog = false;
    Numbers positions; ///< Each step's position: its value in the shown unit, the logarithm of that, or its index.
    Texts labels;

    [[nodiscard]] std::size_t size() const { return positions.size(); }
    /// Missing for a value that is not on the scale.
    [[nodiscard]] double positionOf(const Value& value) const;
    [[nodiscard]] double positionOf(const Row& row) const;
    [[nodiscard]] std::size_t stepOf(const Row& row) const;
    /// Text such as `pump.price, $/gal`.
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
        std::shared_ptr<const Row> example; ///< The cell's first failing row, or else its first row.
    };
    struct Dot {
        double x = 0;
        double y = 0; ///< Missing if the run has no such metric.
        std::size_t series = 0;
        std::shared_ptr<const Row> row;
    };

    std::string metric;
    std::string unit; ///< The unit in which the metric is shown.
    Scale across;
    Scale up; ///< Each step is one line of the chart, or one row of the heat map.
    std::vector<Cell> cells;
    std::vector<Dot> dots; ///< An even sample of the runs, a few thousand at most.

    [[nodiscard]] const Cell& cell(std::size_t x, std::size_t y) const { return cells[y * across.size() + x]; }
    [[nodiscard]] std::string title() const { return metric + (unit.empty() ? "" : ", " + unit); }
};

Summary summaryOf(const Sweep& sweep, const std::string& metric, Scale across, Scale up);

} // namespace shakedown::study
