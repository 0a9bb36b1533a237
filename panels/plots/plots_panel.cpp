#include "panels/plots/plots_panel.h"

#include "panels/common/theme.h"
#include "panels/plots/lane_plot.h"

namespace shakedown {

PlotsPanel::PlotsPanel(Workbench& workbench) : LanePanel(workbench, "plots") {
    connect(&plot(), &LanePlot::scrubbed, this, [&workbench](double time) {
        workbench.cursor().setRunning(false);
        workbench.cursor().seek(time);
    });
    connect(&workbench, &Workbench::focused, this, [this](const Finding& finding) {
        if (const Range view = plot().view(); finding.time && !view.contains(*finding.time))
            plot().setView(Range{*finding.time - view.width() / 2, *finding.time + view.width() / 2});
    });
}

std::vector<Texts> PlotsPanel::defaultLanes(const Outcome& outcome) const {
    std::vector<Texts> lanes = outcome.setup->scene.plots;
    if (!lanes.empty())
        return lanes;
    if (!outcome.run.readouts.empty())
        lanes.push_back({outcome.run.readouts.front()});
    for (const Definition& definition : outcome.setup->scene.definitions)
        if (definition.kind == Definition::Kind::Channel && lanes.size() < 4)
            lanes.push_back({definition.name});
    return lanes;
}

void PlotsPanel::present(const Outcome& outcome, std::vector<Lane> lanes) {
    plot().setLanes(std::move(lanes), outcome.failedSpans(), "s");
}

std::vector<Marker> PlotsPanel::markersAt(const Run& /*run*/, double time) const {
    return {{time, "", currentTheme().text}};
}

} // namespace shakedown
