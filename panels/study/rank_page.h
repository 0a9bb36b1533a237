#pragma once

#include "panels/study/pair_list.h"
#include "panels/study/study_page.h"

class QDoubleSpinBox;
class QTreeWidget;

namespace shakedown {

/// Ranks the tunables by their effect on a metric, as bars. Tunables with almost no effect are marked.
class RankPage final : public StudyPage {
    Q_OBJECT

public:
    explicit RankPage(Workbench& workbench);

    void start() override;

protected:
    void refresh() override;

private:
    void list(const study::Ranking& ranking);

    QComboBox* m_metric;
    PairList* m_only;
    QDoubleSpinBox* m_threshold;
    QTreeWidget* m_bars;
    std::shared_ptr<const study::Ranking> m_listed;
};

} // namespace shakedown
