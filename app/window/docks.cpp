#include "app/window/docks.h"

#include "panels/bodies/bodies_panel.h"
#include "panels/channels/channels_panel.h"
#include "panels/checks/checks_panel.h"
#include "panels/common/widgets.h"
#include "panels/compare/compare_panel.h"
#include "panels/cost/cost_panel.h"
#include "panels/explore/explore_panel.h"
#include "panels/formulas/formulas_panel.h"
#include "panels/frames/frames_panel.h"
#include "panels/launches/launches_panel.h"
#include "panels/link/link_panel.h"
#include "panels/map/map_panel.h"
#include "panels/marks/marks_panel.h"
#include "panels/messages/messages_panel.h"
#include "panels/metrics/metrics_panel.h"
#include "panels/picture/picture_panel.h"
#include "panels/plots/plots_panel.h"
#include "panels/profile/profile_panel.h"
#include "panels/range/range_panel.h"
#include "panels/roles/roles_panel.h"
#include "panels/scene/scene_panel.h"
#include "panels/study/study_panel.h"
#include "panels/tables/tables_panel.h"
#include "panels/tunables/tunables_panel.h"
#include "panels/views/histogram_panel.h"
#include "panels/views/spectrum_panel.h"
#include "panels/views/xy_panel.h"

#include <QSettings>

namespace shakedown {

Docks::Docks(QMainWindow& window, Workbench& workbench)
    : m_window(window), m_workbench(workbench), m_plotsPanel(new PlotsPanel(workbench)) {
    window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::South);
    m_tunables = add("Tunables", new TunablesPanel(workbench));
    m_scene = add("Scene", new ScenePanel(workbench));
    m_channels = add("Channels", new ChannelsPanel(workbench));
    m_bodies = add("Bodies", new BodiesPanel(workbench));
    m_picture = add("Picture", new PicturePanel(workbench));
    m_formulas = add("Formulas", new FormulasPanel(workbench));
    m_roles = add("Roles", new RolesPanel(workbench));
    m_map = add("Map", new MapPanel(workbench));
    m_marks = add("Marks", new MarksPanel(workbench));
    m_link = add("Link", new LinkPanel(workbench));
    m_checks = add("Checks", new ChecksPanel(workbench));
    m_launches = add("Launches", new LaunchesPanel(workbench));
    m_studies = add("Sweep", new StudyPanel(workbench));
    m_explore = add("Explore", new ExplorePanel(workbench));
    m_metrics = add("Metrics", new MetricsPanel(workbench));
    m_tables = add("Tables", new TablesPanel(workbench));
    m_cost = add("Cost", new CostPanel(workbench));
    m_messages = add("Messages", new MessagesPanel);
    m_plots = add("Plots", m_plotsPanel);
    m_profile = add("Profile", new ProfilePanel(workbench));
    m_views = {m_range = add("Range", new RangePanel(workbench)),
               add("Frames", new FramesPanel(workbench)),
               add("XY", new XyPanel(workbench)),
               add("Histogram", new HistogramPanel(workbench)),
               add("Spectrum", new SpectrumPanel(workbench)),
               m_compare = add("Compare", new ComparePanel(workbench))};
    // Disconnect Qt's own toggle, which would show the dock where it is and make the window taller to fit it.
    for (QDockWidget* dock : {m_studies, m_explore}) {
        dock->toggleViewAction()->disconnect(dock);
        connect(dock->toggleViewAction(), &QAction::triggered, dock, &QWidget::setVisible);
    }

