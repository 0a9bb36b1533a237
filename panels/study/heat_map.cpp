#include "panels/study/heat_map.h"

#include "core/base/text.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/plots/axis_style.h"

namespace shakedown {
namespace {

/// Viridis, which keeps its order in grey and for colour-blind eyes.
QCPColorGradient heatColours() {
    QCPColorGradient gradient;
    gradient.setColorStops({{0, QColor(68, 1, 84)},
                            {0.25, QColor(59, 82, 139)},
                            {0.5, QColor(33, 145, 140)},
                            {0.75, QColor(94, 201, 98)},
                            {1, QColor(253, 231, 37)}});
    gradient.setNanHandling(QCPColorGradient::nhTransparent);
    return gradient;
}

void labelSteps(QCPAxis& axis, const study::Scale& scale, int room, const QFont& font) {
    styleAxis(axis, "", font);
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (std::size_t step = 0; step < scale.size(); step += scale.size() / (std::max(room, 1) + 1) + 1)
        ticker->addTick(static_cast<double>(step), qt(scale.labels[step]).left(18));
    axis.setTicker(ticker);
    axis.setRange(-0.5, static_cast<double>(scale.size()) - 0.5);
    axis.setLabel(qt(scale.title()));
    axis.grid()->setVisible(false);
}

} // namespace

HeatMap::HeatMap()
    : m_colours(new QCPColorMap(xAxis, yAxis)), m_key(new QCPColorScale(this)), m_crosses(new QCPCurve(xAxis, yAxis)),
      m_frame(new QCPItemRect(this)) {
    setMinimumHeight(130);
    plotLayout()->addElement(0, 1, m_key);
    auto* margins = new QCPMarginGroup(this);
    axisRect()->setMarginGroup(QCP::msTop | QCP::msBottom, margins);
    axisRect()->setMinimumMargins({0, 6, 2, 0});
    m_key->setMarginGroup(QCP::msTop | QCP::msBottom, margins);
    m_key->setBarWidth(10);
    m_colours->setColorScale(m_key);
    m_colours->setGradient(heatColours());
    m_colours->setInterpolate(false);
    m_crosses->setLineStyle(QCPCurve::lsNone);

    connect(this, &QCustomPlot::mouseRelease, this, [this](QMouseEvent* event) {
        if (const auto* cell = event->button() == Qt::LeftButton ? cellAt(event->position()) : nullptr)
            emit chosen(cell->example);
    });
    connect(this, &QCustomPlot::mouseMove, this, [this](QMouseEvent* event) {
        const auto* cell = cellAt(event->position());
        setCursor(cell ? Qt::PointingHandCursor : Qt::ArrowCursor);
        setToolTip(!cell ? QString()
                         : plainTip(qt("Mean " + roundedText(cell->spread.mean) + " " + m_summary->unit + " over " +
                                       counted(cell->runs, "run") + ", " + std::to_string(cell->failed) +
                                       " failing\nA click opens " + cell->example->text())));
    });
}

const study::Summary::Cell* HeatMap::cellAt(QPointF point) const {
    const double x = std::round(xAxis->pixelToCoord(point.x()));
    const double y = std::round(yAxis->pixelToCoord(point.y()));
    if (!m_summary || x < 0 || y < 0 || x >= static_cast<double>(m_summary->across.size()) ||
        y >= static_cast<double>(m_summary->up.size()))
        return nullptr;
    const study::Summary::Cell& cell = m_summary->cell(static_cast<std::size_t>(x), static_cast<std::size_t>(y));
    return cell.example ? &cell : nullptr;
}

void HeatMap::display(std::shared_ptr<const study::Summary> summary) {
    m_summary = std::move(summary);
    const Theme& theme = currentTheme();
    const auto columns = static_cast<int>(m_summary->across.size());
    const auto rows = static_cast<int>(m_summary->up.size());
    m_colours->data()->setSize(columns, rows);
    m_colours->data()->setRange(QCPRange(0, columns - 1), QCPRange(0, rows - 1));
    m_crosses->data()->clear();
    Extent<double> extent;
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) {
            const study::Summary::Cell& cell = m_summary->cell(x, y);
            m_colours->data()->setCell(x, y, cell.spread.mean);
            extent.add(cell.spread.mean);
            if (cell.failed > 0)
                m_crosses->addData(x, y);
        }
    }
    m_colours->setDataRange(extent.low < extent.high ? QCPRange(extent.low, extent.high) : paddedRange(extent));
    const double cellSize = std::min((width() - 120.0) / columns, (height() - 50.0) / rows);
    m_crosses->setScatterStyle({QCPScatterStyle::ssCross, QPen(theme.failure, cellSize > 10 ? 2 : 1), Qt::NoBrush,
                                std::clamp(cellSize * 0.45, 2.0, 9.0)});
    setBackground(theme.panel);
    labelSteps(*xAxis, m_summary->across, width() / 80, font());
    labelSteps(*yAxis, m_summary->up, height() / 30, font());
    styleAxis(*m_key->axis(), "", font());
    m_key->axis()->setLabel(qt(m_summary->title()));
    for (QCPAxis* side : m_key->axis()->axisRect()->axes())
        side->setBasePen(Qt::NoPen);
    m_frame->setPen(QPen(theme.text, 2));
    replot(rpQueuedReplot);
}

void HeatMap::mark(const study::Row* open) {
    m_frame->setVisible(open && m_summary);
    if (m_frame->visible()) {
        const QPointF centre(static_cast<double>(m_summary->across.stepOf(*open)),
                             static_cast<double>(m_summary->up.stepOf(*open)));
        m_frame->topLeft->setCoords(centre + QPointF(-0.5, 0.5));
        m_frame->bottomRight->setCoords(centre + QPointF(0.5, -0.5));
    }
    replot(rpQueuedReplot);
}

} // namespace shakedown
