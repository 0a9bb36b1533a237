#include "panels/profile/profile_panel.h"

#include "panels/common/theme.h"
#include "panels/plots/lane_plot.h"

#include <cmath>

namespace shakedown {

ProfilePanel::ProfilePanel(Workbench& workbench) : LanePanel(workbench, "profiles") {
    connect(&plot(), &LanePlot::scrubbed, this, [&workbench](double distance) {
        if (workbench.outcome()->run.profiles.empty() || !workbench.outcome()->run.profiles.front().cut.empty())
            return;
        const auto time = timeAtDistance(*workbench.outcome()->simulated, distance);
        // If the cart never reaches this distance, only the camera moves there.
        workbench.focusOn({.time = time, .stretch = time ? std::nullopt : std::optional(Band{distance, distance})});
    });
    // During playback or a drive, a zoomed view follows the first rider.
    connect(&workbench.cursor(), &TimeCursor::moved, this, [this, &workbench] {
        const bool moving = workbench.cursor().running() || workbench.runs().live();
        if (!moving || !workbench.outcome())
            return;
        const std::vector<Marker> riders = markersAt(workbench.outcome()->run, workbench.cursor().time());
        const Range view = plot().view();
        if (!riders.empty() && std::isfinite(riders.front().position) && !view.contains(riders.front().position))
            plot().setView(
                Range{riders.front().position - view.width() / 10, riders.front().position + view.width() * 0.9});
    });
    connect(&workbench.selection(), &Selection::focused, this, [this](const Finding& finding) {
        if (!finding.stretch || (plot().underMouse() && QGuiApplication::mouseButtons() != Qt::NoButton))
            return;
        const double room = std::max(160.0, (finding.stretch->to - finding.stretch->from) / 2);
        plot().setView(Range{finding.stretch->from - room, finding.stretch->to + room});
    });
}

Series ProfilePanel::find(const Run& run, const std::string& name) const {
    if (run.profiles.empty())
        return {};
    return {&run.profiles.front().table.axis, run.profiles.front().table.find(name)};
}

std::vector<Texts> ProfilePanel::defaultLanes(const Outcome& outcome) const {
    if (!outcome.run.profiles.empty() && !outcome.run.profiles.front().cut.empty())
        return {outcome.run.profiles.front().shown};
    std::vector<Texts> lanes;
    if (!outcome.run.profiles.empty())
        for (const std::string& name : outcome.run.profiles.front().shown)
            lanes.push_back({name});
    return lanes;
}

void ProfilePanel::present(const Outcome& outcome, std::vector<Lane> lanes) {
    if (outcome.run.profiles.empty())
        return plot().setLanes({}, {}, "");
    const Profile& profile = outcome.run.profiles.front();
    if (std::exchange(m_cut, profile.cut) != profile.cut)
        plot().setView(std::nullopt);
    for (Lane& lane : lanes)
        lane.thresholds = profile.thresholds;
    plot().setLanes(std::move(lanes), profile.bands, profile.table.axis.unit);
}

std::vector<Marker> ProfilePanel::markersAt(const Run& run, double time) const {
    std::vector<Marker> markers;
    if (run.profiles.empty())
        return markers;
    const Profile& profile = run.profiles.front();
    for (const Profile::Rider& rider : profile.riders)
        if (const Series series = findSeries(run, rider.channel))
            markers.push_back({std::min(series.at(time), profile.table.axis.last()), rider.label,
                               currentTheme().of(series.channel->info)});
    return markers;
}

} // namespace shakedown
