#include "panels/viewport/pick_card.h"

#include "core/base/text.h"
#include "core/run/map.h"
#include "panels/common/column_fitting.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"

#include <QHeaderView>
#include <QPushButton>
#include <QToolButton>
#include <QTreeWidget>

namespace shakedown {

PickCard::PickCard(Workbench& workbench, QWidget* parent)
    : QFrame(parent), m_workbench(workbench), m_title(new ElidedLabel({}, "heading")),
      m_place(new ElidedLabel({}, "muted")), m_values(new QTreeWidget), m_plot(new QPushButton("Plot")) {
    setProperty("role", "floating");
    setAttribute(Qt::WA_NoMousePropagation);
    setFixedWidth(240);
    m_title->setObjectName("picked");
    m_plot->setObjectName("plotPicked");
    m_plot->setToolTip("Plot all these values. Click a row to plot only that value.");
    m_plot->setStyleSheet("padding: 2px 10px");
    m_plot->setFocusPolicy(Qt::TabFocus);
    m_values->setColumnCount(2);
    m_values->setHeaderHidden(true);
    m_values->setRootIsDecorated(false);
    m_values->setFocusPolicy(Qt::TabFocus);
    m_values->setSelectionMode(QAbstractItemView::NoSelection);
    m_values->setStyleSheet("QTreeWidget { background: transparent; } QTreeWidget::item { padding: 0; }");
    m_values->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
    fitColumns(*m_values, 0);
    QToolButton* close = glyphButton(Glyph::Close, "Deselect");

    close->setObjectName("dropPicked");

    auto* top = new QHBoxLayout;
    top->addWidget(m_title, 1);
    top->addWidget(m_plot);
    top->addWidget(close);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 4, 4, 6);
    column->setSpacing(2);
    column->addLayout(top);
    column->addWidget(m_values);
    column->addWidget(m_place);

    connect(close, &QToolButton::clicked, this, [this] { setPick(std::nullopt); });
    connect(m_plot, &QPushButton::clicked, this, &PickCard::plotAll);
    connect(m_values, &QTreeWidget::itemClicked, this,
            [this](QTreeWidgetItem* item) { emit m_workbench.selection().plotWanted({item->text(0).toStdString()}); });
    hide();
}

void PickCard::setPick(std::optional<Pick> pick) {
    m_pick = std::move(pick);
    m_title->setText(m_pick ? qt(m_pick->about.title) : QString());
    setVisible(m_pick.has_value());
    emit pickChanged();
}

void PickCard::follow(const ViewFrame& frame) {
    if (!m_pick)
        return;
    // After an edit, the same id may belong to a different object.
    if (const auto shape = std::ranges::find(frame.drawing.shapes, m_pick->id, &shakedown::Shape::id);
        shape != frame.drawing.shapes.end() && !shape->about.title.empty())
        m_pick->about = shape->about;
    if (const auto lines = std::ranges::find(frame.drawing.strokes, m_pick->id, &Strokes::id);
        lines != frame.drawing.strokes.end() && !lines->about.title.empty())
        m_pick->about = lines->about;
    m_title->setText(qt(m_pick->about.title));
    const Run& run = frame.request.outcome->run;
    if (const Texts channels = channelsAbout(m_pick->about, run); std::exchange(m_channels, channels) != channels) {
        m_values->clear();
        for (const std::string& name : m_channels)
            (new QTreeWidgetItem(m_values, {qt(name)}))->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    for (int row = 0; row < m_values->topLevelItemCount(); ++row) {
        const Series series = findSeries(run, m_channels[row]);
        QTreeWidgetItem* item = m_values->topLevelItem(row);
        item->setText(1, qt(onOneLine(sampleText(series.at(frame.request.time), series.channel->info))));
        item->setForeground(0, currentTheme().of(series.channel->info));
        item->setToolTip(0, plainTip(qt(series.channel->info.meaning)));
    }
    m_values->setMaximumHeight(m_values->sizeHintForRow(0) * m_values->topLevelItemCount() + 2);
    m_values->setVisible(!m_channels.empty());
    m_plot->setVisible(!m_channels.empty());
    const auto place = positionOf(*m_pick, frame.drawing);
    m_place->setText(place ? qt("at " + fixedText(place->x, 2) + ", " + fixedText(place->y, 2) + ", " +
                                fixedText(place->z, 2) + " m")
                           : "not in this frame");
    if (place && frame.request.map)
        m_place->setText(qt("at " + frame.request.map->backdrop->space.text(*place)));
    m_place->setVisible(frame.request.outcome->path.empty() &&
                        !run.world); // These are not drawn in their own coordinates.
}

/// Adds one plot for each unit, as such channels can share an axis. Channels that are already plotted are skipped.
void PickCard::plotAll() {
    std::vector<std::pair<std::string, Texts>> lanes;
    for (const std::string& name : m_channels) {
        const Series series = m_workbench.outcome() ? findSeries(m_workbench.outcome()->run, name) : Series{};
        if (!series || std::ranges::count(m_workbench.selection().plotted(), name) > 0)
            continue;
        const ChannelInfo& info = series.channel->info;
        const std::string scale = info.unit.empty() ? name : info.unit;
        const auto lane = std::ranges::find(lanes, scale, &std::pair<std::string, Texts>::first);
        (lane == lanes.end() ? lanes.emplace_back(scale, Texts()) : *lane).second.push_back(name);
    }
    for (const auto& [scale, names] : lanes)
        emit m_workbench.selection().plotWanted(names);
}

} // namespace shakedown
