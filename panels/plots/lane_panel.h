#pragma once

#include "panels/plots/lanes.h"
#include "workbench/workbench.h"

#include <QMenu>
#include <QScrollArea>

namespace shakedown {

class LanePlot;

/// Base of the Plots and Profile panels: a stack of lanes (plots that share a horizontal axis), and the user's choice
/// of channels in them, which is remembered for each file.
class LanePanel : public QScrollArea {
    Q_OBJECT

public:
    /// Adds channels to `lane`, or to a new lane if there is no such lane. A channel on another axis is ignored.
    void addChannels(const Texts& names, std::size_t lane);
    void saveAsPicture();
    [[nodiscard]] std::vector<Texts> shownLanes() const;
    [[nodiscard]] LanePlot& plot() const { return *m_plot; }

protected:
    /// `settingsGroup` is where the choice of channels is kept.
    LanePanel(Workbench& workbench, QString settingsGroup);

    [[nodiscard]] virtual Series find(const Run& run, const std::string& name) const = 0;
    [[nodiscard]] virtual std::vector<Texts> defaultLanes(const Outcome& outcome) const = 0;
    /// Gives the lanes to the plot, with whatever is drawn around them.
    virtual void present(const Outcome& outcome, std::vector<Lane> lanes) = 0;
    [[nodiscard]] virtual std::vector<Marker> markersAt(const Run& run, double time) const = 0;

    /// Lets a subclass add to the context menu. `lane` names the channels of the lane under the mouse.
    virtual void addToMenu(QMenu& /*menu*/, const Texts& /*lane*/) {}

    [[nodiscard]] Workbench& workbench() const { return m_workbench; }
    void contextMenuEvent(QContextMenuEvent* event) override;
    /// With no lanes, goes back to the scene's.
    void choose(std::optional<std::vector<Texts>> lanes);
    [[nodiscard]] bool isArranged() const { return m_chosen.has_value(); }

private:
    void follow();
    void followCursor();
    /// An entry of a lane is a channel's name, which may end in `rightAxisMark`.
    [[nodiscard]] std::string channelOf(const std::string& entry) const;
    void addLaneActions(QMenu& menu, const std::vector<Texts>& lanes, std::size_t lane);
    /// The curves for a name: the channel in each compared run and in the open run, or its difference from each run.
    [[nodiscard]] std::vector<Curve> curvesOf(const std::string& name) const;
    [[nodiscard]] bool canShow(const std::string& name) const;
    [[nodiscard]] QString settingsKey() const;

    Workbench& m_workbench;
    QString m_settingsGroup;
    LanePlot* m_plot;
    QTimer m_cursorPace;
    std::optional<std::vector<Texts>> m_chosen; ///< The user's lanes. If unset, the scene's are shown.
};

} // namespace shakedown
