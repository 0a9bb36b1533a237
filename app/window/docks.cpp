#include "app/window/docks.h"

#include "panels/channels/channels_panel.h"
#include "panels/checks/checks_panel.h"
#include "panels/formulas/formulas_panel.h"
#include "panels/metrics/metrics_panel.h"
#include "panels/plots/plots_panel.h"
#include "panels/profile/profile_panel.h"
#include "panels/tables/tables_panel.h"
#include "panels/tunables/tunables_panel.h"

#include <QSettings>

namespace shakedown {

Docks::Docks(QMainWindow& window, Workbench& workbench) : m_window(window), m_workbench(workbench) {
    window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::South);
    auto* channels = new ChannelsPanel(workbench);
    auto* plots = new PlotsPanel(workbench);
    auto* profile = new ProfilePanel(workbench);
    m_tunables = add("Tunables", new TunablesPanel(workbench));
    m_channels = add("Channels", channels);
    m_formulas = add("Formulas", new FormulasPanel(workbench));
    m_checks = add("Checks", new ChecksPanel(workbench));
    m_metrics = add("Metrics", new MetricsPanel(workbench));
    m_tables = add("Tables", new TablesPanel(workbench));
    m_plots = add("Plots", plots);
    m_profile = add("Profile", profile);
    for (LanePanel* panel : std::initializer_list<LanePanel*>{plots, profile})
        connect(channels, &ChannelsPanel::plotWanted, panel,
                [panel](const std::string& name) { panel->addChannel(name, std::string::npos); });
    connect(&workbench, &Workbench::documentReplaced, this, &Docks::followDocument);
    resetLayout();
}

QDockWidget* Docks::add(const QString& title, QWidget* panel) {
    auto* dock = new QDockWidget(title, &m_window);
    dock->setObjectName(title);
    dock->setWidget(panel);
    m_all.push_back(dock);
    return dock;
}

QList<QAction*> Docks::toggleActions() const {
    QList<QAction*> actions;
    std::ranges::transform(m_all, std::back_inserter(actions), &QDockWidget::toggleViewAction);
    return actions;
}

void Docks::focusSearch() const {
    m_tunables->show();
    m_tunables->raise();
    static_cast<TunablesPanel*>(m_tunables->widget())->focusSearch();
}

void Docks::remember() const {
    if (!m_layoutKey.isEmpty())
        QSettings().setValue(m_layoutKey, m_window.saveState());
}

void Docks::followDocument() {
    remember();
    m_layoutKey = m_workbench.setup() ? "layouts/" + fileKey(m_workbench.setup()->opening.file) : "";
    if (m_layoutKey.isEmpty() || !m_window.restoreState(QSettings().value(m_layoutKey).toByteArray()))
        resetLayout();
}

void Docks::resetLayout() {
    for (QDockWidget* dock : m_all) {
        dock->setFloating(false);
        m_window.removeDockWidget(dock);
    }
    // With room to spare, the checks and the metrics get a whole side; otherwise they share a corner.
    const bool tall = m_window.width() >= 1500 && m_window.height() >= 800;
    m_window.setCorner(Qt::BottomRightCorner, tall ? Qt::RightDockWidgetArea : Qt::BottomDockWidgetArea);
    m_window.addDockWidget(Qt::LeftDockWidgetArea, m_tunables);
    m_window.tabifyDockWidget(m_tunables, m_channels);
    m_window.tabifyDockWidget(m_channels, m_formulas);
    m_window.addDockWidget(Qt::RightDockWidgetArea, m_checks);
    if (tall)
        m_window.splitDockWidget(m_checks, m_metrics, Qt::Vertical);
    else
        m_window.tabifyDockWidget(m_checks, m_metrics);
    m_window.tabifyDockWidget(m_metrics, m_tables);
    m_window.addDockWidget(Qt::BottomDockWidgetArea, m_plots);
    m_window.splitDockWidget(m_plots, m_profile, Qt::Horizontal);

    const Setup* setup = m_workbench.setup();
    const bool simulates = setup && setup->simulation;
    const bool judges = simulates || (setup && !setup->scene.definitions.empty());
    m_tunables->setVisible(setup != nullptr);
    for (QDockWidget* dock : {m_formulas, m_checks, m_metrics})
        dock->setVisible(judges);
    for (QDockWidget* dock : {m_channels, m_tables, m_plots})
        dock->setVisible(simulates);
    m_profile->setVisible(simulates && setup->simulation->takesRoad);
    m_tunables->raise();
    m_metrics->raise();
    m_checks->raise();

    m_window.resizeDocks({m_tunables, m_checks},
                         {simulates ? 300 : 440, std::clamp(m_window.width() / 4 - 20, 260, 325)}, Qt::Horizontal);
    m_window.resizeDocks({m_plots}, {m_window.height() * 35 / 100}, Qt::Vertical);
    m_window.resizeDocks({m_plots, m_profile}, {m_window.width(), m_window.width()}, Qt::Horizontal);
    if (tall)
        m_window.resizeDocks({m_checks, m_metrics}, {m_window.height() * 52 / 100, m_window.height() * 36 / 100},
                             Qt::Vertical);
}

} // namespace shakedown
