#pragma once

#include "panels/plots/lanes.h"
#include "workbench/workbench.h"

#include <QMenu>
#include <QScrollArea>

namespace shakedown {

class LanePlot;

/// What the plots and the profile share: a stack of lanes, and the user's choice of channels in them, which is
/// remembered for each file.
class LanePanel : public QScrollArea {
    Q_OBJECT

public:
    /// To a new lane, unless `lane` is one that exists. A channel on another axis is ignored.
    void addChannels(const Texts& names, std::size_t lane);
    void saveAsPicture();
    [[nodiscard]] LanePlot& plot() const { return *m_plot; }

protected:
    /// `settingsGroup` is where the choice of channels is kept.
    LanePanel(Workbench& workbench, QString settingsGroup);

    [[nodiscard]] virtual Series find(const Run& run, const std::string& name) const = 0;
    [[nodiscard]] virtual std::vector<Texts> defaultLanes(const Outcome& outcome) const = 0;
    /// Gives the lanes to the plot, with whatever is drawn around them.
    virtual void present(const Outcome& outcome, std::vector<Lane> lanes) = 0;
    [[nodiscard]] virtual std::vector<Marker> markersAt(const Run& run, double time) const = 0;

    /// `lane` holds the channels under the mouse.
    virtual void addToMenu(QMenu& /*menu*/, const Texts& /*lane*/) {}

    [[nodiscard]] Workbench& workbench() const { return m_workbench; }
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void follow();
    void followCursor();
    void choose(std::optional<std::vector<Texts>> lanes);
    [[nodiscard]] std::vector<Texts> shownLanes() const;
    /// A channel with that of each compared run behind it, or its difference from each.
    [[nodiscard]] std::vector<Curve> curvesOf(const std::string& name) const;
    [[nodiscard]] bool canShow(const std::string& name) const;
    [[nodiscard]] QString settingsKey() const;

    Workbench& m_workbench;
    QString m_settingsGroup;
    LanePlot* m_plot;
    QTimer m_cursorPace;
    std::optional<std::vector<Texts>> m_chosen; ///< None follows the scene.
};

} // namespace shakedown
