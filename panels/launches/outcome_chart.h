#pragma once

#include "analysis/launches/tally.h"

#include <QChartView>

namespace shakedown {

/// Stacked bars of the share of launches with each outcome other than contained, against a setting such as speed. With
/// two audits, the bars of the first are on the left and pale.
class OutcomeChart final : public QChartView {
public:
    explicit OutcomeChart(QString title);

    void setCounts(const std::vector<std::map<double, launches::Counts>>& audits,
                   const std::set<launches::Ending>& hidden);

private:
    QString m_title;
};

} // namespace shakedown
