#pragma once

#include "panels/map/map_view.h"
#include "workbench/workbench.h"

#include <QTimer>
#include <QWidget>

namespace shakedown {

/// Shows the workbench's map, to pan, zoom and click. A drag moves the last picture, and does not redraw it.
class MapCanvas final : public QWidget {
    Q_OBJECT

public:
    /// What a click on the ground does.
    enum class Tool { Look, Start, Lap, Section };

    /// With `showsFirst`, the canvas shows the run's first map, for comparison beside the workbench's map.
    explicit MapCanvas(Workbench& workbench, bool showsFirst = false);

    [[nodiscard]] const MapView& view() const { return m_view; }
    void setView(MapView view);
    void moveLike(const MapCanvas& other);
    void setTool(Tool tool);
    [[nodiscard]] const Traces& traces() const { return m_overlay.traces; }

signals:
    /// `text` describes what is under the pointer.
    void hovered(const QString& text);
    void startPlaced();
    void viewMoved();
    void left();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void leaveEvent(QEvent* /*event*/) override { emit left(); }
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void follow();
    void followOverlay();
    void bringIntoSight();
    void paintCar(QPainter& painter) const;
    void paintCut(QPainter& painter) const;
    void cutTo(QPointF pixel);
    void place(const glm::vec3& point);
    void moved();
    [[nodiscard]] QString describe(QPointF pixel) const;

    Workbench& m_workbench;
    bool m_showsFirst;
    std::shared_ptr<const Map> m_map;
    MapOverlay m_overlay;
    MapView m_view;
    MapView m_pictured;
    QImage m_raster;
    QImage m_picture;
    QTimer m_rest;
    std::optional<glm::vec3> m_pointed; ///< The point last clicked in the 3D view.
    QPointF m_mouse;
    std::optional<QPointF> m_pressedAt;
    bool m_fitted = true; ///< True until the user pans or zooms.
    Tool m_tool = Tool::Look;
};

} // namespace shakedown
