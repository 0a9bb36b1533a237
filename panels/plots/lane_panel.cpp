#include "panels/plots/lane_panel.h"

#include "panels/common/pictures.h"
#include "panels/common/widgets.h"
#include "panels/plots/lane_plot.h"

namespace shakedown {

LanePanel::LanePanel(Workbench& workbench, QString settingsGroup)
    : m_workbench(workbench), m_settingsGroup(std::move(settingsGroup)), m_plot(new LanePlot) {
    setWidget(m_plot);
    setWidgetResizable(true);
    setMinimumSize(260, 110);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(m_plot, &LanePlot::dropped, this, &LanePanel::addChannels);
    connect(&workbench.selection(), &Selection::plotWanted, this,
            [this](const Texts& names) { addChannels(names, std::string::npos); });
    connect(&workbench, &Workbench::outcomeChanged, this, &LanePanel::follow);
    // Limit the updates during playback: nobody reads sixty values a second, and the 3D view needs the time.
    m_cursorPace.setSingleShot(true);
    m_cursorPace.setInterval(40);
    connect(&m_cursorPace, &QTimer::timeout, this, &LanePanel::followCursor);
    connect(&workbench.cursor(), &TimeCursor::moved, this, [this] {
        if (!m_workbench.cursor().running())
            followCursor();
        else if (!m_cursorPace.isActive())
            m_cursorPace.start();
    });
    connect(&workbench, &Workbench::documentReplaced, this, [this] {
        m_plot->zoomOut();
        m_chosen.reset();
        if (!m_workbench.setup() || !QSettings().contains(settingsKey()))
            return;
        m_chosen.emplace();
        for (const QVariant& lane : QSettings().value(settingsKey()).toList())
            std::ranges::transform(lane.toStringList(), std::back_inserter(m_chosen->emplace_back()),
                                   &QString::toStdString);
    });
}

QString LanePanel::settingsKey() const {
    return m_settingsGroup + "/" + fileKey(m_workbench.setup()->opening.file);
}

std::vector<Texts> LanePanel::shownLanes() const {
    const Outcome& outcome = *m_workbench.outcome();
    std::vector<Texts> lanes = m_chosen ? *m_chosen : defaultLanes(outcome);
    for (Texts& lane : lanes)
        std::erase_if(lane, [&](const std::string& entry) { return !canShow(channelOf(entry)); });
    std::erase(lanes, Texts{});
    return lanes;
}

void LanePanel::choose(std::optional<std::vector<Texts>> lanes) {
    m_chosen = std::move(lanes);
    QVariantList stored;
    for (const Texts& lane : m_chosen.value_or(std::vector<Texts>{})) {
        QStringList names;
        std::ranges::transform(lane, std::back_inserter(names), qt);
        stored.push_back(names);
    }
    if (m_chosen)
        QSettings().setValue(settingsKey(), stored);
    else
        QSettings().remove(settingsKey());
    follow();
}

std::string LanePanel::channelOf(const std::string& entry) const {
    return find(m_workbench.outcome()->run, entry) ? entry : plottedChannel(entry);
}

bool LanePanel::canShow(const std::string& name) const {
    const Outcome& outcome = *m_workbench.outcome();
    const std::optional<std::string> channel = find(outcome.run, name) ? std::nullopt : differenceNamed(name);
    if (!channel)
        return static_cast<bool>(find(outcome.run, name));
    return find(outcome.run, *channel) && std::ranges::any_of(outcome.references, [&](const Reference& reference) {
               return hasDifference(outcome.run, reference, *channel);
           });
}

std::vector<Curve> LanePanel::curvesOf(const std::string& name) const {
    const Outcome& outcome = *m_workbench.outcome();
    const Series own = find(outcome.run, name);
    std::vector<Curve> curves;
    for (std::size_t i = 0; i < outcome.references.size(); ++i) {
        const Reference& reference = outcome.references[i];
        if (const Series theirs = find(reference.run, name); own && theirs)
            curves.push_back({*theirs.axis, *theirs.channel, i + 1, reference.name});
        else if (auto difference = own ? std::nullopt : differenceOf(outcome.run, reference, *differenceNamed(name)))
            curves.push_back({*find(outcome.run, *differenceNamed(name)).axis, std::move(*difference),
                              curves.empty() ? 0 : i + 1, reference.name});
    }
    if (own)
        curves.push_back({*own.axis, *own.channel});
    return curves;
}

void LanePanel::addChannels(const Texts& names, std::size_t lane) {
    if (!m_workbench.outcome() ||
        std::ranges::none_of(names, [this](const std::string& name) { return canShow(name); }))
        return;
    std::vector<Texts> lanes = shownLanes();
    const bool isNew = lane >= lanes.size();
    Texts& target = isNew ? lanes.emplace_back() : lanes[lane];
    for (const std::string& name : names)
        if (std::ranges::count(target, name, [this](const std::string& entry) { return channelOf(entry); }) == 0)
            target.push_back(name);
    choose(std::move(lanes));
    if (isNew)
        QTimer::singleShot(0, this, [this] { ensureVisible(0, m_plot->minimumHeight()); });
}

void LanePanel::saveAsPicture() {
    savePicture(*m_plot, pictureOf(*m_plot), m_workbench);
}

void LanePanel::follow() {
    const Outcome* outcome = m_workbench.outcome();
    if (!outcome)
        return m_plot->setLanes({}, {}, "");
    std::vector<Lane> lanes;
    for (const Texts& names : shownLanes()) {
        Lane& lane = lanes.emplace_back();
        for (const std::string& entry : names)
            for (Curve& curve : curvesOf(channelOf(entry)))
                lane.curves.emplace_back(std::move(curve)).isOnRight = entry != channelOf(entry);
        lane.separateUnits();
        // The open run's curves lie on top, and its strips come first.
        std::ranges::stable_partition(
            lane.curves, [strips = lane.isStates()](const Curve& curve) { return (curve.reference == 0) == strips; });
    }
    present(*outcome, std::move(lanes));
    followCursor();
}

void LanePanel::followCursor() {
    if (m_workbench.outcome())
        m_plot->setMarkers(markersAt(m_workbench.outcome()->run, m_workbench.cursor().time()));
}

void LanePanel::addLaneActions(QMenu& menu, const std::vector<Texts>& lanes, std::size_t lane) {
    const auto offer = [&](const QString& text, const std::function<void(Texts&)>& change) {
        std::vector<Texts> changed = lanes;
        change(changed[lane]);
        menu.addAction(plainCaption(text), this, [this, changed] { choose(changed); });
    };
    Texts names;
    for (const std::string& entry : lanes[lane])
        offer("Remove " + qt(names.emplace_back(channelOf(entry))),
              [&](Texts& entries) { std::erase(entries, entry); });
    offer("Remove This Plot", [](Texts& entries) { entries.clear(); });
    menu.addSeparator();
    for (std::size_t i = 1; i < names.size(); ++i) {
        const bool isMarked = names[i] != lanes[lane][i];
        const auto isOnRight = [&](const Curve& curve) {
            return curve.isOnRight && curve.channel.info.name == names[i];
        };
        if (isMarked || std::ranges::none_of(m_plot->lanes().at(lane).curves, isOnRight))
            offer(qt(names[i]) + (isMarked ? ": Choose the Axis by Unit" : ": Use the Right Axis"),
                  [&](Texts& entries) { entries[i] = isMarked ? names[i] : names[i] + std::string(rightAxisMark); });
    }
    addToMenu(menu, names);
}

void LanePanel::contextMenuEvent(QContextMenuEvent* event) {
    if (!m_workbench.outcome())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const std::vector<Texts> lanes = shownLanes();
    if (const std::size_t lane = m_plot->laneAt(m_plot->mapFromGlobal(event->globalPos())); lane < lanes.size())
        addLaneActions(*menu, lanes, lane);
    menu->addAction("Zoom Out Fully", m_plot, &LanePlot::zoomOut);
    menu->addAction("Back to the Scene's Plots", this, [this] { choose(std::nullopt); })
        ->setEnabled(m_chosen.has_value());
    menu->addSeparator();
    menu->addAction("Save as PNG or PDF…", this, &LanePanel::saveAsPicture);
    menu->popup(event->globalPos());
}

} // namespace shakedown
