#pragma once

#include "panels/viewport/render_thread.h"
#include "panels/viewport/ruler.h"
#include "workbench/workbench.h"

#include <QActionGroup>
#include <QMenu>
#include <QVariantAnimation>

namespace shakedown {

class PickCard;

/// The 3D view. It paints the last finished picture, so it never waits for the renderer. During motion it renders at a
/// resolution that keeps up, and when motion stops it renders once more at full quality.
class ViewportPanel final : public QWidget {
    Q_OBJECT

public:
    explicit ViewportPanel(Workbench& workbench);
    ~ViewportPanel() override;

    [[nodiscard]] QList<QAction*> cameraActions() const { return m_cameras->actions(); }
    [[nodiscard]] QMenu* toolsMenu() const { return m_toolsMenu; }
    [[nodiscard]] const Ruler& ruler() const { return m_ruler; }
    [[nodiscard]] QMenu* layersMenu() const { return m_layersMenu; }
    [[nodiscard]] const std::optional<ViewFrame>& frame() const { return m_frame; }
    /// True if the full-quality picture of the current state is showing, or there is nothing to show.
    [[nodiscard]] bool settled() const {
        return !m_stale && m_rig.flown == 1 && !m_rest.isActive() && !(m_renderer && m_renderer->busy());
    }

signals:
    void frameShown();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void addControls();
    void addTools();
    void followWorkbench();
    void focusOn(const Finding& finding);
    [[nodiscard]] ViewRequest currentRequest() const;
    void setCamera(CameraRig rig);
    void invalidate();
    void render(bool fine);
    void accept(const ViewFrame& frame);
    void adaptQuality(double seconds);
    void nameCameras(bool isFlat);
    void listLayers();
    void flyTo(const Spot& spot);
    /// Handles a click in the view, for a run that has a map.
    void clickTrack(const QMouseEvent& event);
    /// While the user drives a source that takes mouse input, passes the event to that source and returns true.
    bool playWith(const QMouseEvent& event);

    Workbench& m_workbench;
    std::unique_ptr<RenderThread> m_renderer; ///< Made when first needed.
    std::optional<ViewFrame> m_frame;
    CameraRig m_rig;
    std::set<std::string> m_switchedLayers;
    QActionGroup* m_cameras;
    QMenu* m_layersMenu;
    QMenu* m_toolsMenu;
    QAction *m_wireframe{}, *m_xRay{}, *m_measure{};
    PickCard* m_card;
    Ruler m_ruler;
    std::string m_owner; ///< These three are as in `ViewRequest`.
    std::string m_litName;
    std::shared_ptr<const Traces> m_traces;
    QTimer m_rest;
    QVariantAnimation m_flight;
    bool m_cameraChosen = false; ///< While false, the first drawing chooses the camera mode.
    bool m_stale = false;
    bool m_fine = false; ///< The frame being rendered is at full quality.
    float m_movingQuality = 1;
    double m_usualSeconds = 0.02; ///< Smoothed render time of a frame during motion.
    QPointF m_mouse;
    QPointF m_pressedAt;
};

} // namespace shakedown
