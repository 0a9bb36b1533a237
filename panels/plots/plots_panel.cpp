#include "panels/plots/plots_panel.h"

#include "core/base/text.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/plots/lane_plot.h"
#include "runner/evaluate/default_plots.h"
#include "workbench/changes.h"

namespace shakedown {

PlotsPanel::PlotsPanel(Workbench& workbench) : LanePanel(workbench, "plots") {
    TimeCursor& cursor = workbench.cursor();
    connect(&plot(), &LanePlot::scrubbed, this, [&cursor](double time) {
        cursor.setRunning(false);
        cursor.seek(time);
    });
    connect(&workbench, &Workbench::arrangementWanted, this, [this, &workbench] {
        if (isArranged() && workbench.outcome() && workbench.change(plotsChange(*workbench.setup(), shownLanes())))
            choose(std::nullopt);
    });
    connect(&plot(), &LanePlot::measuringFrom, &cursor, &TimeCursor::setSecond);
    connect(&cursor, &TimeCursor::moved, this, [this, &workbench, &cursor] {
        if (workbench.isGrowing() && cursor.time() >= cursor.whole().high)
            m_keepsUp = true;
        else if (QGuiApplication::mouseButtons() == Qt::NoButton)
            bringIntoView(cursor.time(), cursor.running() ? 0.1 : 0.5);
    });
    connect(&workbench.selection(), &Selection::focused, this, [this, &workbench](const Finding& finding) {
        if (finding.time)
            bringIntoView(*finding.time, 0.5);
        if (!finding.channels.empty() &&
            std::ranges::find_first_of(finding.channels, workbench.selection().plotted()) == finding.channels.end())
            addChannels({finding.channels.front()}, std::string::npos);
    });
}

void PlotsPanel::bringIntoView(double time, double shareOfWidth) {
    if (const Range view = plot().view(); plot().isZoomed() && !view.contains(time))
        plot().setView(Range{time - view.width() * shareOfWidth, time + view.width() * (1 - shareOfWidth)});
}

std::vector<Texts> PlotsPanel::defaultLanes(const Outcome& outcome) const {
    // The document may be a little ahead of the outcome.
    const std::vector<Texts>& latest =
        workbench().setup() ? workbench().setup()->scene.plots : outcome.setup->scene.plots;
    return latest.empty() ? defaultPlotsOf(outcome) : latest;
}

void PlotsPanel::present(const Outcome& outcome, std::vector<Lane> lanes) {
    Texts names;
    for (const Lane& lane : lanes)
        for (const Curve& curve : lane.curves)
            if (findSeries(outcome.run, curve.channel.info.name) &&
                std::ranges::count(names, curve.channel.info.name) == 0)
                names.push_back(curve.channel.info.name);
    plot().setLanes(std::move(lanes), outcome.failedSpans(), "s");
    if (std::exchange(m_keepsUp, false))
        bringIntoView(outcome.run.end(), 1);
    workbench().selection().setPlotted(std::move(names));
}

std::vector<Marker> PlotsPanel::markersAt(const Run& /*run*/, double time) const {
    const Theme& theme = currentTheme();
    const TimeCursor& cursor = workbench().cursor();
    std::vector<Marker> markers{{time, "", theme.text}};
    if (const auto second = cursor.second())
        markers.push_back({*second, "Δ " + fixedText(std::abs(time - *second), cursor.decimals()) + " s", theme.accent,
                           Marker::Role::SecondCursor});
    for (const Bookmark& bookmark : workbench().outcome()->setup->scene.bookmarks)
        markers.push_back({bookmark.time, bookmark.note, theme.success, Marker::Role::Bookmark});
    return markers;
}

void PlotsPanel::addToMenu(QMenu& menu, const Texts& lane) {
    const Outcome& outcome = *workbench().outcome();
    for (const std::string& name : lane)
        if (!outcome.references.empty() && hasDifference(outcome.run, outcome.references.front(), name))
            menu.addAction("Plot the Difference in " + plainCaption(qt(name)), this,
                           [this, name] { addChannels({differenceName(name)}, std::string::npos); });
    if (const Range range = workbench().cursor().range(); workbench().cursor().second() && range.width() > 0)
        menu.addAction("Zoom to the Range", this, [this, range] { plot().setView(range); });
}

} // namespace shakedown