    connect(&workbench, &Workbench::documentReplaced, this, &Docks::followDocument);
    connect(&workbench.selection(), &Selection::tunableWanted, this,
            [this](const std::string& key) { raise<TunablesPanel>().focusTunable(key); });
    connect(&workbench.selection(), &Selection::bodyChosen, this, [this] {
        if (!m_workbench.selection().body().empty() &&
            !m_workbench.selection().spot()) // A finding keeps the checks in sight.
            raise<BodiesPanel>();
    });
    connect(&workbench.studies(), &Studies::sweepStarted, this, &Docks::showStudies);
    connect(&workbench.studies(), &Studies::searchStarted, this, [this] { showTall(*m_explore); });
    connect(&workbench, &Workbench::outcomeChanged, this, &Docks::followOutcome);
    connect(&workbench, &Workbench::refused, this, [this] {
        if (m_window.centralWidget()->isHidden()) // The message is there.
            endFilling();
    });
    connect(&workbench, &Workbench::documentChanged, this, [this] {
        const Setup* setup = m_workbench.setup();
        if (setup && setup->traits().isLive != m_isLinked)
            followDocument();
        if (setup &&
            std::exchange(m_sourceName, setup->sceneSource->traits().name) != setup->sceneSource->traits().name) {
            resetLayout();
            raise<ScenePanel>();
        }
        offerUsefulDocks();
    });
    resetLayout();
    offerUsefulDocks();
}

void Docks::offerUsefulDocks() {
    const Setup* setup = m_workbench.setup();
    m_map->toggleViewAction()->setEnabled(setup && (setup->hasMap() || m_workbench.map()));
    m_scene->toggleViewAction()->setEnabled(setup != nullptr);
    m_link->toggleViewAction()->setEnabled(m_isLinked);
    m_picture->toggleViewAction()->setEnabled(setup && setup->traits().hasOwnWindow);
    for (QDockWidget* dock : {m_studies, m_explore})
        dock->toggleViewAction()->setEnabled(setup && setup->simulation());
    for (QDockWidget* dock : {m_roles, m_launches})
        dock->toggleViewAction()->setEnabled(setup && setup->hasTrack());
}

QDockWidget* Docks::add(const QString& title, QWidget* panel) {
    auto* dock = new QDockWidget(title, &m_window);
    dock->setObjectName(title);
    dock->setWidget(panel);
    m_all.push_back(dock);
    connect(dock->toggleViewAction(), &QAction::triggered, this,
            [this, dock](bool shows) { shows ? goTo(*dock) : void(); });
    return dock;
}

QList<QAction*> Docks::toggleActions() const {
    QList<QAction*> actions;
    std::ranges::transform(m_all, std::back_inserter(actions), &QDockWidget::toggleViewAction);
    return actions;
}

void Docks::showTall(QDockWidget& tall) {
    if (!tall.isVisible())
        endFilling();
    const bool isFirst = tall.isHidden() && !tall.isFloating();
    tall.show();
    if (isFirst && m_window.dockWidgetArea(&tall) == Qt::RightDockWidgetArea) {
        m_window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
        for (QDockWidget* dock : m_all)
            if (dock != &tall && !dock->isHidden() && !dock->isFloating() &&
                m_window.dockWidgetArea(dock) == Qt::RightDockWidgetArea)
                m_window.tabifyDockWidget(&tall, dock);
        m_window.resizeDocks({&tall}, {std::clamp(m_window.width() * 32 / 100, 400, 620)}, Qt::Horizontal);
    }
    tall.raise();
}

void Docks::makeRoomForTheView() {
    const int lacking = m_window.height() * 45 / 100 - m_window.centralWidget()->height();
    for (QDockWidget* dock : m_all)
        if (lacking > 0 && !dock->visibleRegion().isEmpty() && !dock->isFloating() &&
            !m_window.centralWidget()->isHidden() && m_window.dockWidgetArea(dock) == Qt::BottomDockWidgetArea)
            return m_window.resizeDocks({dock}, {std::max(dock->height() - lacking, 215)}, Qt::Vertical);
}

QString Docks::layoutKey() const {
    return m_layoutKey + (m_isForProfiles ? " profiles" : "");
}

void Docks::remember() const {
    if (!m_layoutKey.isEmpty() && !m_awaitsRun)
        QSettings().setValue(layoutKey(), m_beforeFilling.isEmpty() ? m_window.saveState() : m_beforeFilling);
}

