#pragma once

#include "panels/common/lazy_panel.h"
#include "workbench/workbench.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QProgressBar;
class QPushButton;
class QSpinBox;

namespace shakedown {

class OutcomeChart;
class ReportList;

/// Runs a track's launches, and shows how they ended, before and after sealing.
class LaunchesPanel final : public LazyPanel {
    Q_OBJECT
public:
    explicit LaunchesPanel(Workbench& workbench);

protected:
    void refresh() override;

private:
    struct EndingRow {
        launches::Ending ending;
        QCheckBox* shown;
        std::array<QLabel*, 2> counts;
    };

    QLayout* makeButtons();
    QLayout* makeCounts();
    QLayout* makeFilters();
    void applyFilter();
    void showProgress();
    /// Fills one column of counts: 0 for the track as drawn, 1 for the sealed track.
    void showColumn(std::size_t column);
    void showCounts();
    void listPlaces();
    [[nodiscard]] const Launches::Entry* shownEntry() const;

    Workbench& m_workbench;
    QPushButton* m_launch;
    QPushButton* m_quick;
    QSpinBox* m_number;
    QProgressBar* m_bar;
    QLabel* m_status;
    QWidget* m_results;
    std::array<QLabel*, 2> m_headings{};
    std::vector<EndingRow> m_rows;
    QComboBox* m_kinds;
    QComboBox* m_speeds;
    OutcomeChart* m_bySpeed;
    OutcomeChart* m_byBearing;
    ReportList* m_places;
    std::vector<int> m_listed; ///< The launch that each row of the list replays; 0 for none.
};

} // namespace shakedown
