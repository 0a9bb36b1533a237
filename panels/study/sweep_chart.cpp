#include "panels/study/sweep_chart.h"

#include "core/base/text.h"
#include "panels/common/chart_axes.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"

#include <QAreaSeries>
#include <QCategoryAxis>
#include <QLineSeries>
#include <QMouseEvent>
#include <QToolTip>

namespace shakedown {
namespace {

constexpr double gapHeight = 0.05; // Where runs with no value are drawn, as a share of the plot's height.

QColor seriesColour(std::size_t series) {
    return currentTheme().of(ChannelInfo{.colour = static_cast<int>(series)});
}

Range withRoom(const Extent<double>& extent, double share) {
    if (extent.empty())
        return {0, 1};
    const Range whole{std::max(extent.low, -1e300), std::min(extent.high, 1e300)};
    const double room =
        whole.width() > std::abs(whole.high) * 1e-9 ? whole.width() * share : std::max(std::abs(whole.high) * 0.1, 0.5);
    return {whole.low - room, whole.high + room};
}

std::vector<std::pair<double, std::string>> labelsAlong(const study::Scale& scale, Range range, int count) {
    if (!scale.isNamed && !scale.isLog)
        return roundLabels(range, count, "");
    std::vector<std::pair<double, std::string>> labels;
    for (std::size_t step = 0; step < scale.size(); step += scale.size() / std::max(count, 2) + 1)
        labels.emplace_back(scale.positions[step], qt(scale.labels[step]).left(18).toStdString());
    return labels;
}

} // namespace

QString runTip(const study::Row& row, const std::string& metric) {
    return plainTip(qt("Run " + std::to_string(row.number) + ": " + row.text() + "\n" + metric + " is " +
                       quantityText(row.metric(metric), row.metricNames->unitOf(metric)) +
                       (row.passed() ? "" : "\n✗ " + joined(row.faults(), ", ") + ": " + row.detail)));
}

SweepChart::SweepChart() {
    setMinimumHeight(130);
    setFrameShape(QFrame::NoFrame);
    setRenderHint(QPainter::Antialiasing);
    setMouseTracking(true);
    makePlain(*chart());
}

void SweepChart::addSeries(std::size_t series) {
    const study::Scale& across = m_summary->across;
    if (across.isNamed || across.key == study::seedKey) // Names and seeds have no values between them to join.
        return;
    std::array<QList<QPointF>, 3> stretch;
    for (std::size_t step = 0; step < across.size(); ++step) {
        const double x = across.positions[step];
        const study::Summary::Cell& cell = m_summary->cell(step, series);
        if (cell.spread.count > 0)
            stretch[0] << QPointF(x, cell.spread.least), stretch[1] << QPointF(x, cell.spread.mean),
                stretch[2] << QPointF(x, cell.spread.most);
        else if (cell.runs > 0) // These runs gave no value, so break the line here.
            addStretch(series, std::exchange(stretch, {}));
    }
    addStretch(series, stretch);
}

void SweepChart::addStretch(std::size_t series, const std::array<QList<QPointF>, 3>& stretch) {
    const auto& [lows, means, highs] = stretch;
    if (means.size() < 2)
        return;
    auto* band = new QAreaSeries;
    band->setUpperSeries(new QLineSeries(band));
    band->setLowerSeries(new QLineSeries(band));
    band->upperSeries()->replace(highs);
    band->lowerSeries()->replace(lows);
    chart()->addSeries(band);
    band->setPen(Qt::NoPen);
    band->setBrush(withAlpha(seriesColour(series), 50));
    auto* line = new QLineSeries;
    line->replace(means);
    chart()->addSeries(line);
    line->setPen(QPen(seriesColour(series), 2));
}

void SweepChart::display(std::shared_ptr<const study::Summary> summary) {
    m_summary = std::move(summary);
    clearChart(*chart());
    if (!m_summary)
        return;
    const study::Scale& scale = m_summary->across;
    Extent<double> across{scale.positions.front(), scale.positions.back()};
    Extent<double> up;
    for (const study::Summary::Dot& dot : m_summary->dots)
        across.add(dot.x);
    for (const study::Summary::Cell& cell : m_summary->cells) {
        up.add(cell.spread.least);
        up.add(cell.spread.most);
    }
    m_across = scale.isNamed ? Range{-0.5, across.high + 0.5} : withRoom(across, 0.04);
    m_up = withRoom(up, 0.1);
    m_up.high += m_summary->up.size() > 1 ? m_up.width() * 0.1 : 0; // Room for the legend.
    auto labels = roundLabels(m_up, height() / 40, "");
    const bool hasGaps =
        std::ranges::any_of(m_summary->dots, [](const study::Summary::Dot& dot) { return std::isnan(dot.y); });
    if (hasGaps) {
        m_up.low -= m_up.width() * 0.16;
        labels.insert(labels.begin(), {m_up.low + m_up.width() * gapHeight, "none"});
    }
    for (std::size_t series = 0; series < m_summary->up.size(); ++series)
        addSeries(series);

    QCategoryAxis* bottom = labelledAxis(m_across, labelsAlong(scale, m_across, width() / 70), font());
    QCategoryAxis* left = labelledAxis(m_up, labels, font());
    bottom->setTitleText(qt(scale.title()).toHtmlEscaped());
    left->setTitleText(qt(m_summary->title()).toHtmlEscaped());
    attachAxes(*chart(), bottom, left);
    bottom->setRange(m_across.low, m_across.high);
    left->setRange(m_up.low, m_up.high);
    viewport()->update();
}

void SweepChart::mark(double present, std::size_t open) {
    m_present = present;
    m_open = open;
    viewport()->update();
}

QPointF SweepChart::pointOf(const study::Summary::Dot& dot) const {
    const QRectF area = chart()->plotArea();
    const auto series = static_cast<double>(m_summary->up.size());
    const double aside =
        m_summary->across.isNamed ? (static_cast<double>(dot.series) - (series - 1) / 2) * 0.6 / series : 0;
    return {area.left() + (dot.x + aside - m_across.low) / m_across.width() * area.width(),
            area.bottom() - (std::isnan(dot.y) ? gapHeight : (dot.y - m_up.low) / m_up.width()) * area.height()};
}

/// Paints the runs' dots directly. Qt Charts makes an item for each scatter point, which is too slow for thousands.
void SweepChart::drawForeground(QPainter* painter, const QRectF& /*area*/) {
    if (!m_summary)
        return;
    const Theme& theme = currentTheme();
    const QRectF area = chart()->plotArea();
    if (m_across.contains(m_present) && !m_summary->across.isNamed) {
        const double x = pointOf({m_present}).x();
        painter->setPen(QPen(theme.muted, 1, Qt::DashLine));
        painter->drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
    }
    const double size = m_summary->dots.size() > 400 ? 1.6 : 2.8;
    for (const study::Summary::Dot& dot : m_summary->dots) {
        const QPointF at = pointOf(dot);
        painter->setPen(dot.row->passed() ? QPen(Qt::NoPen) : QPen(theme.failure, size / 2 + 0.2));
        painter->setBrush(withAlpha(std::isnan(dot.y) ? theme.muted : seriesColour(dot.series), 200));
        if (dot.row->passed())
            painter->drawEllipse(at, size, size);
        else
            painter->drawLines({QLineF(at - QPointF(size, size), at + QPointF(size, size)),
                                QLineF(at - QPointF(size, -size), at + QPointF(size, -size))});
    }
    painter->setPen(QPen(theme.text, 1.5));
    painter->setBrush(Qt::NoBrush);
    for (const study::Summary::Dot& dot : m_summary->dots)
        if (dot.row->number == m_open)
            painter->drawEllipse(pointOf(dot), 7, 7);
    drawLegend(*painter);
}

void SweepChart::drawLegend(QPainter& painter) const {
    const study::Scale& up = m_summary->up;
    const QRectF area = chart()->plotArea();
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() - 1);
    painter.setFont(small);
    QPointF at = area.topLeft() + QPointF(6, 12);
    for (std::size_t series = 0; up.size() > 1 && series < up.size(); ++series) {
        const QString label = "● " + qt(up.labels[series]).left(24);
        const int wide = painter.fontMetrics().horizontalAdvance(label);
        if (at.x() + wide > area.right())
            at = {area.left() + 6, at.y() + painter.fontMetrics().height()};
        painter.setPen(seriesColour(series));
        painter.drawText(at, label);
        at.rx() += wide + 12;
    }
}

const study::Summary::Dot* SweepChart::dotNear(QPointF point) const {
    constexpr double reach = 24; // Pixels.
    if (!m_summary || m_summary->dots.empty())
        return nullptr;
    const auto distance = [&](const study::Summary::Dot& dot) { return QLineF(pointOf(dot), point).length(); };
    const auto nearest = std::ranges::min_element(m_summary->dots, {}, distance);
    return distance(*nearest) < reach ? &*nearest : nullptr;
}

void SweepChart::mouseReleaseEvent(QMouseEvent* event) {
    if (const auto* dot = event->button() == Qt::LeftButton ? dotNear(event->position()) : nullptr)
        emit chosen(dot->row);
}

void SweepChart::mouseMoveEvent(QMouseEvent* event) {
    const auto* dot = dotNear(event->position());
    viewport()->setCursor(dot ? Qt::PointingHandCursor : Qt::ArrowCursor);
    setToolTip(dot ? runTip(*dot->row, m_summary->metric) : QString());
}

} // namespace shakedown