void Docks::followDocument() {
    remember();
    const Setup* setup = m_workbench.setup();
    m_isLinked = setup && setup->traits().isLive;
    m_sourceName = setup ? setup->sceneSource->traits().name : "";
    // A replay and a link show the same file with different panels, so each has its own layout.
    const bool isReplay = setup && setup->opening.kind == FileKind::Scene && !setup->opening.madeScene.empty();
    m_layoutKey =
        setup ? "layouts/" + fileKey(setup->opening.file) + (m_isLinked ? " linked" : (isReplay ? " replay" : "")) : "";
    m_awaitsRun = setup && (setup->traits().isStored || (setup->traits().isUserCode && !setup->hasMap()));
    m_isForProfiles = false;
    m_comparedRuns = 0;
    followOutcome();
    resetLayout(); // Reset first, to position any panel that the stored layout does not have.
    if (setup && !m_awaitsRun)
        m_window.restoreState(QSettings().value(layoutKey()).toByteArray());
}

void Docks::followOutcome() {
    const Outcome* outcome = m_workbench.outcome();
    const bool central = m_workbench.hasFrames() && !outcome->animator;
    const bool moved = std::exchange(m_plotsAreCentral, central) != central;
    if (moved && !central)
        m_plots->setWidget(m_plotsPanel);
    if (moved)
        emit plotsMoved();
    const bool hasRun =
        (m_workbench.hasFrames() || m_workbench.hasOnlyProfiles()) && outcome->setup->traits().isLive == m_isLinked;
    if (hasRun && (m_awaitsRun || (m_isForProfiles && m_workbench.hasFrames()))) {
        remember();
        m_awaitsRun = false;
        m_isForProfiles = m_workbench.hasOnlyProfiles();
        resetLayout();
        m_window.restoreState(QSettings().value(layoutKey()).toByteArray());
    } else if (moved && outcome) {
        resetLayout();
    }
    const bool hasWorld = outcome && outcome->run.world;
    if (std::exchange(m_hasWorld, hasWorld) != hasWorld) {
        m_bodies->setVisible(hasWorld);
        if (hasWorld && outcome->setup->scene.definitions.empty() &&
            m_window.tabifiedDockWidgets(m_metrics).contains(m_bodies) &&
            !m_window.tabifiedDockWidgets(m_checks).contains(m_bodies))
            m_bodies->raise();
    }
    m_bodies->toggleViewAction()->setEnabled(hasWorld);
    offerUsefulDocks();
    m_plots->toggleViewAction()->setEnabled(!central);
    if (central)
        m_plots->hide();
    if (const std::size_t runs = outcome ? outcome->setup->scene.compare.runs.size() : 0;
        runs > std::exchange(m_comparedRuns, runs))
        raise<ComparePanel>();
}

QList<QDockWidget*> Docks::featuredViews() const {
    QList<QDockWidget*> featured = m_views;
    featured.removeIf([&](const QDockWidget* dock) {
        return !m_workbench.setup() ||
               !m_workbench.setup()->scene.views.channels.contains(dock->objectName().toLower().toStdString());
    });
    return featured;
}

void Docks::placeDocks(bool tall) {
    for (QDockWidget* dock : m_all) {
        dock->setFloating(false);
        m_window.removeDockWidget(dock);
    }
    m_window.setCorner(Qt::BottomRightCorner, tall ? Qt::RightDockWidgetArea : Qt::BottomDockWidgetArea);
    m_window.addDockWidget(Qt::LeftDockWidgetArea, m_tunables);
    for (QDockWidget* dock : {m_scene, m_roles, m_channels, m_formulas, m_marks})
        m_window.tabifyDockWidget(m_tunables, dock);
    m_window.addDockWidget(Qt::RightDockWidgetArea, m_link);
    m_window.splitDockWidget(m_link, m_checks, Qt::Vertical);
    if (tall && !m_isLinked)
        m_window.splitDockWidget(m_checks, m_metrics, Qt::Vertical);
    else
        m_window.tabifyDockWidget(m_checks, m_metrics);
    const bool featuresTable = m_workbench.setup() && !m_workbench.setup()->scene.views.table.empty();
    if (!featuresTable)
        m_window.tabifyDockWidget(m_metrics, m_tables);
    for (QDockWidget* dock : {m_bodies, m_cost, m_messages})
        m_window.tabifyDockWidget(m_metrics, dock);
    m_window.addDockWidget(Qt::BottomDockWidgetArea, m_plots);
    m_window.splitDockWidget(m_plots, m_profile, Qt::Horizontal);
    const QList<QDockWidget*> beside = featuredViews().mid(1);
    for (QDockWidget* dock : beside)
        m_window.splitDockWidget(m_profile, dock, Qt::Horizontal);
    for (QDockWidget* dock : QList{m_picture, m_map} + m_views)
        if (!beside.contains(dock))
            m_window.tabifyDockWidget(m_profile, dock);
    m_window.tabifyDockWidget(m_checks, m_launches);
    m_window.tabifyDockWidget(m_checks, m_studies);
    m_window.tabifyDockWidget(m_checks, m_explore);
    if (featuresTable)
        m_window.tabifyDockWidget(m_plots, m_tables);
}

