#pragma once

#include "core/telemetry/table.h"

#include <QAbstractTableModel>

namespace shakedown {

/// A window of a table's rows, with time as the first column. A Qt view uses memory for each row, so it is never given
/// the whole table.
class FramesModel final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// The channels named in `leading` come first. `decimals` is the number of decimal places in the time column.
    void setTable(Table table, const Texts& leading, int decimals);
    void setWindow(Rows rows);
    [[nodiscard]] const Axis& axis() const { return m_table.axis; }
    [[nodiscard]] Rows window() const { return m_window; }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_window.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(m_table.channels.size()) + 1;
    }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    Table m_table;
    Rows m_window;
    int m_decimals = 3;
};

} // namespace shakedown
