#pragma once

#include "analysis/launches/tally.h"

#include <QChartView>

namespace shakedown {

/// The share of launches with each ending other than contained, stacked, against one of their settings. Where there
/// are two audits, the first's bars are on the left and pale.
class OutcomeChart final : public QChartView {
public:
    explicit OutcomeChart(QString title);

    void setCounts(const std::vector<std::map<double, launches::Counts>>& audits,
                   const std::set<launches::Ending>& hidden);

private:
    QString m_title;
};

} // namespace shakedown
