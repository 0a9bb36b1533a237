#pragma once

#include "panels/study/pair_list.h"
#include "panels/study/study_page.h"

class QChartView;
class QTreeWidget;

namespace shakedown {

/// The page for a fit: its settings, its progress toward the targets, and its verdict.
class FitPage final : public StudyPage {
    Q_OBJECT

public:
    explicit FitPage(Workbench& workbench);

    void start() override;

protected:
    void refresh() override;

private:
    void load(const FitSettings& settings);
    [[nodiscard]] FitSettings settings() const;
    void chooseLog();
    void showResult(const study::Fit& fit);
    void drawHistory(const study::Fit& fit);
    /// Whether the document has the fit's values.
    [[nodiscard]] bool isTaken(const study::Fit& fit) const;

    PairList* m_vary;
    PairList* m_targets;
    PairList* m_match;
    QPushButton* m_logButton;
    QWidget* m_result;
    QTreeWidget* m_values;
    QChartView* m_history;
    QPushButton* m_take;
    std::string m_log;
    std::size_t m_tries = 0;
    std::shared_ptr<const study::Fit> m_shown;
    bool m_wasDark = true;
};

} // namespace shakedown
