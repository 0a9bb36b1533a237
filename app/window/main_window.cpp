#include "app/window/main_window.h"

#include "app/window/progress_strip.h"
#include "core/base/files.h"
#include "core/mesh/triangle_mesh.h"
#include "panels/common/widgets.h"
#include "panels/exports/export_preview.h"
#include "panels/link/waiting_page.h"
#include "panels/messages/messages_panel.h"
#include "panels/start/start_page.h"
#include "panels/timeline/timeline_panel.h"
#include "panels/viewport/viewport_panel.h"

#include <QCloseEvent>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

namespace shakedown {
namespace {

enum Page { StartIndex, ViewportIndex, PreviewIndex, WaitingIndex, PlotsIndex };

QStringList localFilesIn(const QMimeData& data) {
    QStringList files;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            files << url.toLocalFile();
    return files;
}

} // namespace

MainWindow::MainWindow()
    : m_files(*this, m_workbench, *m_message), m_runActions(*this, m_workbench, m_files), m_driveKeys(m_workbench) {

    setAcceptDrops(true);
    setContextMenuPolicy(Qt::PreventContextMenu);
    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(QSize(1600, 950).boundedTo(screen()->availableSize() - QSize(0, 40))); // Room for a title bar.

    auto* start = new StartPage;
    auto* viewport = new ViewportPanel(m_workbench);
    m_pages->addWidget(start);
    m_pages->addWidget(viewport);
    m_pages->addWidget(new ExportPreview(m_workbench));
    m_pages->addWidget(new WaitingPage(m_workbench)); // Blank while a log is being read, or cannot be.
    m_message->setObjectName("message");
    m_status->setObjectName("status");
    setCentralWidget(new QWidget);
    QVBoxLayout* column = panelLayout(centralWidget(), 0);
    column->setSpacing(0);
    column->addWidget(m_status);
    column->addWidget(new ProgressStrip(m_workbench));
    column->addWidget(m_pages, 1);
    column->addWidget(m_message);
    addToolBar(Qt::BottomToolBarArea, m_timeline = new TimelinePanel(m_workbench));
    m_docks.emplace(*this, m_workbench);
    m_controls.emplace(Controls::Parts{*this, m_workbench, m_files, m_runActions, *m_docks, *m_timeline, *viewport});

    connect(start, &StartPage::chosen, this, [this](const QString& file) { m_files.open({file}); });
    connect(start, &StartPage::linkWanted, &m_files, &FileActions::listen);
    connect(&m_workbench.links(), &Links::changed, this, &MainWindow::showStatus);
    connect(start, &StartPage::gameWanted, &m_files, &FileActions::browseForGame);
    connect(start, &StartPage::browseWanted, &m_files, &FileActions::browse);
    connect(&m_workbench, &Workbench::documentChanged, this, &MainWindow::follow);
    connect(&m_workbench, &Workbench::outcomeChanged, this, &MainWindow::follow);
    connect(&*m_docks, &Docks::plotsMoved, this, [this] {
        if (m_docks->plotsAreCentral())
            m_pages->addWidget(m_docks->plotsPanel());
        else
            m_docks->plotsPanel()->show(); // The stacked widget hid the panel when the panel left it.
    });
    connect(&m_workbench, &Workbench::written, this, [this](const std::string& file, const std::string& report) {
        const bool isSeal = m_workbench.setup() && isSameFile(file, m_workbench.setup()->scene.track.sealedFile);
        m_message->say(
            qt("Wrote " + fileNameOf(file) +
               (isSeal ? " and its safety net. The scene now seals its mesh, and checks that both files are up to date."
                       : ".") +
               (report.empty() ? "" : " " + report)),
            Banner::Tone::Notice, Banner::Stay::Briefly);
    });
    for (Banner* banner : {m_message, m_status}) {
        connect(banner, &Banner::said, findChild<MessagesPanel*>(), &MessagesPanel::add);
        connect(banner, &Banner::historyWanted, this, [this] { m_docks->raise<MessagesPanel>(); });
    }
    connect(&m_workbench, &Workbench::reloaded, this, [this](const std::string& summary) {
        m_message->say(qt(summary), Banner::Tone::Notice, Banner::Stay::Briefly);
    });
    connect(&m_workbench, &Workbench::replayChanged, this, [this] {
        if (m_workbench.replayed() > 0) // Otherwise an earlier error about another launch would stay visible.
            m_message->hide();
    });
    connect(&m_workbench.runs(), &Runs::drivingChanged, this, &MainWindow::showStatus);
    connect(&m_workbench, &Workbench::documentReplaced, this, [this, viewport] {
        viewport->setFocus();
        if (!m_workbench.document())
            m_message->hide();
    });
    follow();
    viewport->setFocus();
}

/// The panels refer to the workbench, so they must be destroyed first.
MainWindow::~MainWindow() {
    m_workbench.blockSignals(true);
    m_controls.reset();
    m_docks.reset();
    for (QLineEdit* field : findChildren<QLineEdit*>())
        field->blockSignals(true);
    qDeleteAll(findChildren<QDockWidget*>());
    delete m_timeline;
    delete takeCentralWidget();
}

void MainWindow::follow() {
    const Setup* setup = m_workbench.setup();
    setWindowTitle(setup ? qt(fileNameOf(setup->opening.file)) + "[*] – Shakedown" : "Shakedown[*]");
    setWindowModified(setup && m_workbench.document()->hasUnsavedEdits());
    Page page = setup ? PreviewIndex : StartIndex;
    if (setup && (setup->hasFrames() || setup->simulation()))
        page = m_docks->plotsAreCentral() ? PlotsIndex
                                          : (setup->simulation() || m_workbench.hasFrames() ||
                                                     (setup->traits().isLive && m_workbench.outcome())
                                                 ? ViewportIndex
                                                 : WaitingIndex);
    const bool turns = m_pages->currentIndex() != page;
    m_pages->setCurrentIndex(page);
    if (turns && (page == ViewportIndex || page == PlotsIndex))
        m_pages->currentWidget()->setFocus();
    for (int index = 0; index < m_pages->count(); ++index) // A hidden page must not set the window's minimum size.
        m_pages->widget(index)->setSizePolicy(index == page
                                                  ? QSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding)
                                                  : QSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored));
    m_timeline->setVisible((page == ViewportIndex || page == PlotsIndex) && setup->hasFrames() &&
                           !m_workbench.hasOnlyProfiles());
    showStatus();
}