void Docks::layOutForTrack() {
    placeDocks(true);
    for (QDockWidget* dock : m_views + QList{m_metrics, m_tables, m_cost, m_map, m_profile, m_plots})
        m_window.removeDockWidget(dock);
    for (QDockWidget* dock : {m_metrics, m_tables})
        m_window.tabifyDockWidget(m_checks, dock);
    m_window.addDockWidget(Qt::BottomDockWidgetArea, m_map);
    m_window.splitDockWidget(m_map, m_plots, Qt::Horizontal);
    for (QDockWidget* dock : m_views + QList{m_profile, m_cost})
        m_window.tabifyDockWidget(m_plots, dock);
    for (QDockWidget* dock : m_all)
        dock->setVisible(QList{m_tunables, m_roles, m_channels, m_formulas, m_checks, m_launches, m_metrics, m_tables,
                               m_map, m_plots, m_cost}
                             .contains(dock));
    for (QDockWidget* dock : {m_workbench.setup()->mesh ? m_roles : m_tunables, m_checks, m_plots})
        dock->raise();
    const int width = m_window.width();
    m_window.resizeDocks({m_tunables, m_roles, m_checks}, {290, 290, std::clamp(width / 5, 280, 320)}, Qt::Horizontal);
    m_window.resizeDocks({m_map}, {m_window.height() / 2 - 115}, Qt::Vertical);
    m_window.resizeDocks({m_map, m_plots}, {width * 2, width}, Qt::Horizontal);
}

void Docks::layOutForPlaces() {
    placeDocks(false);
    for (QDockWidget* dock : m_views + QList{m_tables, m_map, m_profile, m_plots})
        m_window.removeDockWidget(dock);
    m_window.addDockWidget(Qt::BottomDockWidgetArea, m_map);
    m_window.splitDockWidget(m_map, m_profile, Qt::Horizontal);
    m_window.splitDockWidget(m_profile, m_plots, Qt::Horizontal);
    for (QDockWidget* dock : m_views + QList{m_tables})
        m_window.tabifyDockWidget(m_plots, dock);
    for (QDockWidget* dock : m_all)
        dock->setVisible(
            QList{m_tunables, m_channels, m_formulas, m_checks, m_metrics, m_cost, m_map, m_profile, m_plots, m_tables}
                .contains(dock));
    for (QDockWidget* dock : {m_tunables, m_checks, m_workbench.setup()->scene.places.size() > 1 ? m_tables : m_plots})
        dock->raise();
    const int width = m_window.width();
    m_window.resizeDocks({m_tunables, m_checks}, {290, std::clamp(width / 5, 280, 320)}, Qt::Horizontal);
    m_window.resizeDocks({m_map}, {m_window.height() / 2 - 125}, Qt::Vertical);
    m_window.resizeDocks({m_map, m_profile, m_plots}, {width * 12, width * 10, width * 10}, Qt::Horizontal);
}

