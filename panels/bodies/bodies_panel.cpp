#include "panels/bodies/bodies_panel.h"

#include "analysis/bodies/body_report.h"
#include "core/base/text.h"
#include "panels/common/column_fitting.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"

#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>

namespace shakedown {
namespace {

using TextRows = std::vector<std::pair<std::string, std::string>>;
constexpr std::size_t mostListedBodies = 1000;

/// A list of two columns, of which `wide` takes the room that is left.
QTreeWidget* pairList(const char* name, int wide) {
    auto* list = new QTreeWidget;
    list->setObjectName(name);
    list->setColumnCount(2);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    fitColumns(*list, wide);
    return list;
}

/// Changes only the cells that differ, so that the list keeps its place while the cursor moves.
void fillPairs(QTreeWidget& list, const TextRows& rows, int mutedColumn) {
    while (list.topLevelItemCount() > std::ssize(rows))
        delete list.takeTopLevelItem(list.topLevelItemCount() - 1);
    for (int row = 0; const auto& [left, right] : rows) {
        QTreeWidgetItem* item = row < list.topLevelItemCount() ? list.topLevelItem(row) : new QTreeWidgetItem(&list);
        item->setText(0, qt(left));
        item->setText(1, qt(right));
        item->setForeground(mutedColumn, currentTheme().muted);
        ++row;
    }
}

} // namespace

BodiesPanel::BodiesPanel(Workbench& workbench)
    : m_workbench(workbench), m_search(searchBox("Search")), m_list(pairList("bodies", 0)), m_details(new QWidget),
      m_title(new ElidedLabel({}, "heading")), m_facts(pairList("facts", 1)) {
    auto* plot = new QPushButton("Plot");
    plot->setObjectName("plotBody");
    plot->setToolTip("Plot this body's position and speed");
    m_facts->setSelectionMode(QAbstractItemView::NoSelection);
    auto* heading = new QHBoxLayout;
    heading->addWidget(m_title, 1);
    heading->addWidget(plot);
    QVBoxLayout* details = panelLayout(m_details, 0);
    details->addLayout(heading);
    details->addWidget(m_facts);
    QVBoxLayout* column = panelLayout(this, 8);
    column->addWidget(m_search);
    column->addWidget(m_list, 2);
    column->addWidget(m_details, 3);

    connect(&workbench, &Workbench::outcomeChanged, this, &LazyPanel::invalidate);
    connect(&workbench.cursor(), &TimeCursor::moved, this, &LazyPanel::invalidate);
    connect(&workbench.selection(), &Selection::bodyChosen, this, &LazyPanel::invalidate);
    connect(m_search, &QLineEdit::textChanged, this, &LazyPanel::invalidate);
    connect(plot, &QPushButton::clicked, this, &BodiesPanel::plotChosen);
    connect(m_list, &QTreeWidget::itemSelectionChanged, this, [this] {
        if (const QList<QTreeWidgetItem*> chosen = m_list->selectedItems(); !chosen.empty())
            m_workbench.selection().chooseBody(chosen.front()->text(0).toStdString());
    });
}

void BodiesPanel::refresh() {
    using physics::BodyState;
    const physics::World* world = m_workbench.hasFrames() ? m_workbench.outcome()->run.world.get() : nullptr;
    const std::string& chosen = m_workbench.selection().body();
    TextRows rows;
    TextRows facts{{"State", "not in this frame"}};
    if (world && !world->bodies.steps().empty()) {
        const physics::Timeline& bodies = world->bodies;
        const std::size_t row =
            m_workbench.outcome()->run.tables.front().axis.rowAt(m_workbench.cursor().time() + 1e-9);
        const std::size_t step = std::max<std::size_t>(bodies.stepsUntil(row), 1) - 1;
        std::vector<BodyState> states = bodies.statesAt(step);
        std::erase_if(states, [](const BodyState& state) { return state.is(BodyState::Removed); });
        std::ranges::stable_sort(states, {}, [&](const BodyState& state) {
            return std::pair(state.body != world->info.player, state.isStatic());
        });
        for (const BodyState& state : states) {
            const std::string& name = bodies.names[state.body];
            if (name == chosen)
                facts = physics::factsOf(*world, state, step);
            if (rows.size() < mostListedBodies && qt(name).contains(m_search->text().trimmed(), Qt::CaseInsensitive))
                rows.emplace_back(name, physics::stateText(bodies, state));
        }
        m_search->setPlaceholderText(states.size() < 2 ? "Search" : QString("Search %1 bodies").arg(states.size()));
    }
    const QSignalBlocker quiet(m_list);
    fillPairs(*m_list, rows, 1);
    const auto listed = std::ranges::find(rows, chosen, &TextRows::value_type::first);
    QTreeWidgetItem* current = m_list->topLevelItem(static_cast<int>(listed - rows.begin()));
    if (current != m_list->currentItem() || (current && !current->isSelected()))
        m_list->setCurrentItem(current);
    m_title->setText(qt(chosen));
    fillPairs(*m_facts, facts, 0);
    m_details->setVisible(!chosen.empty());
}

void BodiesPanel::plotChosen() {
    const std::string body = m_workbench.selection().body();
    m_workbench.runs().addChannelsOf(body);
    for (Texts lane : {Texts{".position.x", ".position.y", ".position.z"}, Texts{".speed"}}) {
        for (std::string& name : lane)
            name.insert(0, body);
        std::erase_if(lane, [&](const std::string& name) {
            return !findSeries(m_workbench.outcome()->run, name) ||
                   std::ranges::count(m_workbench.selection().plotted(), name) > 0;
        });
        if (!lane.empty())
            emit m_workbench.selection().plotWanted(lane);
    }
}

} // namespace shakedown
