#include "panels/study/runs_model.h"

#include "core/base/text.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"

namespace shakedown {

RunsTable RunsTable::of(const study::Sweep& sweep, const std::string& first, int sortedBy, Qt::SortOrder order) {
    RunsTable table{sweep.keys};
    const study::Names all = sweep.metricNames();
    for (const Texts& names : {Texts{first}, sweep.mainMetrics, all.names})
        for (const std::string& name : names)
            if (all.indexOf(name) && !table.metrics.indexOf(name)) {
                table.metrics.names.push_back(name);
                table.metrics.units.push_back(all.unitOf(name));
            }

    std::vector<std::pair<Value, std::size_t>> sorted;
    sorted.reserve(sweep.rows.size());
    for (const auto& row : sweep.rows)
        sorted.emplace_back(table.cell(*row, sortedBy < table.columns() ? std::max(sortedBy, 0) : 0), sorted.size());
    const auto gaps = std::ranges::stable_partition(sorted, [](const auto& entry) {
        return !std::holds_alternative<double>(entry.first) || !std::isnan(std::get<double>(entry.first));
    });
    std::stable_sort(sorted.begin(), gaps.begin(), [&](const auto& a, const auto& b) {
        return order == Qt::AscendingOrder ? a.first < b.first : b.first < a.first;
    });
    for (const auto& [value, index] : sorted)
        table.rows.push_back(sweep.rows[index]);
    return table;
}

std::string RunsTable::titleOf(int column) const {
    if (column > checksColumn())
        return metrics.names[column - checksColumn() - 1];
    if (column >= checksColumn() - 1)
        return column == checksColumn() ? "checks" : "seed";
    return column == 0 ? "run" : keys->names[column - 1];
}

std::string RunsTable::unitOf(int column) const {
    if (column > checksColumn())
        return metrics.units[column - checksColumn() - 1];
    return column > 0 && column < checksColumn() - 1 ? keys->units[column - 1] : "";
}

Value RunsTable::cell(const study::Row& row, int column) const {
    if (column > checksColumn())
        return row.metric(metrics.names[column - checksColumn() - 1]);
    if (column == checksColumn())
        return row.passed() ? "✓" : "✗ " + joined(row.faults(), ", ");
    if (column == 0 || column == checksColumn() - 1)
        return static_cast<double>(column == 0 ? row.number : row.seed);
    return row.values[column - 1];
}

bool RunsModel::setTable(RunsTable table) {
    const bool isOther = table.keys != m_table.keys || table.metrics != m_table.metrics;
    if (isOther || table.rows.size() < m_table.rows.size()) {
        beginResetModel();
        m_table = std::move(table);
        endResetModel();
        return true;
    }
    const bool grows = table.rows.size() > m_table.rows.size();
    if (grows)
        beginInsertRows({}, rowCount({}), static_cast<int>(table.rows.size()) - 1);
    m_table = std::move(table);
    if (grows)
        endInsertRows();
    emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
    return false;
}

QVariant RunsModel::data(const QModelIndex& index, int role) const {
    const study::Row& row = *m_table.rows[index.row()];
    const bool isChecks = index.column() == m_table.checksColumn();
    if (role == Qt::ForegroundRole && (isChecks || (index.column() == 0 && !row.passed())))
        return row.passed() ? currentTheme().success : currentTheme().failure;
    if (role == Qt::ToolTipRole && !row.passed())
        return plainTip(qt(joined(row.faults(), ", ") + ": " + row.detail));
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignVCenter | (isChecks ? Qt::AlignLeft : Qt::AlignRight));
    if (role != Qt::DisplayRole)
        return {};
    const Value value = m_table.cell(row, index.column());
    const bool isCount = index.column() == 0 || index.column() == m_table.checksColumn() - 1;
    const auto* number = std::get_if<double>(&value);
    return qt(isCount || !number ? valueText(value)
                                 : roundedText(*number * shownUnit(m_table.unitOf(index.column())).factor, 5));
}

QVariant RunsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignTop | (section == m_table.checksColumn() ? Qt::AlignLeft : Qt::AlignHCenter));
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || section >= m_table.columns())
        return {};
    return qt(m_table.titleOf(section) + "\n" + shownUnit(m_table.unitOf(section)).unit);
}

} // namespace shakedown
