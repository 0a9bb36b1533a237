#include "panels/views/histogram_panel.h"

#include "core/base/text.h"
#include "panels/common/chart_axes.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"

#include <QAreaSeries>
#include <QCategoryAxis>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>

#include <cmath>
#include <numeric>

namespace shakedown {
namespace {

/// The points of an outline around the bars. Heights are in percent of the samples.
QList<QPointF> outlineOf(const Histogram& histogram, double factor, double inset) {
    const auto total =
        static_cast<double>(std::accumulate(histogram.counts.begin(), histogram.counts.end(), std::size_t{0}));
    QList<QPointF> points;
    for (std::size_t bin = 0; bin < histogram.counts.size(); ++bin) {
        const double left = (histogram.edge(bin) + histogram.width * inset) * factor;
        const double right = (histogram.edge(bin + 1) - histogram.width * inset) * factor;
        const double share = 100 * static_cast<double>(histogram.counts[bin]) / total;
        if (inset > 0 || bin == 0)
            points << QPointF(left, 0);
        points << QPointF(left, share) << QPointF(right, share);
        if (inset > 0 || bin + 1 == histogram.counts.size())
            points << QPointF(right, 0);
    }
    return points;
}

} // namespace

HistogramPanel::HistogramPanel(Workbench& workbench)
    : ChannelView(workbench, "histogram", {"Channel"}), m_view(new QChartView), m_bins(new QSpinBox) {
    m_bins->setRange(5, 400);
    m_bins->setSingleStep(10);
    m_bins->setValue(50);
    m_bins->setPrefix("up to ");
    m_bins->setSuffix(" bins");
    m_bins->setButtonSymbols(QAbstractSpinBox::NoButtons);
    addControl(m_bins);
    setPlot(m_view, pictureOf(*m_view));
    makePlain(*m_view->chart());
    connect(m_bins, &QSpinBox::valueChanged, this, &LazyPanel::invalidate);
}

LatestJob::Work HistogramPanel::workFor(std::vector<Slice> slices) {
    if (!slices.empty() && !slices.front().channels.front().info.states.empty())
        slices.resize(1); // Each run numbers its states in its own way.
    return [this, slices = std::move(slices), bins = m_bins->value()](const Job&) {
        std::vector<Histogram> histograms;
        for (const Slice& slice : slices)
            histograms.push_back(histogramOf(slice.channels.front(), slice.rows, bins,
                                             histograms.empty() ? nullptr : &histograms.front()));
        const Statistics statistics =
            slices.empty() ? Statistics() : statisticsOf(slices.front().channels.front().values, slices.front().rows);
        return [this, slices, histograms, statistics] { show(slices, histograms, statistics); };
    };
}

void HistogramPanel::show(const std::vector<Slice>& slices, const std::vector<Histogram>& histograms,
                          const Statistics& statistics) {
    const Theme& theme = currentTheme();
    QChart* chart = m_view->chart();
    clearChart(*chart);
    if (histograms.empty() || histograms.front().counts.empty())
        return setSummary("There are no values here.");

    const ChannelInfo& info = slices.front().channels.front().info;
    const double factor = shownUnit(info.unit).factor;
    Extent<double> across;
    Extent<double> up;
    for (std::size_t i = 0; i < histograms.size(); ++i) {
        auto* line = new QLineSeries;
        line->replace(outlineOf(histograms[i], factor, i == 0 ? 0.06 : 0));
        for (const QPointF& point : line->points()) {
            across.add(point.x());
            up.add(point.y());
        }
        const QColor colour = theme.of(ChannelInfo{.colour = info.colour + static_cast<int>(slices[i].reference)});
        line->setPen(QPen(colour, 1.5));
        if (i > 0) {
            chart->addSeries(line);
            continue;
        }
        auto* bars = new QAreaSeries(line);
        line->setParent(bars);
        chart->addSeries(bars);
        bars->setPen(QPen(colour, 0)); // With an outline, even a bin with one sample in a million is visible.
        bars->setBrush(withAlpha(colour, 190));
    }
    const Range wide{across.low - histograms.front().width * factor / 2,
                     across.high + histograms.front().width * factor / 2};
    auto labels = roundLabels(wide, width() / 80, "");
    if (!info.states.empty()) {
        labels.clear();
        for (std::size_t state = 0; state < info.states.size() && info.states.size() <= 30; ++state)
            labels.emplace_back(state, info.states[state].substr(0, 24));
    }
    QCategoryAxis* bottom = labelledAxis(wide, labels, font());
    bottom->setTitleText(axisTitle(info).toHtmlEscaped());
    QCategoryAxis* left =
        labelledAxis({0, up.high * 1.06}, roundLabels({0, up.high * 1.06}, m_view->height() / 45, " %"), font());
    attachAxes(*chart, bottom, left);
    setSummary(counted(statistics.count, "sample") +
               (info.states.empty() ? ", mean " + quantityText(statistics.mean, info.unit) + ", deviation " +
                                          quantityText(statistics.deviation, info.unit) + ", in bins of " +
                                          quantityText(histograms.front().width, info.unit)
                                    : ""));
}

} // namespace shakedown
