#pragma once

#include "runner/study/case_runner.h"

namespace shakedown::study {

/// Point `index` of Roberts's additive recurrence, a sequence that fills the unit cube evenly at any length.
Numbers quasiRandomPoint(std::size_t index, std::size_t dimensions);

/// Every run of a sweep, by its position. The first factor changes slowest, and the seed fastest.
class SweepPlan {
public:
    /// Refuses a sweep with more than `limits::sweepRuns` runs. The error gives the sweep's size.
    SweepPlan(const Setup& setup, const SweepSettings& settings);

    [[nodiscard]] std::size_t size() const { return m_points * m_seeds.size(); }
    [[nodiscard]] std::size_t seedCount() const { return m_seeds.size(); }
    [[nodiscard]] const std::vector<Factor>& factors() const { return m_factors; }
    [[nodiscard]] const std::shared_ptr<const Names>& keys() const { return m_keys; }
    [[nodiscard]] Case caseAt(std::size_t position) const;
    [[nodiscard]] std::string digest() const;

private:
    void takeSeeds(const Setup& setup, const SweepSettings& settings);

    std::vector<Factor> m_factors;
    std::shared_ptr<const Names> m_keys;
    std::vector<std::uint64_t> m_seeds;
    std::size_t m_points = 1;
    bool m_isSample = false;
};

} // namespace shakedown::study
