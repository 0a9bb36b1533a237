#pragma once

#include "panels/common/lazy_panel.h"
#include "panels/study/runs_model.h"
#include "workbench/workbench.h"

class QComboBox;
class QLabel;
class QPushButton;
class QStackedWidget;
class QTableView;
class QToolButton;

namespace shakedown {

class HeatMap;
class SweepChart;

/// The last sweep as a chart or a heat map, and as a table. A click on a run opens it.
class SweepResults final : public LazyPanel {
    Q_OBJECT

public:
    explicit SweepResults(Workbench& workbench);

    [[nodiscard]] std::string chosenMetric() const;

protected:
    void refresh() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QLayout* makeChoices();
    QLayout* makeFooter();
    void makeTable();
    /// Lists the keys of a new sweep, and chooses which to plot against.
    void chooseKeys();
    void redraw();
    void showTable(RunsTable table);
    void markOpenRun();
    void save();

    Workbench& m_workbench;
    QComboBox* m_metric;
    QComboBox* m_across;
    QComboBox* m_up;
    QToolButton* m_asMap;
    QStackedWidget* m_views;
    SweepChart* m_chart;
    HeatMap* m_map;
    RunsModel* m_model;
    QTableView* m_table;
    QLabel* m_opened;
    QPushButton* m_adopt;
    std::shared_ptr<const study::Sweep> m_drawn;
    std::string m_wantedMetric;
    std::vector<std::size_t> m_indices; ///< Index in the sweep's plan of each key that is offered.
    bool m_wasDark = true;
};

} // namespace shakedown
