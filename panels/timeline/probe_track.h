#pragma once

#include "panels/timeline/timeline_track.h"

namespace shakedown {

/// The probe's steps as bars under the timeline. Dragging moves a step, or by its right end changes its length. A
/// double click edits a step, or adds one. Hidden while the scene has no probe.
class ProbeTrack final : public QWidget {
    Q_OBJECT

public:
    ProbeTrack(Workbench& workbench, const TimelineTrack& timeline);

    struct Bar {
        std::size_t step = 0; ///< Index into the scene's probe.
        QRectF box;
    };
    /// One for each step that applies under the preset in force.
    [[nodiscard]] std::vector<Bar> bars() const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    struct Drag {
        std::size_t index = 0;
        ProbeStep step; ///< As it was when the drag began.
        double fromX = 0;
        bool isByEnd = false;
        int gesture = 0;
    };

    void follow();
    [[nodiscard]] std::optional<Bar> barAt(QPointF point) const;
    [[nodiscard]] bool isAtEnd(const Bar& bar, QPointF point) const;

    Workbench& m_workbench;
    const TimelineTrack& m_timeline;
    std::optional<Drag> m_drag;
};

} // namespace shakedown
