#include "panels/plots/pointer_values.h"

#include "core/base/text.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/plots/curve_painter.h"

namespace shakedown {

QStringList valuesUnder(const LanePlot& plot, QPoint pointer) {
    const std::size_t lane = plot.laneAt(pointer);
    if (lane == plot.lanes().size() || !plot.axisRect(static_cast<int>(lane))->rect().contains(pointer))
        return {};
    const std::vector<Curve>& curves = plot.lanes()[lane].curves;
    const Axis& axis = curves.back().axis;
    if (axis.size() == 0)
        return {};
    const double position = axis.at(axis.rowAt(plot.positionAt(pointer.x()) + axis.usualStep() / 2));
    QStringList lines{qt(fixedText(position, decimalsFor(axis)) + " " + axis.unit)};
    for (const Curve& curve : curves)
        lines << qt(onOneLine(curve.channel.info.name + (curve.runName.empty() ? "" : " · " + curve.runName) + "  " +
                              sampleText(Series{&curve.axis, &curve.channel}.at(position), curve.channel.info)));
    return lines;
}

void paintPointerValues(QPainter& painter, const LanePlot& plot, QPoint pointer) {
    const QStringList lines = valuesUnder(plot, pointer);
    if (lines.empty())
        return;
    const Theme& theme = currentTheme();
    const QFontMetrics metrics = painter.fontMetrics();
    const QRect seen = plot.visibleRegion().boundingRect();
    QRect box(pointer + QPoint(14, 10), metrics.size(0, lines.join('\n')) + QSize(16, 8));
    if (box.right() > seen.right())
        box.moveRight(pointer.x() - 10);
    box.moveTop(std::max(std::min(box.top(), seen.bottom() - box.height()), seen.top()));
    painter.setPen(QPen(theme.muted, 0, Qt::DotLine));
    painter.drawLine(pointer.x(), plot.axisRect(0)->top(), pointer.x(),
                     plot.axisRect(plot.axisRectCount() - 1)->bottom());
    painter.setPen(theme.border);
    painter.setBrush(withAlpha(theme.field, 240));
    painter.drawRoundedRect(box, 4, 4);
    const std::vector<Curve>& curves = plot.lanes()[plot.laneAt(pointer)].curves;
    for (int line = 0; line < lines.size(); ++line) {
        painter.setPen(line == 0 ? theme.text : colourOf(curves[line - 1]));
        painter.drawText(box.topLeft() + QPoint(8, 4 + metrics.ascent() + line * metrics.lineSpacing()), lines[line]);
    }
}

} // namespace shakedown
