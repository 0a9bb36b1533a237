#include "panels/channels/channels_panel.h"

#include "core/base/text.h"
#include "panels/common/column_fitting.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"

#include <QHeaderView>
#include <QMimeData>
#include <QPainter>
#include <QScrollBar>

namespace shakedown {
namespace {

/// The name of the item's channel, or an empty string if the item is a group.
std::string channelOf(const QTreeWidgetItem& item) {
    return item.data(0, Qt::UserRole).toString().toStdString();
}

/// The item's channel or, for a group, the channels directly in it: at most one for each colour of the theme.
Texts channelsUnder(const QTreeWidgetItem& item) {
    if (!channelOf(item).empty())
        return {channelOf(item)};
    Texts names;
    for (int child = 0; child < item.childCount() && names.size() < currentTheme().channels.size(); ++child)
        if (!channelOf(*item.child(child)).empty())
            names.push_back(channelOf(*item.child(child)));
    return names;
}

class ChannelTree final : public QTreeWidget {
protected:
    [[nodiscard]] QStringList mimeTypes() const override { return {channelMimeType}; }
    [[nodiscard]] QMimeData* mimeData(const QList<QTreeWidgetItem*>& items) const override {
        Texts names;
        for (const QTreeWidgetItem* item : items)
            std::ranges::move(channelsUnder(*item), std::back_inserter(names));
        auto* data = new QMimeData;
        data->setData(channelMimeType, QByteArray::fromStdString(joined(names, "\n")));
        data->setText(qt(joined(names, ", ")));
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

std::vector<const ChannelInfo*> channelsMatching(const Run& run, const QStringList& words) {
    std::vector<const ChannelInfo*> channels;
    const auto addAll = [&](const Table& table) {
        for (const Channel& channel : table.channels) {
            const QString text = qt(channel.info.name + " " + channel.info.unit + " " + channel.info.meaning);
            if (std::ranges::all_of(words,
                                    [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); }))
                channels.push_back(&channel.info);
        }
    };
    std::ranges::for_each(run.tables, addAll);
    std::ranges::for_each(run.profiles, addAll, &Profile::table);
    return channels;
}

/// Splits a name into tree levels at its dots, as in `wheel.0.slip`. `Temp. oil` and `PM2.5` are not split.
QStringList levelsOf(const QString& name) {
    const QStringList levels = name.split('.');
    const auto isOdd = [](const QString& level) {
        return level.isEmpty() || level.front().isSpace() || level.contains('[') != level.contains(']');
    };
    const bool isDecimal = levels.size() == 2 && !isOdd(levels[0]) && !isOdd(levels[1]) && levels[0].back().isDigit() &&
                           levels[1].front().isDigit();
    return isDecimal || std::ranges::any_of(levels, isOdd) ? QStringList{name} : levels;
}

} // namespace

ChannelsPanel::ChannelsPanel(Workbench& workbench)
    : m_workbench(workbench), m_search(searchBox("Search channels")), m_tree(new ChannelTree) {
    m_tree->setColumnCount(2);
    m_tree->setHeaderHidden(true);
    m_tree->setIndentation(14);
    m_tree->setUniformRowHeights(true);
    m_tree->setExpandsOnDoubleClick(false);
    m_tree->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_tree->setDragDropMode(QAbstractItemView::DragOnly);
    fitColumns(*m_tree, 0);
    QVBoxLayout* layout = panelLayout(this, 8);
    layout->addWidget(m_search);
    layout->addWidget(m_tree);
    layout->addWidget(wrappingLabel("Drag a channel onto a plot, or double-click it for a plot of its own.", "muted"));

    const auto relist = [this] {
        m_listIsStale = true;
        invalidate();
    };
    connect(m_search, &QLineEdit::textChanged, this, relist);
    connect(&workbench, &Workbench::outcomeChanged, this, relist);
    connect(&workbench, &Workbench::documentReplaced, m_search, &QLineEdit::clear);
    connect(&workbench.cursor(), &TimeCursor::moved, this, &LazyPanel::invalidate);
    connect(m_tree->verticalScrollBar(), &QScrollBar::valueChanged, this, &ChannelsPanel::showValues);
    connect(m_tree->verticalScrollBar(), &QScrollBar::rangeChanged, this, &ChannelsPanel::showValues);
    connect(m_tree, &QTreeWidget::itemExpanded, this, &ChannelsPanel::showValues, Qt::QueuedConnection);
    connect(m_tree, &QTreeWidget::itemActivated, this,
            [this](QTreeWidgetItem* item) { emit m_workbench.selection().plotWanted(channelsUnder(*item)); });
    connect(m_tree, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (item && !channelOf(*item).empty() && m_tree->hasFocus())
            emit m_workbench.selection().channelChosen(channelOf(*item));
    });
}

void ChannelsPanel::refresh() {
    if (std::exchange(m_listIsStale, false))
        list();
    showValues();
}

void ChannelsPanel::list() {
    constexpr std::size_t fewChannels = 200;
    const std::vector<const ChannelInfo*> channels =
        m_workbench.outcome()
            ? channelsMatching(m_workbench.outcome()->run, m_search->text().split(' ', Qt::SkipEmptyParts))
            : std::vector<const ChannelInfo*>{};
    QStringList listed;
    for (const ChannelInfo* info : channels)
        listed << qt(info->name + info->meaning) + currentTheme().of(*info).name();
    if (std::exchange(m_listed, listed) == listed)
        return;
    m_tree->clear();
    std::map<QString, QTreeWidgetItem*> groups;
    std::map<QRgb, QIcon> swatches;
    for (const ChannelInfo* info : channels) {
        const QStringList levels = levelsOf(qt(info->name));
        QTreeWidgetItem* parent = m_tree->invisibleRootItem();
        for (qsizetype depth = 1; depth < levels.size(); ++depth) {
            QTreeWidgetItem*& group = groups[levels.first(depth).join('.')];
            parent = group = group ? group : new QTreeWidgetItem(parent, {levels[depth - 1]});
        }
        auto* item = new QTreeWidgetItem(parent, {levels.back()});
        const QColor colour = currentTheme().of(*info);
        item->setData(0, Qt::UserRole, qt(info->name));
        item->setIcon(0, swatches.contains(colour.rgb()) ? swatches[colour.rgb()]
                                                         : swatches[colour.rgb()] = swatchOf(colour));
        item->setToolTip(0, plainTip(qt(info->name + (info->meaning.empty() ? "" : "\n" + info->meaning))));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_tree->setRootIsDecorated(!groups.empty());
    if (channels.size() <= fewChannels || !m_search->text().isEmpty())
        m_tree->expandAll();
}

/// Updates the values of only the rows that are visible, or nearly so.
void ChannelsPanel::showValues() {
    constexpr int mostInSight = 120;
    QTreeWidgetItem* item = m_workbench.outcome() ? m_tree->itemAt(0, 0) : nullptr;
    for (int row = 0; item && row < mostInSight; ++row, item = m_tree->itemBelow(item)) {
        if (channelOf(*item).empty())
            continue;
        const Series series = findSeries(m_workbench.outcome()->run, channelOf(*item));
        item->setText(1, series
                             ? qt(onOneLine(sampleText(series.at(m_workbench.cursor().time()), series.channel->info)))
                             : "profile");
    }
}

} // namespace shakedown
