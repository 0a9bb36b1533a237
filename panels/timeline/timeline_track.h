#pragma once

#include "workbench/workbench.h"

#include <QWidget>

namespace shakedown {

/// The whole run as a bar: events, failed spans, the loop and the cursor. Dragging scrubs; with Shift it sets the loop.
class TimelineTrack final : public QWidget {
    Q_OBJECT

public:
    explicit TimelineTrack(Workbench& workbench);

    [[nodiscard]] double xOf(double time) const;
    [[nodiscard]] double timeAt(double x) const;
    /// Moves the cursor to the next event, finding or bookmark, or to the previous one with −1.
    void jumpToMark(int direction);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    struct Mark {
        double time = 0;
        std::string text;
        std::optional<Severity> severity; ///< Set only for a finding.
        bool isBookmark = false;
    };

    void follow();

    Workbench& m_workbench;
    std::vector<Mark> m_marks; ///< In order of time.
    std::vector<Band> m_failures;
    double m_pressedAt = 0; ///< Time at which the drag began, in seconds.
};

} // namespace shakedown
