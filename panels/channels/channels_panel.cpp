#include "panels/channels/channels_panel.h"

#include "panels/common/theme.h"
#include "panels/common/widgets.h"

#include <QHeaderView>
#include <QMimeData>
#include <QPainter>

namespace shakedown {
namespace {

class ChannelList final : public QTreeWidget {
protected:
    [[nodiscard]] QStringList mimeTypes() const override { return {channelMimeType}; }
    [[nodiscard]] QMimeData* mimeData(const QList<QTreeWidgetItem*>& items) const override {
        auto* data = new QMimeData;
        data->setData(channelMimeType, items.front()->text(0).toUtf8());
        data->setText(items.front()->text(0));
        return data;
    }
};

QIcon swatchOf(const QColor& colour) {
    QPixmap swatch(32, 32);
    swatch.fill(Qt::transparent);
    QPainter painter(&swatch);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(QPoint(16, 16), 8, 8);
    return swatch;
}

std::vector<const Channel*> channelsOf(const Run& run) {
    std::vector<const Channel*> channels;
    const auto addAll = [&](const Table& table) {
        for (const Channel& channel : table.channels)
            channels.push_back(&channel);
    };
    std::ranges::for_each(run.tables, addAll);
    std::ranges::for_each(run.profiles, addAll, &Profile::table);
    return channels;
}

} // namespace

ChannelsPanel::ChannelsPanel(Workbench& workbench)
    : m_workbench(workbench), m_search(searchBox("Search channels")), m_list(new ChannelList) {
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setDragDropMode(QAbstractItemView::DragOnly);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->setColumnWidth(1, 118);
    QVBoxLayout* layout = panelLayout(this, 8);
    layout->addWidget(m_search);
    layout->addWidget(m_list);
    layout->addWidget(wrappingLabel("Drag a channel onto a plot, or double-click it for a plot of its own.", "muted"));

    connect(m_search, &QLineEdit::textChanged, this, &ChannelsPanel::follow);
    connect(&workbench, &Workbench::outcomeChanged, this, &ChannelsPanel::follow);
    connect(&workbench.cursor(), &TimeCursor::moved, this, &ChannelsPanel::showValues);
    connect(m_list, &QTreeWidget::itemActivated, this,
            [this](QTreeWidgetItem* item) { emit plotWanted(item->text(0).toStdString()); });
}

void ChannelsPanel::showEvent(QShowEvent* /*event*/) {
    follow();
}

void ChannelsPanel::paintEvent(QPaintEvent* /*event*/) {
    showValues();
}

void ChannelsPanel::follow() {
    if (!isVisible())
        return;
    std::vector<const Channel*> channels =
        m_workbench.outcome() ? channelsOf(m_workbench.outcome()->run) : std::vector<const Channel*>{};
    std::erase_if(channels, [&](const Channel* channel) {
        return !qt(channel->info.name + " " + channel->info.meaning).contains(m_search->text(), Qt::CaseInsensitive);
    });
    QStringList listed;
    for (const Channel* channel : channels)
        listed << qt(channel->info.name + channel->info.meaning) + currentTheme().of(channel->info).name();
    if (std::exchange(m_listed, listed) != listed) {
        m_list->clear();
        for (const Channel* channel : channels) {
            auto* item = new QTreeWidgetItem(m_list, {qt(channel->info.name)});
            item->setIcon(0, swatchOf(currentTheme().of(channel->info)));
            item->setToolTip(0, plainTip(qt(channel->info.meaning)));
            item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        }
    }
    showValues();
}

void ChannelsPanel::showValues() {
    if (visibleRegion().isEmpty() || !m_workbench.outcome()) // A dock behind another tab still counts as visible.

        return;
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        const Series series = findSeries(m_workbench.outcome()->run, item->text(0).toStdString());
        item->setText(1, series ? qt(sampleText(series.at(m_workbench.cursor().time()), series.channel->info))
                                : "profile");
    }
}

} // namespace shakedown
