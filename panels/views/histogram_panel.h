#pragma once

#include "analysis/signals/statistics.h"
#include "panels/views/channel_view.h"

#include <QSpinBox>

class QChartView;

namespace shakedown {

/// The share of frames at each value of one channel. Each compared run is an outline over the same bins.
class HistogramPanel final : public ChannelView {
    Q_OBJECT

public:
    explicit HistogramPanel(Workbench& workbench);

protected:
    [[nodiscard]] LatestJob::Work workFor(std::vector<Slice> slices) override;

private:
    void show(const std::vector<Slice>& slices, const std::vector<Histogram>& histograms, const Statistics& statistics);

    QChartView* m_view;
    QSpinBox* m_bins;
};

} // namespace shakedown
