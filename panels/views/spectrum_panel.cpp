#include "panels/views/spectrum_panel.h"

#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/plots/axis_style.h"

#include <cmath>

namespace shakedown {
namespace {

/// The upper end of the frequency axis: a little past the last frequency that is visible on a linear scale.
double highestWorthSeeing(const Spectrum& spectrum) {
    const Numbers& amplitudes = spectrum.amplitudes;
    const auto last = std::find_if(amplitudes.rbegin(), amplitudes.rend(),
                                   [&](double amplitude) { return amplitude > spectrum.peakAmplitude / 60; });
    const auto count = static_cast<double>(amplitudes.size());
    return spectrum.spacing * (last == amplitudes.rend()
                                   ? count
                                   : std::min(count, 1.5 * static_cast<double>(amplitudes.rend() - last) + 8));
}

} // namespace

SpectrumPanel::SpectrumPanel(Workbench& workbench)
    : ChannelView(workbench, "spectrum", {"Channel"}), m_plot(new QCustomPlot),
      m_logarithmic(new QCheckBox("Log scale")) {
    addControl(m_logarithmic);
    setPlot(m_plot, pictureOf(*m_plot));
    m_plot->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    m_plot->setPlottingHint(QCP::phFastPolylines);
    m_plot->axisRect()->setRangeDrag(Qt::Horizontal);
    m_plot->axisRect()->setRangeZoom(Qt::Horizontal);
    m_plot->axisRect()->setMinimumMargins({0, 4, 14, 0});
    const auto showAll = [this] {
        m_shownSubject = -1;
        invalidate();
    };
    connect(m_logarithmic, &QCheckBox::toggled, this, showAll);
    connect(m_plot, &QCustomPlot::mouseDoubleClick, this, showAll);
}

LatestJob::Work SpectrumPanel::workFor(std::vector<Slice> slices) {
    return [this, slices = std::move(slices)](const Job&) {
        std::vector<Spectrum> spectra;
        for (const Slice& slice : slices)
            spectra.push_back(spectrumOf(slice.axis, slice.channels.front().values, slice.rows));
        return [this, slices, spectra] { show(slices, spectra); };
    };
}

void SpectrumPanel::show(const std::vector<Slice>& slices, const std::vector<Spectrum>& spectra) {
    const Theme& theme = currentTheme();
    const bool logarithmic = m_logarithmic->isChecked();
    const ChannelInfo info = slices.empty() ? ChannelInfo() : slices.front().channels.front().info;
    const ShownUnit unit = shownUnit(info.unit);
    m_plot->clearGraphs();
    m_plot->setBackground(theme.panel);
    double highest = 0;
    for (std::size_t i = spectra.size(); i-- > 0;) {
        QVector<QCPGraphData> points;
        for (const double amplitude : spectra[i].amplitudes) {
            points.push_back(
                {spectra[i].spacing * static_cast<double>(points.size()), std::max(amplitude * unit.factor, 1e-200)});
            highest = std::max(highest, points.back().value);
        }
        QCPGraph* graph = m_plot->addGraph();
        graph->data()->set(points, true);
        graph->setPen(QPen(theme.of(ChannelInfo{.colour = info.colour + static_cast<int>(slices[i].reference)}), 1));
    }
    styleAxis(*m_plot->xAxis, "Hz", font());
    m_plot->xAxis->ticker()->setTickCount(std::clamp(width() / 110, 2, 8));
    styleAxis(*m_plot->yAxis, "", font());
    m_plot->yAxis->setLabel(qt("amplitude" + (unit.unit.empty() ? "" : ", " + unit.unit)));
    m_plot->yAxis->setScaleType(logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    if (logarithmic)
        m_plot->yAxis->setTicker(QSharedPointer<QCPAxisTickerLog>::create());
    highest = highest > 1e-100 ? highest : 1;
    m_plot->yAxis->setRange(logarithmic ? highest * 1e-6 : 0, highest * (logarithmic ? 2 : 1.08));

    if (spectra.empty() || spectra.front().amplitudes.empty()) {
        setSummary("A spectrum needs at least eight samples.");
    } else {
        const Spectrum& own = spectra.front();
        if (std::exchange(m_shownSubject, subject()) != subject())
            m_plot->xAxis->setRange(0, logarithmic ? own.spacing * static_cast<double>(own.amplitudes.size())
                                                   : highestWorthSeeing(own));
        setSummary(std::isnan(own.peak)
                       ? "The channel does not change."
                       : "Strongest at " + roundedText(own.peak) + " Hz, a period of " + roundedText(1 / own.peak) +
                             "\u00A0s, amplitude " + quantityText(own.peakAmplitude, info.unit));
    }
    m_plot->replot();
}

} // namespace shakedown
