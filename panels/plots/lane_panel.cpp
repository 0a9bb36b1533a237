#include "panels/plots/lane_panel.h"

#include "panels/common/widgets.h"
#include "panels/plots/lane_plot.h"

namespace shakedown {

LanePanel::LanePanel(Workbench& workbench, QString settingsGroup)
    : m_workbench(workbench), m_settingsGroup(std::move(settingsGroup)), m_plot(new LanePlot) {
    setWidget(m_plot);
    setWidgetResizable(true);
    setMinimumSize(260, 110);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(m_plot, &LanePlot::dropped, this, &LanePanel::addChannel);
    connect(&workbench, &Workbench::outcomeChanged, this, &LanePanel::follow);
    // Nobody reads sixty values a second, and the 3D view has better use for the time.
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
        m_plot->setView(std::nullopt);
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
        std::erase_if(lane, [&](const std::string& name) { return !find(outcome.run, name); });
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

void LanePanel::addChannel(const std::string& name, std::size_t lane) {
    if (!m_workbench.outcome() || !find(m_workbench.outcome()->run, name))
        return;
    std::vector<Texts> lanes = shownLanes();
    Texts& target = lane < lanes.size() ? lanes[lane] : lanes.emplace_back();
    if (std::ranges::count(target, name) == 0)
        target.push_back(name);
    choose(std::move(lanes));
}

void LanePanel::follow() {
    const Outcome* outcome = m_workbench.outcome();
    if (!outcome)
        return m_plot->setLanes({}, {}, "");
    const Outcome* pinned = m_workbench.runs().pinned().get();
    std::vector<Lane> lanes;
    for (const Texts& names : shownLanes()) {
        Lane& lane = lanes.emplace_back();
        for (const std::string& name : names)
            if (const Series before = pinned ? find(pinned->run, name) : Series{})
                lane.curves.push_back({*before.axis, *before.channel, true});
        for (const std::string& name : names) {
            const Series now = find(outcome->run, name);
            lane.curves.push_back({*now.axis, *now.channel});
        }
    }
    present(*outcome, std::move(lanes));
    followCursor();
}

void LanePanel::followCursor() {
    if (m_workbench.outcome())
        m_plot->setMarkers(markersAt(m_workbench.outcome()->run, m_workbench.cursor().time()));
}

void LanePanel::contextMenuEvent(QContextMenuEvent* event) {
    if (!m_workbench.outcome())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const std::vector<Texts> lanes = shownLanes();
    if (const std::size_t lane = m_plot->laneAt(m_plot->mapFromGlobal(event->globalPos())); lane < lanes.size()) {
        for (const std::string& name : lanes[lane]) {
            std::vector<Texts> without = lanes;
            std::erase(without[lane], name);
            menu->addAction("Remove " + plainCaption(qt(name)), this, [this, without] { choose(without); });
        }
        std::vector<Texts> without = lanes;
        without[lane].clear();
        menu->addAction("Remove This Plot", this, [this, without] { choose(without); });
        menu->addSeparator();
    }
    menu->addAction("Zoom Out Fully", this, [this] { m_plot->setView(std::nullopt); });
    menu->addAction("Back to the Scene's Plots", this, [this] { choose(std::nullopt); })
        ->setEnabled(m_chosen.has_value());
    menu->popup(event->globalPos());
}

} // namespace shakedown
