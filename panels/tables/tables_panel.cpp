#include "panels/tables/tables_panel.h"

#include "core/export/frames_export.h"
#include "core/run/map.h"
#include "panels/common/column_fitting.h"
#include "panels/common/pictures.h"
#include "panels/common/prompts.h"
#include "panels/common/widgets.h"

#include <QHeaderView>
#include <QPushButton>
#include <QSortFilterProxyModel>

namespace shakedown {

class RecordsModel final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;
    static constexpr int sortRole = Qt::UserRole;

    void setRecords(Records records) {
        beginResetModel();
        m_records = std::move(records);
        m_decimals.clear();
        for (std::size_t field = 0; field < m_records.fields.size(); ++field)
            m_decimals.push_back(decimalsIn(field));
        endResetModel();
    }
    [[nodiscard]] const Records& records() const { return m_records; }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_records.rows.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(m_records.fields.size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const Value& cell = m_records.rows[index.row()][index.column()];
        const auto* number = std::get_if<double>(&cell);
        if (role == Qt::TextAlignmentRole)
            return static_cast<int>((number ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
        if (role == sortRole && number)
            return std::isnan(*number) ? unbounded : *number;
        if (role != Qt::DisplayRole && role != sortRole)
            return {};
        if (!number)
            return qt(valueText(cell));
        const double shown = *number * shownUnit(m_records.fields[index.column()].unit).factor;
        return qt(std::abs(shown) < 1e12 ? fixedText(shown, m_decimals[index.column()]) : roundedText(shown, 5));
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (role == Qt::TextAlignmentRole && !m_records.rows.empty())
            return data(index(0, section), role);
        if (role != Qt::DisplayRole || orientation != Qt::Horizontal)
            return {};
        const Records::Field& field = m_records.fields[section];
        return qt(field.name + (field.unit.empty() ? "" : "\n" + shownUnit(field.unit).unit));
    }

private:
    /// Decimal places for a whole column, so that its decimal points line up: none for whole numbers, and otherwise
    /// enough to show four digits of the largest value.
    [[nodiscard]] int decimalsIn(std::size_t field) const {
        double largest = 0;
        bool whole = true;
        for (const std::vector<Value>& row : m_records.rows) {
            if (const auto* number = std::get_if<double>(&row[field]); number && std::isfinite(*number)) {
                const double shown = *number * shownUnit(m_records.fields[field].unit).factor;
                largest = std::max(largest, std::abs(shown));
                whole &= shown == std::floor(shown);
            }
        }
        const int fewest = m_records.fields[field].unit == "s" ? 3 : 1;
        return whole ? 0 : std::clamp(3 - static_cast<int>(std::floor(std::log10(largest))), fewest, 12);
    }

    Records m_records;
    std::vector<int> m_decimals;
};

TablesPanel::TablesPanel(Workbench& workbench)
    : m_workbench(workbench), m_choice(new QComboBox), m_view(new QTreeView), m_model(new RecordsModel(this)),
      m_sorted(new QSortFilterProxyModel(this)) {
    m_sorted->setSourceModel(m_model);
    m_sorted->setSortRole(RecordsModel::sortRole);
    m_view->setModel(m_sorted);
    m_view->setSortingEnabled(true);
    m_view->sortByColumn(0, Qt::AscendingOrder);
    m_view->header()->setStyleSheet(
        "QHeaderView::down-arrow, QHeaderView::up-arrow { subcontrol-position: top center; }");
    auto* save = new QPushButton("Save…");
    save->setObjectName("saveTable");
    save->setToolTip("Save the table as CSV or JSON Lines, in the order shown");
    connect(save, &QPushButton::clicked, this, &TablesPanel::save);
    auto* top = new QHBoxLayout;
    top->addWidget(m_choice, 1);
    top->addWidget(save);
    m_view->setRootIsDecorated(false);
    m_view->setUniformRowHeights(true);
    fitColumns(*m_view, -1);
    QVBoxLayout* layout = panelLayout(this, 6);
    layout->addLayout(top);
    layout->addWidget(m_view);
    connect(&workbench, &Workbench::outcomeChanged, this, &TablesPanel::follow);
    connect(m_choice, &QComboBox::activated, this, [this] {
        m_chosen = m_choice->currentData().toString();
        follow();
    });
    connect(&workbench, &Workbench::documentReplaced, this, [this] { m_chosen.clear(); });
    connect(m_view, &QTreeView::clicked, this,
            [this](const QModelIndex& index) { visit(m_sorted->mapToSource(index).row()); });
}

void TablesPanel::showEvent(QShowEvent* /*event*/) {
    follow();
}

void TablesPanel::follow() {

    if (!isVisible())
        return;
    m_choice->clear();
    const Outcome* outcome = m_workbench.outcome();
    if (!outcome || outcome->run.records.empty())
        return m_model->setRecords({});
    const std::vector<Records>& tables = outcome->run.records;
    for (const Records& records : tables)
        m_choice->addItem(qt(records.name + " (" + std::to_string(records.rows.size()) + ")"), qt(records.name));
    // Until the user chooses, show the longest table, so that the panel does not open on an empty one.
    const auto longest =
        std::ranges::max_element(tables, {}, [](const Records& records) { return records.rows.size(); });
    const int chosen = m_choice->findData(m_chosen.isEmpty() ? qt(outcome->setup->scene.views.table) : m_chosen);
    m_choice->setCurrentIndex(chosen >= 0 ? chosen : static_cast<int>(longest - tables.begin()));
    const Records& records = outcome->run.records[m_choice->currentIndex()];
    if (records.name != m_model->records().name) // A table of places is already ranked, so it is not sorted.
        m_view->sortByColumn(records.fields.front().name == "x" ? -1 : 0, Qt::AscendingOrder);
    m_model->setRecords(records);
}

void TablesPanel::save() {
    Records records{m_model->records().name, m_model->records().fields};
    for (int row = 0; row < m_sorted->rowCount(); ++row)
        records.rows.push_back(m_model->records().rows[m_sorted->mapToSource(m_sorted->index(row, 0)).row()]);
    const std::string file = records.fields.empty()
                                 ? ""
                                 : askWhereToSave(this, "Save the Table", suggestedFile(m_workbench, "-table.csv"),
                                                  "CSV (*.csv);;JSON Lines (*.jsonl)")
                                       .toStdString();
    if (!file.empty())
        m_workbench.write(file, [file, records](const WriteRules& rules, const Job&) {
            writeOutput(rules, file, recordsProducer(records, file));
        });
}

void TablesPanel::visit(int row) {
    const Records& records = m_model->records();
    const std::vector<Value>& cells = records.rows[row];
    const auto* first = std::get_if<double>(&cells.front());
    Finding target;
    if (first && records.listsPlaces) {
        target.placeNumber = static_cast<int>(*first);
    } else if (first && records.fields.front().unit == "s") {
        target.time = *first;
    } else if (first && records.fields.front().unit == "m") {
        const bool hasEnd = cells.size() > 1 && records.fields[1].name == "to";
        target.stretch = Band{*first, hasEnd ? std::get<double>(cells[1]) : *first};
        target.time = timeAtDistance(*m_workbench.outcome()->simulated, *first);
    }
    if (const auto map = m_workbench.map(); map && first && records.fields.front().name == "x") {
        const Numbers place{*first, std::get<double>(cells.at(1)), std::get<double>(cells.at(2))};
        const auto mark =
            std::ranges::find(map->marks, place, [](const Finding& finding) { return finding.spot->inFile; });
        target.spot = mark != map->marks.end()
                          ? mark->spot
                          : Spot{map->backdrop->space.fromFile({place[0], place[1], place[2]}), 20};
    }
    m_workbench.focusOn(target);
}

} // namespace shakedown
