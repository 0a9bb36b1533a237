#include "panels/frames/frames_model.h"

#include "core/base/text.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"

namespace shakedown {

void FramesModel::setTable(Table table, const Texts& leading, int decimals) {
    std::ranges::stable_sort(table.channels, {}, [&](const Channel& channel) {
        return std::ranges::find(leading, channel.info.name) - leading.begin();
    });
    // With the same columns, the view keeps their widths and how far it is scrolled.
    const bool alike = table.channels.size() == m_table.channels.size() && table.axis.size() >= m_window.end;
    if (!alike)
        beginResetModel();
    m_table = std::move(table);
    m_decimals = decimals;
    if (!alike) {
        m_window = {};
        return endResetModel();
    }
    emit headerDataChanged(Qt::Horizontal, 0, columnCount({}) - 1);
    emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
}

void FramesModel::setWindow(Rows rows) {
    emit layoutAboutToBeChanged();
    m_window = rows;
    emit layoutChanged();
}

QVariant FramesModel::data(const QModelIndex& index, int role) const {
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    const std::size_t row = m_window.first + index.row();
    if ((role != Qt::DisplayRole && role != Qt::ToolTipRole) || row >= m_window.end)
        return {};
    if (index.column() == 0)
        return qt(role == Qt::DisplayRole ? fixedText(axis().at(row), m_decimals) : exactText(axis().at(row)));
    const Channel& channel = m_table.channels[index.column() - 1];
    const double value = channel.values[row];
    if (channel.info.namesState(value))
        return role == Qt::DisplayRole ? qt(onOneLine(sampleText(value, channel.info)))
                                       : plainTip(qt(sampleText(value, channel.info)));
    return qt(role == Qt::DisplayRole ? roundedText(value * shownUnit(channel.info.unit).factor, 7) : exactText(value));
}

QVariant FramesModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical)
        return role == Qt::DisplayRole ? QVariant(QString::number(m_window.first + section)) : QVariant();
    const ChannelInfo info = section == 0 ? ChannelInfo{axis().name, axis().unit} : m_table.channels[section - 1].info;
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    const QString title = qt(info.name + (info.unit.empty() ? "" : ", " + shownUnit(info.unit).unit));
    if (role == Qt::ToolTipRole)
        return plainTip(title);
    return role == Qt::DisplayRole ? QVariant(title) : QVariant();
}

} // namespace shakedown
