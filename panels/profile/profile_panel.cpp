#include "panels/profile/profile_panel.h"

#include "core/geometry/plan.h"
#include "panels/common/theme.h"
#include "panels/plots/lane_plot.h"

#include <cmath>

namespace shakedown {

namespace {

/// The car as it is seen across the cross-section `cut`. None if the car is not near it.
std::optional<Marker> carOn(const std::vector<glm::vec3>& cut, const Drawing& drawing, const Space& space) {
    constexpr float near = 6; // m
    const Segment line{onPlan(cut.front()), onPlan(cut.back())};
    if (!(line.distanceTo(onPlan(drawing.subject.position)) < near))
        return std::nullopt;
    const auto pointOf = [&](const glm::vec3& point) {
        return QPointF(glm::dot(onPlan(point) - line.from, line.to - line.from) / line.length(),
                       space.heightInFile(point.y) * space.heightSign() * space.scale);
    };
    Marker marker{pointOf(drawing.subject.position).x(), "car", QColor(0xf2762e)};
    for (const Shape& shape : drawing.shapes)
        for (std::size_t i = 0; i < shape.mesh->indices.size(); ++i)
            (i % 3 == 0 ? marker.silhouette.emplace_back() : marker.silhouette.back())
                << pointOf(shape.pose * glm::vec4(shape.mesh->vertices[shape.mesh->indices[i]].position, 1));
    return marker;
}

} // namespace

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
    if (const Outcome& outcome = *workbench().outcome();
        !profile.cut.empty() && outcome.animator && run.hasFrames() && workbench().map())
        if (auto car = carOn(profile.cut, outcome.animator->drawingAt(*outcome.simulated, time, false),
                             workbench().map()->backdrop->space))
            markers.push_back(std::move(*car));
    for (const Profile::Rider& rider : profile.riders)
        if (const Series series = findSeries(run, rider.channel))
            markers.push_back({std::min(series.at(time), profile.table.axis.last()), rider.label,
                               currentTheme().of(series.channel->info)});
    return markers;
}

} // namespace shakedown
