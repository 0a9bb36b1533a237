#pragma once

#include "panels/plots/lane_panel.h"

namespace shakedown {

/// Plots the run's profile against distance, with its thresholds, bands and riders (things that move along it).
class ProfilePanel final : public LanePanel {
    Q_OBJECT

public:
    explicit ProfilePanel(Workbench& workbench);

protected:
    [[nodiscard]] Series find(const Run& run, const std::string& name) const override;
    [[nodiscard]] std::vector<Texts> defaultLanes(const Outcome& outcome) const override;
    void present(const Outcome& outcome, std::vector<Lane> lanes) override;
    [[nodiscard]] std::vector<Marker> markersAt(const Run& run, double time) const override;

private:
    std::vector<glm::vec3> m_cut;
};

} // namespace shakedown
