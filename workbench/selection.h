#pragma once

#include "core/output/outputs.h"
#include <QObject>

namespace shakedown {

/// What the user is looking at, shared between panels: the plotted channels, and the finding in focus.
class Selection : public QObject {
    Q_OBJECT

public:
    /// The plotted channels, top to bottom. Other views use them as their initial channels.
    [[nodiscard]] const Texts& plotted() const { return m_plotted; }
    void setPlotted(Texts channels) {
        if (m_plotted == channels)
            return;
        m_plotted = std::move(channels);
        emit plottedChanged();
    }

    /// The position of the finding in focus.
    [[nodiscard]] const std::optional<Spot>& spot() const { return m_spot; }
    void focusOn(const Finding& finding) {
        m_spot = finding.spot;
        emit focused(finding);
    }
    void clearSpot() { m_spot.reset(); }

    /// The name of the chosen body of the run's world. Empty if there is none.
    [[nodiscard]] const std::string& body() const { return m_body; }
    void chooseBody(std::string name) {
        m_body = std::move(name);
        emit bodyChosen();
    }

signals:
    void bodyChosen();
    /// A material or a node of the track was chosen, for the views to light up. Empty for none.
    void nameChosen(const std::string& name);
    void tunableWanted(const std::string& key);
    void plottedChanged();
    /// Asks for a new plot of `channels`.
    void plotWanted(const shakedown::Texts& channels);
    void channelChosen(const std::string& channel);
    void focused(const shakedown::Finding& finding);
    /// A click in the 3D view, on a run that has a map.
    void pointedAt(const glm::vec3& point);

private:
    Texts m_plotted;
    std::string m_body;
    std::optional<Spot> m_spot;
};

} // namespace shakedown
