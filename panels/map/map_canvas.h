#pragma once

#include "panels/map/map_view.h"
#include "workbench/workbench.h"

#include <QTimer>
#include <QWidget>

namespace shakedown {

/// The workbench's map, to pan, zoom and click. While it is dragged, the last picture is moved and not drawn again.
class MapCanvas final : public QWidget {
    Q_OBJECT

public:
    /// What a click on the ground does.
    enum class Tool { Look, Start, Lap, Section };

    /// One that `showsFirst` has the run's first map, to stand beside the workbench's.
    explicit MapCanvas(Workbench& workbench, bool showsFirst = false);

    [[nodiscard]] const MapView& view() const { return m_view; }
    void setView(MapView view);
    void moveLike(const MapCanvas& other);
    void setTool(Tool tool);
    [[nodiscard]] const Traces& traces() const { return m_traces; }

signals:
    /// What lies under the pointer.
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
    void followLaunches();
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
    Traces m_traces;
    MapView m_view;
    MapView m_pictured;
    QImage m_raster;
    QImage m_picture;
    QTimer m_rest;
    std::optional<glm::vec3> m_pointed; ///< In the 3D view.
    QPointF m_mouse;
    std::optional<QPointF> m_pressedAt;
    bool m_fitted = true; ///< The user has not moved it.
    Tool m_tool = Tool::Look;
};

} // namespace shakedown
