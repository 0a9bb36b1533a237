#include "panels/plots/plots_panel.h"

#include "analysis/signals/freezes.h"
#include "core/base/text.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/plots/lane_plot.h"
#include <ranges>

namespace shakedown {
namespace {

bool isAskedAbout(const Scene& scene, const std::string& channel) {
    const QRegularExpression named("(?<![\\w.])" + QRegularExpression::escape(qt(channel)) + "(?![\\w.(])");
    return std::ranges::count(scene.moving.names, channel) > 0 ||
           std::ranges::any_of(scene.definitions, [&](const Definition& definition) {
               return definition.kind == Definition::Kind::Check &&
                      definition.formula.find(channel) != std::string::npos && qt(definition.formula).contains(named);
           });
}

/// Default lanes for a log with no layout: channels that its checks name, a speed, channels that change, and a state.
std::vector<Texts> lanesWorthSeeing(const Outcome& outcome) {
    const std::size_t most = outcome.animator ? 3 : 5;
    const auto rank = [&](const Channel& channel) {
        const std::string name = lowered(channel.info.name);
        const auto extent = channel.values.extent();
        if (isAskedAbout(outcome.setup->scene, channel.info.name))
            return 0;
        if (!moves(channel) || extent.high - extent.low < 1e-12)
            return extent.empty() ? 5 : 4;
        if (name == lowered(outcome.run.tables.front().axis.alias) ||
            std::ranges::count(outcome.path, channel.info.name) > 0)
            return 3;
        return name.ends_with("speed") || name.ends_with("velocity") || name.ends_with("rpm") ? 1 : 2;
    };
    std::multimap<int, std::string> ranked;
    std::string state;
    for (const Channel& channel : outcome.run.tables.front().channels) {
        if (channel.info.states.empty())
            ranked.emplace(rank(channel), channel.info.name);
        else if (state.empty() && channel.info.states.size() > 1)
            state = channel.info.name;
    }
    std::vector<Texts> lanes;
    for (auto entry = ranked.begin(); entry != ranked.end() && lanes.size() < most; ++entry)
        lanes.push_back({entry->second});
    if (!state.empty())
        lanes.push_back({state});
    return lanes;
}

} // namespace

PlotsPanel::PlotsPanel(Workbench& workbench) : LanePanel(workbench, "plots") {
    TimeCursor& cursor = workbench.cursor();
    connect(&plot(), &LanePlot::scrubbed, this, [&cursor](double time) {
        cursor.setRunning(false);
        cursor.seek(time);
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
    std::vector<Texts> lanes = outcome.setup->scene.plots;
    if (!lanes.empty())
        return lanes;
    const std::size_t readouts = outcome.setup->traits().hasOwnWindow ? outcome.run.readouts.size() : 1;
    for (const std::string& name : outcome.run.readouts | std::views::take(readouts))
        lanes.push_back({name});
    if (lanes.empty() && outcome.run.hasFrames())
        lanes = lanesWorthSeeing(outcome);
    const std::size_t most = lanes.size() + 3;
    for (const Definition& definition : outcome.setup->scene.definitions)
        if (definition.kind == Definition::Kind::Channel && lanes.size() < most &&
            std::ranges::count(lanes, Texts{definition.name}) == 0)
            lanes.push_back({definition.name});
    return lanes;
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
