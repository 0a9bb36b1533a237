#pragma once

#include "panels/study/pair_list.h"
#include "panels/study/study_page.h"

namespace shakedown {

class SweepResults;

/// The page for a sweep: its settings, with its results below.
class SweepPage final : public StudyPage {
    Q_OBJECT

public:
    explicit SweepPage(Workbench& workbench);

    void start() override;

protected:
    void refresh() override;

private:
    void load(const SweepSettings& settings);
    [[nodiscard]] SweepSettings settings() const;
    [[nodiscard]] std::string statusText() const;

    PairList* m_vary;
    QSpinBox* m_sample;
    SweepResults* m_results;
    std::string m_metric;
    bool m_isStarting = false;
};

} // namespace shakedown
