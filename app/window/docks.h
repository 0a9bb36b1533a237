#pragma once

#include "workbench/workbench.h"

#include <QDockWidget>
#include <QMainWindow>

namespace shakedown {

/// The docked panels and their layout. The layout is remembered for each file. A new file starts with the panels that
/// are useful for it.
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
        if (!panel->isVisible())
            endFilling();
        if (auto* dock = qobject_cast<QDockWidget*>(panel->parentWidget())) {
            dock->show();
            dock->raise();
        }
        return *panel;
    }

    /// The dock or the central widget that is under the pointer, or else that has the focus.
    [[nodiscard]] QWidget& partInHand() const;
    /// Makes `partInHand` fill the window, or brings the other panels back.
    void toggleFilling();
    /// Brings a dock or the central widget to the front, and gives it the keyboard focus.
    void goTo(QWidget& part);
    /// Moves the focus to the next open panel if `step` is 1, or to the previous panel if it is −1.
    void goToNext(int step);
    /// Handles Tab: moves the focus to the next or previous visible widget, going through one panel at a time.
    bool tab(bool forward);

    /// Qt takes all the height that a window loses from its middle. This takes it from the bottom docks as well.
    void makeRoomForTheView();

    void showStudies() { showTall(*m_studies); }

    /// For a log with nothing to draw, the plots leave their dock for the middle of the window.
    [[nodiscard]] QWidget* plotsPanel() const { return m_plotsPanel; }
    [[nodiscard]] bool plotsAreCentral() const { return m_plotsAreCentral; }

signals:
    void plotsMoved();

private:
    QDockWidget* add(const QString& title, QWidget* panel);
    /// Gives the dock the whole right side, which it needs for a chart and a table.
    void showTall(QDockWidget& tall);
    void endFilling();
    void followDocument();
    void followOutcome();
    void offerUsefulDocks();
    /// The docks that the scene's `views` ask for.
    [[nodiscard]] QList<QDockWidget*> featuredViews() const;
    [[nodiscard]] bool hasProfile() const;
    /// The dock that is in front beside the plots.
    [[nodiscard]] QDockWidget* cornerDock(bool hasPicture) const;
    [[nodiscard]] QString layoutKey() const;
    void placeDocks(bool tall);
    void layOutForTrack();
    void layOutForPlaces();
    void sizeDocks(bool tall, bool frames, QDockWidget* side, QDockWidget* corner);

    QMainWindow& m_window;
    Workbench& m_workbench;
    QList<QDockWidget*> m_all;
    QList<QDockWidget*> m_views; ///< The docks that share a corner with the profile.
    QDockWidget *m_tunables, *m_channels, *m_formulas, *m_marks, *m_checks, *m_metrics, *m_tables, *m_cost, *m_plots,
        *m_profile, *m_range, *m_compare, *m_map, *m_roles, *m_launches, *m_link, *m_studies, *m_bodies, *m_picture,
        *m_explore, *m_scene, *m_messages;
    QWidget* m_plotsPanel;
    bool m_plotsAreCentral = false;
    bool m_awaitsRun = false;     ///< True until a log or a game gives data, which decides the useful panels.
    bool m_isForProfiles = false; ///< The layout is for a game with no frames, though it may send some later.
    bool m_isLinked = false;
    bool m_hasWorld = false;
    std::string m_sourceName;
    QByteArray m_beforeFilling; ///< The layout to go back to, while one panel fills the window.
    std::size_t m_comparedRuns = 0;
    QString m_layoutKey; ///< Settings key for the shown file's layout.
};

} // namespace shakedown
