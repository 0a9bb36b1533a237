#pragma once

#include "panels/study/study_page.h"

namespace shakedown {

class CoverageCanvas;
class ReportList;

/// Starts an exploration, and shows its map and its findings as they come.
class ExplorePage final : public StudyPage {
    Q_OBJECT

public:
    explicit ExplorePage(Workbench& workbench);

    void start() override;

protected:
    void refresh() override;

private:
    void visit(int row);
    void keepAsTest(const explore::Discovery& discovery);

    QComboBox* m_budget;
    CoverageCanvas* m_map;
    ReportList* m_list;
    std::shared_ptr<const explore::Exploration> m_shown;
};

} // namespace shakedown
