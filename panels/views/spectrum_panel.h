#pragma once

#include "analysis/signals/spectrum.h"
#include "panels/views/channel_view.h"

#include <QCheckBox>

class QCustomPlot;

namespace shakedown {

/// Plots one channel's amplitude at each frequency, and reports the strongest frequency.
class SpectrumPanel final : public ChannelView {
    Q_OBJECT

public:
    explicit SpectrumPanel(Workbench& workbench);

protected:
    [[nodiscard]] LatestJob::Work workFor(std::vector<Slice> slices) override;

private:
    void show(const std::vector<Slice>& slices, const std::vector<Spectrum>& spectra);

    QCustomPlot* m_plot;
    QCheckBox* m_logarithmic;
    int m_shownSubject = -1;
};

} // namespace shakedown
