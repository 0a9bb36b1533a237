#pragma once

#include "workbench/workbench.h"

#include <QComboBox>
#include <QLabel>
#include <QToolBar>

namespace shakedown {

class TimelineTrack;

/// The playback controls and the timeline bar.
class TimelinePanel final : public QToolBar {
    Q_OBJECT

public:
    explicit TimelinePanel(Workbench& workbench);

    /// Every playback action, with its shortcut, for use in a menu.
    [[nodiscard]] const QList<QAction*>& commands() const { return m_commands; }

private:
    QAction* command(const QString& text, const QList<QKeySequence>& keys, const std::function<void()>& act);
    void addCommands();
    void follow();

    Workbench& m_workbench;
    TimelineTrack* m_track;
    QComboBox* m_speed;
    QLabel* m_clock;
    QLabel* m_live = nullptr;
    QAction* m_run = nullptr;
    QAction* m_loop = nullptr;
    QList<QAction*> m_commands;
};

} // namespace shakedown
