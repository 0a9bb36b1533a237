#include "panels/tunables/list_editor.h"

#include "core/base/numbers.h"
#include "panels/common/widgets.h"
#include "workbench/changes.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QPushButton>

namespace shakedown {

namespace {

std::vector<Value> itemsOf(const Value& list) {
    if (const auto* numbers = std::get_if<Numbers>(&list))
        return {numbers->begin(), numbers->end()};
    const auto* texts = std::get_if<Texts>(&list);
    return texts ? std::vector<Value>(texts->begin(), texts->end()) : std::vector<Value>();
}

Value listFor(const Tunable& tunable, const std::vector<Value>& items) {
    Numbers numbers;
    Texts texts;
    for (const Value& item : items) {
        texts.push_back(valueText(item));
        if (const auto* number = std::get_if<double>(&item))
            numbers.push_back(*number);
    }
    return tunable.type == Tunable::Type::NumberList && numbers.size() == items.size() ? Value(numbers) : Value(texts);
}

/// An item to follow the one at `row`. It keeps a curve's shape, and a rising list rising.
Value itemAfter(const std::vector<Value>& items, std::size_t row) {
    const auto at = [&](std::size_t index) { return std::get<double>(items[index]); };
    if (!std::holds_alternative<double>(items[row]))
        return items[row];
    if (row + 1 < items.size())
        return withoutNoise((at(row) + at(row + 1)) / 2);
    const bool rises = row > 0 && std::ranges::adjacent_find(items, std::greater_equal()) == items.end();
    return rises ? withoutNoise(2 * at(row) - at(row - 1)) : at(row);
}

} // namespace

ListEditor::ListEditor(Workbench& workbench, Tunable tunable, QWidget* parent)
    : QDialog(parent), m_workbench(workbench), m_tunable(std::move(tunable)), m_table(new QTableWidget(0, 1)),
      m_curve(new ListCurve(m_tunable.limits)), m_error(wrappingLabel({}, "error")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(qt(m_tunable.key));
    const bool hasNumbers = m_tunable.type == Tunable::Type::NumberList;
    m_table->setHorizontalHeaderLabels({qt(m_tunable.unit.empty() ? "value" : m_tunable.unit)});
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->verticalHeader()->setDefaultSectionSize(24);
    m_table->setMaximumWidth(hasNumbers ? 170 : QWIDGETSIZE_MAX);
    auto* buttons = new QHBoxLayout;
    const auto addButton = [&](const char* text, const std::function<void(std::vector<Value>&, int)>& change) {
        auto* button = new QPushButton(text);
        button->setObjectName(text);
        button->setAutoDefault(false);
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, change] {
            submit([&](std::vector<Value>& items) {
                change(items, m_table->currentRow() < 0 ? m_table->rowCount() - 1 : m_table->currentRow());
            });
        });
    };
    addButton("Add", [hasNumbers](std::vector<Value>& items, int row) {
        items.insert(items.begin() + row + 1, row >= 0 ? itemAfter(items, row) : (hasNumbers ? Value(0.0) : Value("")));
    });
    addButton("Remove", [](std::vector<Value>& items, int row) {
        if (row >= 0)
            items.erase(items.begin() + row);
    });
    auto* grid = new QGridLayout(this);
    grid->addWidget(wrappingLabel(qt(m_tunable.meaning), "muted"), 0, 0, 1, 2);
    grid->addWidget(m_table, 1, 0);
    grid->addLayout(buttons, 2, 0);
    grid->addWidget(m_curve, 1, 1, 2, 1);
    grid->addWidget(m_error, 3, 0, 1, 2);
    m_curve->setVisible(hasNumbers);
    resize(hasNumbers ? 620 : 320, 340);

    connect(m_table, &QTableWidget::cellChanged, this, [this, hasNumbers](int row) {
        const Tunable item{.type = hasNumbers ? Tunable::Type::Number : Tunable::Type::Text, .unit = m_tunable.unit};
        submit([&](std::vector<Value>& items) {
            items[row] = typedValue(item, m_table->item(row, 0)->text().toStdString());
        });
    });
    connect(m_curve, &ListCurve::grabbed, this, [this] { m_gesture = m_workbench.document()->newGesture(); });
    connect(m_curve, &ListCurve::moved, this, [this](std::size_t index, double value) {
        submit([&](std::vector<Value>& items) { items[index] = value; }, m_gesture);
    });
    connect(&workbench, &Workbench::documentReplaced, this, &QDialog::close);
    connect(&workbench, &Workbench::documentChanged, this, &ListEditor::follow);
    follow();
}

void ListEditor::follow() {
    const Setting* setting = m_workbench.setup() ? m_workbench.setup()->tuning.find(m_tunable.key) : nullptr;
    if (!setting)
        return reject();
    const auto* numbers = std::get_if<Numbers>(&setting->value);
    m_items = itemsOf(setting->value);
    m_curve->display(numbers ? *numbers : Numbers());
    m_error->hide();
    const QSignalBlocker quiet(m_table);
    m_table->setRowCount(static_cast<int>(m_items.size()));
    for (int row = 0; row < m_table->rowCount(); ++row) {
        if (!m_table->item(row, 0))
            m_table->setItem(row, 0, new QTableWidgetItem);
        m_table->item(row, 0)->setText(qt(valueText(m_items[row])));
    }
}

void ListEditor::submit(const std::function<void(std::vector<Value>&)>& change, int gesture) {
    std::vector<Value> items = m_items;
    change(items);
    const Setup& setup = *m_workbench.setup();
    const Value list = listFor(m_tunable, items);
    Change alone = tunableChange(setup, m_tunable.key, list, gesture);
    // Lists of one group and length may be the columns of a table, which must grow and shrink together.
    Change together = alone;
    const std::string group = m_tunable.key.substr(0, m_tunable.key.rfind('.') + 1);
    for (const Setting& other : setup.tuning.settings()) {
        std::vector<Value> column = itemsOf(other.value);
        if (other.about.key == m_tunable.key || !other.about.key.starts_with(group) || column.empty() ||
            column.size() != m_items.size() || column.size() == items.size())
            continue;
        change(column);
        auto [file, edit] = editFor(setup, other.about.key, listFor(other.about, column));
        together.edits[file].push_back(std::move(edit));
    }
    std::optional<std::string> objection = objectionTo(m_tunable, list);
    if (!objection)
        if (const auto reason = m_workbench.document()->change(alone);
            reason && m_workbench.document()->change(together))
            objection = reason->message;
    follow();
    m_error->setText(qt(objection.value_or("")));
    m_error->setVisible(objection.has_value());
}

} // namespace shakedown