/// Whether there is a profile to show. For a built-in simulation, this is known before it runs.
bool Docks::hasProfile() const {
    const Setup* setup = m_workbench.setup();
    if (setup && setup->simulation() && !setup->traits().isUserCode)
        return setup->traits().takesRoad;
    return m_workbench.outcome() && !m_workbench.outcome()->run.profiles.empty();
}

QDockWidget* Docks::cornerDock(bool hasPicture) const {
    if (m_workbench.map())
        return m_map;
    return featuredViews().value(0, hasProfile() ? m_profile : (hasPicture ? m_picture : m_range));
}

void Docks::resetLayout() {
    endFilling();
    if (m_workbench.setup() && m_workbench.setup()->hasMap())
        return m_workbench.setup()->hasTrack() ? layOutForTrack() : layOutForPlaces();
    // With room to spare, the checks and the metrics get a whole side; otherwise they share a corner.
    const bool tall = m_window.width() >= 1500 && m_window.height() >= 800 && featuredViews().size() < 2;
    placeDocks(tall);
    const Setup* setup = m_workbench.setup();
    const bool isGame = setup && setup->traits().isUserCode;
    const bool frames = setup && setup->hasFrames() && !m_awaitsRun && !m_workbench.hasOnlyProfiles();
    const bool simulates = setup && (setup->simulation() || isGame);
    const bool tunes = isGame || (setup && !m_awaitsRun && (!frames || !setup->tuning.settings().empty()));
    m_link->setVisible(m_isLinked);
    m_tunables->setVisible(tunes);
    for (QDockWidget* dock : {m_formulas, m_checks, m_metrics})
        dock->setVisible(frames || m_workbench.hasOnlyProfiles() ||
                         (tunes && !m_awaitsRun && !setup->scene.definitions.empty()));
    for (QDockWidget* dock : m_views + QList{m_channels, m_marks, m_tables, m_cost})
        dock->setVisible(frames);
    m_plots->setVisible(frames && !m_plotsAreCentral);
    m_profile->setVisible(hasProfile());
    const bool hasPicture = frames && setup->traits().hasOwnWindow;
    m_picture->setVisible(hasPicture);
    m_bodies->setVisible(m_workbench.outcome() && m_workbench.outcome()->run.world);
    m_map->setVisible(m_workbench.map() != nullptr);
    for (QDockWidget* dock : {m_roles, m_launches, m_studies, m_explore, m_scene, m_messages})
        dock->hide();
    QDockWidget* corner = cornerDock(hasPicture);
    for (QDockWidget* dock : {frames && !simulates ? m_channels : m_tunables, m_metrics, m_checks, m_plots, corner})
        dock->raise();
    sizeDocks(tall, frames, tunes ? m_tunables : m_channels, corner);
}

void Docks::sizeDocks(bool tall, bool frames, QDockWidget* side, QDockWidget* corner) {
    const bool simulates = m_workbench.setup() && (m_workbench.setup()->simulation() || m_isLinked);
    const int width = m_window.width();
    const int height = m_window.height();
    m_window.resizeDocks({side, m_isLinked ? m_link : m_checks},
                         {frames || simulates ? 300 : 440, std::clamp(width / 5, 260, 325)}, Qt::Horizontal);

    m_window.resizeDocks({m_plotsAreCentral ? corner : m_plots},
                         {std::max(215, height * (m_plotsAreCentral || simulates ? 30 : 42) / 100)}, Qt::Vertical);
    QList<QDockWidget*> row = QList{m_plots, corner} + featuredViews().mid(1);
    QList<int> widths(row.size(), width);
    widths.front() = row.size() > 2 ? width * 17 / 10 : width;
    if (!m_plotsAreCentral)
        m_window.resizeDocks(row, widths, Qt::Horizontal);
    if (m_isLinked)
        m_window.resizeDocks({m_link, m_checks}, {height * 38 / 100, height * 50 / 100}, Qt::Vertical);
    else if (tall)
        m_window.resizeDocks({m_checks, m_metrics},
                             {height * (simulates ? 52 : 62) / 100, height * (simulates ? 36 : 26) / 100},
                             Qt::Vertical);
}

} // namespace shakedown
