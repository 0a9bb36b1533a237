#pragma once

#include "runner/study/sweep.h"

#include <QAbstractTableModel>

namespace shakedown {

/// A sweep's rows, sorted. The columns are the run number, the varied values, the seed, the checks and the metrics.
struct RunsTable {
    std::shared_ptr<const study::Names> keys = std::make_shared<const study::Names>();
    study::Names metrics;
    study::RowList rows;

    /// `first` names the metric shown first. Missing values sort last in either order. Slow for many rows: use a job.
    static RunsTable of(const study::Sweep& sweep, const std::string& first, int sortedBy, Qt::SortOrder order);

    [[nodiscard]] int checksColumn() const { return 2 + static_cast<int>(keys->names.size()); }
    [[nodiscard]] int columns() const { return checksColumn() + 1 + static_cast<int>(metrics.names.size()); }
    [[nodiscard]] std::string titleOf(int column) const;
    [[nodiscard]] std::string unitOf(int column) const;
    [[nodiscard]] Value cell(const study::Row& row, int column) const;
};

class RunsModel final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Returns true if the model was reset, which loses the view's position: the columns changed, or rows were removed.
    bool setTable(RunsTable table);
    [[nodiscard]] const RunsTable& table() const { return m_table; }

    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(m_table.rows.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return m_table.columns(); }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    RunsTable m_table;
};

} // namespace shakedown
