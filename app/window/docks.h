#pragma once

#include "workbench/workbench.h"

#include <QDockWidget>
#include <QMainWindow>

namespace shakedown {

/// The docked panels and where they stand. Each file's layout is remembered; a new one starts with the panels that
/// it has a use for.
class Docks : public QObject {
    Q_OBJECT

public:
    Docks(QMainWindow& window, Workbench& workbench);

    [[nodiscard]] const QList<QDockWidget*>& all() const { return m_all; }
    [[nodiscard]] QList<QAction*> toggleActions() const;
    void remember() const;
    void resetLayout();

    /// Brings the panel of that type to the front.
    template <class Panel>
    Panel& raise() {
        auto* panel = m_window.findChild<Panel*>();
        if (auto* dock = qobject_cast<QDockWidget*>(panel->parentWidget())) {
            dock->show();
            dock->raise();
        }
        return *panel;
    }

    /// Brings a dock, or the middle of the window, to the front and gives it the keys.
    void goTo(QWidget& part);
    /// To the next open panel, or with −1 the one before.
    void goToNext(int step);
    /// Moves the focus among what is in sight, a panel at a time.
    bool tab(bool forward);

    /// Gives the sweep panel the whole right side, which it needs for a chart and a table.
    void showStudies();

    /// For a log with nothing to draw, the plots leave their dock for the middle of the window.
    [[nodiscard]] QWidget* plotsPanel() const { return m_plotsPanel; }
    [[nodiscard]] bool plotsAreCentral() const { return m_plotsAreCentral; }

signals:
    void plotsMoved();

private:
    QDockWidget* add(const QString& title, QWidget* panel);
    void followDocument();
    void followOutcome();
    void offerUsefulDocks();
    /// Those that the scene's `views` ask for.
    [[nodiscard]] QList<QDockWidget*> featuredViews() const;
    [[nodiscard]] bool hasProfile() const;
    [[nodiscard]] QString layoutKey() const;
    void placeDocks(bool tall);
    void layOutForTrack();
    void layOutForPlaces();
    void sizeDocks(bool tall, bool frames, QDockWidget* side, QDockWidget* corner);

    QMainWindow& m_window;
    Workbench& m_workbench;
    QList<QDockWidget*> m_all;
    QList<QDockWidget*> m_views; ///< Those that share a corner with the profile.
    QDockWidget *m_tunables, *m_channels, *m_formulas, *m_marks, *m_checks, *m_metrics, *m_tables, *m_cost, *m_plots,
        *m_profile, *m_range, *m_compare, *m_map, *m_roles, *m_launches, *m_link, *m_studies;
    QWidget* m_plotsPanel;
    bool m_plotsAreCentral = false;
    bool m_awaitsRun = false;     ///< What a log or a game has a use for is not known until it has given something.
    bool m_isForProfiles = false; ///< The layout is for a game with no frames, though it may send some later.
    bool m_isLinked = false;
    std::size_t m_comparedRuns = 0;
    QString m_layoutKey; ///< Of the file whose layout is showing.
};

} // namespace shakedown
