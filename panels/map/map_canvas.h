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
    explicit MapCanvas(Workbench& workbench);

    [[nodiscard]] const MapView& view() const { return m_view; }
    void setView(MapView view);
    /// The next click on ground then moves the start.
    void setPlacingStart(bool placing);

signals:
    /// What lies under the pointer.
    void hovered(const QString& text);
    void startPlaced();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void follow();
    void bringIntoSight();
    void moved();
    [[nodiscard]] QString describe(QPointF pixel) const;

    Workbench& m_workbench;
    std::shared_ptr<const Map> m_map;
    MapView m_view;
    MapView m_pictured;
    QImage m_picture;
    QTimer m_rest;
    std::optional<glm::vec3> m_pointed; ///< In the 3D view.
    QPointF m_mouse;
    std::optional<QPointF> m_pressedAt;
    bool m_fitted = true; ///< The user has not moved it.
    bool m_placingStart = false;
};

} // namespace shakedown
