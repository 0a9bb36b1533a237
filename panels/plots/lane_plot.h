#pragma once

#include "core/tuning/tunable.h"
#include "panels/plots/lanes.h"

#include <qcustomplot.h>

namespace shakedown {

/// Plots stacked on one horizontal axis, so that they zoom together and share a cursor.
/// Dragging scrubs, the wheel zooms, Shift or the middle button pans, Ctrl measures, and a double click shows
/// everything. Over a vertical axis, the wheel and dragging zoom and pan that axis.
class LanePlot final : public QCustomPlot {
    Q_OBJECT

public:
    LanePlot();

    void setLanes(std::vector<Lane> lanes, std::vector<Band> bands, std::string unit);
    void setMarkers(std::vector<Marker> markers);
    /// Sets the visible horizontal range. With no range, the view shows all of the data, even as that grows.
    void setView(std::optional<Range> view);

    [[nodiscard]] const std::vector<Lane>& lanes() const { return m_lanes; }
    [[nodiscard]] const std::vector<Band>& bands() const { return m_bands; }
    [[nodiscard]] const std::vector<Marker>& markers() const { return m_markers; }
    [[nodiscard]] Range view() const;
    [[nodiscard]] bool isZoomed() const { return m_view.has_value(); }
    /// True if any axis is zoomed.
    [[nodiscard]] bool canZoomOut() const { return m_view || !m_heights.empty(); }
    void zoomOut();
    [[nodiscard]] double positionAt(double x) const;
    /// Where the mouse is, while it is over the plot with no button down.
    [[nodiscard]] std::optional<QPoint> pointer() const { return m_pointer; }
    /// The index of the lane at `point`, counting its caption. Below the last lane, returns the number of lanes.
    [[nodiscard]] std::size_t laneAt(QPoint point) const;
    /// The lane that a dragged channel would join.
    [[nodiscard]] std::optional<std::size_t> dropLane() const { return m_dropLane; }

signals:
    void scrubbed(double position);
    void measuringFrom(double position);
    void dropped(const shakedown::Texts& channels, std::size_t lane);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void buildAxes();
    void redraw();
    void scaleAxis(const Lane& lane, QCPAxis& up);
    void setDropLane(std::optional<std::size_t> lane);
    [[nodiscard]] Range whole() const;
    /// The vertical axis whose numbers are at `point`, or null.
    [[nodiscard]] QCPAxis* verticalAxisAt(QPoint point) const;

    std::vector<Lane> m_lanes;
    std::vector<Band> m_bands;
    std::vector<Marker> m_markers;
    std::string m_unit;
    std::optional<Range> m_view;
    double m_narrowest = 0; ///< Width of the narrowest view allowed, which shows a few rows.
    std::optional<std::size_t> m_dropLane;
    std::map<const QCPAxis*, QCPRange> m_heights; ///< The ranges of the vertical axes that the user has zoomed.
    QPointF m_panFrom;                            ///< The mouse's last position while panning.
    QPointer<QCPAxis> m_panned;                   ///< The vertical axis that is being dragged, if any.
    std::optional<QPoint> m_pointer;
    QImage m_picture; ///< The plot without the cursor, so that moving the cursor redraws no curve.
    bool m_stale = true;
    std::function<void(QCPPainter&)> m_drawCursor;
    QCPMarginGroup* m_margins;
    QPushButton* m_showAll;
};

} // namespace shakedown