void MainWindow::showStatus() {
    const Document* document = m_workbench.document();
    const Outcome* outcome = m_workbench.outcome();
    const bool wantsStart = outcome && outcome->setup->mesh && !outcome->setup->scene.track.start;
    QString text;
    if (document && document->diskProblem())
        text = qt(document->diskProblem()->text()) + "\nThe last good values are still in use.";
    else if (const auto& deafness = m_workbench.links().problem())
        text = qt(deafness->text());
    else if (const auto& problem = m_workbench.runs().problem())
        text = qt(problem->text()) + (outcome ? "\nThe rows that were last read are still showing." : "");
    else if (outcome && outcome->run.refusal && !wantsStart)
        text = qt(outcome->run.refusal->text());
    else if (outcome && !outcome->problems.empty())
        text = qt(outcome->problems.front().diagnostic().text()).section('\n', 0, 0);
    if (text.isEmpty() && wantsStart)
        m_status->say(qt("Click the map where a car starts." +
                         (outcome->setup->mesh->hint.empty()
                              ? ""
                              : " But first, " + outcome->setup->mesh->hint + "; or set it under Roles.")),
                      Banner::Tone::Notice, Banner::Stay::WhileTrue);
    else if (text.isEmpty() && m_workbench.runs().live())
        m_status->say(m_driveKeys.guide(), Banner::Tone::Notice, Banner::Stay::WhileTrue);
    else
        m_status->say(text, Banner::Tone::Failure, Banner::Stay::WhileTrue);
}

void MainWindow::closeEvent(QCloseEvent* event) {

    event->setAccepted(m_files.mayClose());
    if (!event->isAccepted())
        return;
    m_docks->remember();
    QSettings().setValue("geometry", saveGeometry());
}

void MainWindow::resizeEvent(QResizeEvent* event) {
    m_controls->fitToolbar();
    if (event->size().height() < event->oldSize().height())
        m_docks->makeRoomForTheView();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!localFilesIn(*event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Open the files after the drop has ended, because opening may show a dialog.
    QTimer::singleShot(0, this, [this, files = localFilesIn(*event->mimeData())] { m_files.open(files); });
}

} // namespace shakedown
