#pragma once

#include "panels/plots/lane_panel.h"

namespace shakedown {

/// Channels against time, with the spans in which a check fails, both cursors and the bookmarks.
class PlotsPanel final : public LanePanel {
    Q_OBJECT

public:
    explicit PlotsPanel(Workbench& workbench);

protected:
    [[nodiscard]] Series find(const Run& run, const std::string& name) const override { return findSeries(run, name); }
    [[nodiscard]] std::vector<Texts> defaultLanes(const Outcome& outcome) const override;
    void present(const Outcome& outcome, std::vector<Lane> lanes) override;
    [[nodiscard]] std::vector<Marker> markersAt(const Run& run, double time) const override;
    void addToMenu(QMenu& menu, const Texts& lane) override;

private:
    void bringIntoView(double time, double shareOfWidth);

    bool m_keepsUp = false; ///< The cursor has just moved to the end of a growing log.
};

} // namespace shakedown
