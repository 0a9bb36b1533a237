#include "app/window/command_palette.h"
#include "app/window/controls.h"
#include "app/window/manual.h"
#include "core/run/map.h"
#include "panels/channels/channels_panel.h"
#include "panels/checks/checks_panel.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/compare/compare_panel.h"
#include "panels/explore/explore_page.h"
#include "panels/explore/repair_page.h"
#include "panels/launches/launches_panel.h"
#include "panels/marks/marks_panel.h"
#include "panels/plots/plots_panel.h"
#include "panels/range/range_panel.h"
#include "panels/scene/scene_panel.h"
#include "panels/study/study_panel.h"
#include "panels/timeline/timeline_panel.h"
#include "panels/tunables/safe_button.h"
#include "panels/tunables/tunables_panel.h"
#include "panels/viewport/viewport_panel.h"
#include "runner/load/open_file.h"
#include "runner/sources/browser/page_simulation.h"
#include "runner/sources/registry.h"
#include "runner/write/playable_build.h"
#include "workbench/changes.h"

#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>
#include <ranges>

namespace shakedown {

void Controls::addFileMenu() {
    FileActions& files = m_parts.files;
    const auto isOpen = [this] { return m_workbench.document() != nullptr; };
    const auto takesRoad = [=, this] { return isOpen() && m_workbench.setup()->traits().takesRoad; };
    QMenu* menu = m_parts.window.menuBar()->addMenu("&File");
    QMenu* scenes = menu->addMenu("New Scene");
    for (const BuiltInSource& builtIn : builtIns())
        add(scenes, qt("A New " + builtIn.name() + " Scene"), {}, [this, name = builtIn.name()] {
            m_parts.files.open(openNewScene(name), {}, [this] { m_editScene->trigger(); });
        });
    add(menu, "Open…", QKeySequence::Open, [&files] { files.browse(); });
    add(menu, "Open a Game's Folder…", Qt::CTRL | Qt::SHIFT | Qt::Key_O, [&files] { files.browseForGame(); });
    listFiles(menu->addMenu("Scenes and Recent Files"));
    add(
        menu, "Use My Road…", {}, [&files] { files.use(FileKind::Road); }, takesRoad);
    add(
        menu, "Use My Tuning File…", {}, [&files] { files.use(FileKind::Tuning); }, isOpen);
    RunActions& runs = m_parts.runActions;
    m_reading = add(
        menu, "How the Log Is Read…", {}, [&runs] { runs.chooseLogOptions(); },
        [&runs] { return runs.canChooseLogOptions(); });
    menu->addSeparator();
    m_save = add(
        menu, "Save", QKeySequence::Save, [&files] { files.save(); }, isOpen);
    add(
        menu, "Save Scene As…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, [&files] { files.saveSceneAs(); }, isOpen);
    menu->addSeparator();
    QMenu* exports = menu->addMenu("Export");
    m_export = add(
        exports, "Export", Qt::CTRL | Qt::Key_E, [this] { exportResult(); }, isOpen);
    add(
        exports, "Export to Another File…", Qt::CTRL | Qt::SHIFT | Qt::Key_E, [&files] { files.exportToNewFile(); },
        isOpen);
    add(
        exports, "Playable Build…", {}, [&files] { files.exportPlayableBuild(); },
        [=, this] { return isOpen() && hasPlayableBuild(*m_workbench.setup()); });
    const auto share = [this, &files](std::optional<Finding> finding) {
        files.shareReplay({m_parts.window.findChild<PlotsPanel*>()->shownLanes(), std::move(finding)});
    };
    add(
        exports, "Replay…", {}, [share] { share(std::nullopt); }, [this] { return m_workbench.hasFrames(); });
    connect(m_parts.window.findChild<ChecksPanel*>(), &ChecksPanel::shared, this, share);
    m_exportOnSave = add(
        exports, "Export on Every Save", {},
        [this] { m_workbench.change(exportOnSaveChange(*m_workbench.setup(), m_exportOnSave->isChecked())); },
        [=, this] { return isOpen() && !m_workbench.setup()->scene.exports.empty(); });
    m_exportOnSave->setCheckable(true);
    menu->addSeparator();
    const auto close = [this] {
        if (m_parts.files.mayClose())
            m_workbench.setDocument(nullptr);
    };
    add(menu, "Close", Qt::CTRL | Qt::Key_W, close, isOpen);
    add(menu, "Quit", Qt::CTRL | Qt::Key_Q, [this] { m_parts.window.close(); });
}

void Controls::addEditMenu() {
    const auto tunes = [this] { return m_workbench.setup() && !m_workbench.setup()->tuning.settings().empty(); };
    QMenu* menu = m_parts.window.menuBar()->addMenu("&Edit");
    QAction* undo = m_undo.createUndoAction(this);
    QAction* redo = m_undo.createRedoAction(this);
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    undo->setProperty(paletteText, "Undo"); // Otherwise a search for a tunable would find "Undo <tunable>" first.
    redo->setProperty(paletteText, "Redo");
    menu->addActions({undo, redo});
    menu->addSeparator();
    m_editScene = add(
        menu, "Edit the Scene", Qt::Key_F2, [this] { m_parts.docks.raise<ScenePanel>(); },
        [this] { return m_workbench.setup() != nullptr; });
    add(
        menu, "Find a Tunable", QKeySequence::Find, [this] { m_parts.docks.raise<TunablesPanel>().focusSearch(); },
        tunes);
    m_savePreset = add(
        menu, "Save Changes as a Preset…", {}, [this] { m_parts.files.savePreset(); },
        [=, this] { return tunes() && !m_workbench.setup()->isTuningFixed(); });
    connect(&m_workbench, &Workbench::documentReplaced, this, [this] {
        if (Document* document = m_workbench.document()) { // A stack leaves the group when it is destroyed.
            m_undo.addStack(&document->undoStack());
            m_undo.setActiveStack(&document->undoStack());
        }
    });
}

void Controls::addViewMenu() {
    QMenu* menu = m_parts.window.menuBar()->addMenu("&View");
    menu->addActions(m_parts.viewport.cameraActions());
    menu->addMenu(m_parts.viewport.layersMenu());
    menu->addMenu(m_parts.viewport.toolsMenu());
    menu->addSeparator();
    add(menu, "Fill the Window With This Panel", {}, [this] {
        m_parts.docks.toggleFilling();
    })->setShortcuts({Qt::Key_F11, Qt::CTRL | Qt::Key_Space});
    menu->addActions(m_parts.docks.toggleActions());
    add(menu, "Next Panel", Qt::CTRL | Qt::Key_Tab, [this] { m_parts.docks.goToNext(1); });
    add(menu, "Previous Panel", Qt::CTRL | Qt::SHIFT | Qt::Key_Tab, [this] { m_parts.docks.goToNext(-1); });
    add(menu, "Reset the Layout", {}, [this] { m_parts.docks.resetLayout(); });
    menu->addSeparator();
    add(menu, "Switch Between Dark and Light", {}, [] {
        applyTheme(currentTheme().dark ? lightTheme() : darkTheme());
        QSettings().setValue("light", !currentTheme().dark);
    });
}

void Controls::addRunMenu() {
    Runs& runs = m_workbench.runs();
    QMenu* menu = m_parts.window.menuBar()->addMenu("&Run");
    const auto play = [this, &runs] { runs.live() ? runs.live()->finish() : m_workbench.drive(); };
    m_drive = add(menu, "Drive", Qt::Key_F5, play, [this] { return m_workbench.canDrive(); });
    add(
        menu, "Drive From the Cursor", Qt::CTRL | Qt::Key_F5,
        [this] { m_workbench.driveFrom(m_workbench.cursor().time()); },
        [this] { return m_workbench.canDriveFromHere(); });
    m_listen = add(menu, "Listen for a Game", Qt::Key_F6, [this] {
        m_parts.files.listen();
        follow();
    });
    m_listen->setCheckable(true);
    m_forgetDrive = add(
        menu, "Back to the Scripted Driver", {}, [this] { m_workbench.change(driveChange(*m_workbench.setup(), {})); },
        [this, &runs] {
            return m_workbench.setup() && !m_workbench.setup()->scene.inputsLocation.file.empty() && !runs.live();
        });
    listChoices(menu->addMenu("Recorded Drives"), "drive", [this] {
        const Scene& scene = m_workbench.setup()->scene;
        const auto names = std::views::keys(scene.drives);
        return std::pair(Texts(names.begin(), names.end()), scene.driveName);
    });
    listChoices(menu->addMenu("The Player Is"), "player", [this] {
        return m_workbench.outcome() ? game::movingThingsOf(m_workbench.outcome()->run)
                                     : std::pair<Texts, std::string>();
    });
    m_pin = add(
        menu, "Pin", Qt::Key_P, [&runs] { runs.pins().empty() ? runs.pin() : runs.unpin(); },
        [this, &runs] { return m_workbench.hasFrames() && !runs.live(); });
    menu->addSeparator();
    RunActions& actions = m_parts.runActions;
    m_record = add(
        menu, "Record…", Qt::CTRL | Qt::Key_R, [&actions] { actions.record(); },
        [&actions] { return actions.canRecord(); });
    add(
        menu, "Drive and Record…", Qt::SHIFT | Qt::Key_F5, [&actions] { actions.driveAndRecord(); },
        [this, &runs] { return m_workbench.canDrive() && !runs.live(); });
    m_replay = add(
        menu, "Re-simulate", {}, [&actions] { actions.replay(); }, [&actions] { return actions.canReplay(); });
    m_seal = add(
        menu, "Seal…", Qt::CTRL | Qt::Key_L, [&actions] { actions.seal(); },
        [this] { return m_workbench.map() && m_workbench.map()->start; });
    m_floor = add(
        menu, "Export Floor…", Qt::CTRL | Qt::SHIFT | Qt::Key_B, [&actions] { actions.exportFloor(); },
        [this] { return m_workbench.map() != nullptr; });
    const auto launch = [this] {
        m_parts.docks.raise<LaunchesPanel>();
        m_workbench.launch(false);
    };
    m_launch = add(menu, "Launch", Qt::CTRL | Qt::SHIFT | Qt::Key_L, launch,
                   [this] { return m_workbench.map() && m_workbench.map()->start && !m_workbench.launches().busy(); });
    m_backToLap = add(
        menu, "Back to the Lap", {}, [this] { m_workbench.replay(0, false); },
        [this] { return m_workbench.replayed() > 0; });
    connect(&m_workbench.launches(), &Launches::changed, this, &Controls::follow);
    m_drive->setCheckable(true);
    m_pin->setCheckable(true);
    menu->addSeparator();
    menu->addActions(m_parts.timeline.commands());
}

void Controls::addLookMenu() {
    Docks& docks = m_parts.docks;
    const auto atRest = [this] { return m_workbench.hasFrames() && !m_workbench.runs().live(); };
    const auto finder = [this] { return &m_parts.window.findChild<MarksPanel*>()->finder(); };
    QMenu* menu = m_parts.window.menuBar()->addMenu("&Look");
    add(
        menu, "Find a Channel", Qt::CTRL | Qt::SHIFT | Qt::Key_F,
        [&docks] { docks.raise<ChannelsPanel>().focusSearch(); }, atRest);
    add(
        menu, "Find Frames by Formula", Qt::CTRL | Qt::Key_G,
        [&docks] { docks.raise<MarksPanel>().finder().focusField(); }, atRest);
    add(
        menu, "Next Found", Qt::Key_F3, [finder] { finder()->jump(1); }, atRest);
    add(
        menu, "Previous Found", Qt::SHIFT | Qt::Key_F3, [finder] { finder()->jump(-1); }, atRest);
    add(
        menu, "Bookmark This Frame", Qt::Key_B, [&docks] { docks.raise<MarksPanel>().addBookmark(); }, atRest);
    menu->addSeparator();
    add(
        menu, "Compare With…", Qt::CTRL | Qt::Key_D, [&docks] { docks.raise<ComparePanel>().browse(); }, atRest);
    menu->addSeparator();
    add(
        menu, "Save the Plots as PNG or PDF…", {}, [&docks] { docks.raise<PlotsPanel>().saveAsPicture(); }, atRest);
    add(
        menu, "Save the Range as CSV…", {}, [this] { saveRange(m_parts.window, m_workbench); }, atRest);
}

void Controls::addHelpMenu() {
    QMenu* help = m_parts.window.menuBar()->addMenu("&Help");
    add(help, "Manual", Qt::Key_F1, [this] {
        const QString panel = m_parts.timeline.underMouse() ? "Timeline" : m_parts.docks.partInHand().windowTitle();
        auto* manual = m_parts.window.findChild<Manual*>();
        (manual ? manual : new Manual(&m_parts.window))->openAt(panel);
    });
    add(help, "All Commands…", {}, [this] {
        showPalette();
    })->setShortcuts({Qt::CTRL | Qt::Key_K, Qt::CTRL | Qt::SHIFT | Qt::Key_P});
    add(help, "About Shakedown", {}, [this] {
        QMessageBox::about(&m_parts.window, "Shakedown",
                           "Shakedown " SHAKEDOWN_VERSION ", an editor and visual debugger for game physics.\n\n"
                           "Free software under the GNU GPL, version 3. What you export is yours.");
    });
}

void Controls::addTuneMenu() {
    const auto simulates = [this] { return m_workbench.setup() && m_workbench.setup()->simulation(); };
    QMenu* menu = m_parts.window.menuBar()->addMenu("&Tune");
    const auto page = [&](const QString& text, const QKeySequence& keys, Studies::Kind kind) {
        const auto turn = [this, kind] {
            m_parts.docks.showStudies();
            m_parts.window.findChild<StudyPanel*>()->turnTo(kind);
        };
        return add(menu, text, keys, turn, simulates);
    };
    m_sweep = page("Sweep…", Qt::Key_F7, Studies::Kind::Sweep);
    page("What Matters…", Qt::SHIFT | Qt::Key_F7, Studies::Kind::Ranking);
    page("Fit…", Qt::Key_F8, Studies::Kind::Fit);
    add(
        menu, "Safe Ranges…", Qt::Key_F9,
        [this] { m_parts.docks.raise<TunablesPanel>().findChild<SafeButton*>()->click(); }, simulates);
    menu->addSeparator();
    m_explore = add(
        menu, "Explore", Qt::Key_F4, [this] { m_parts.window.findChild<ExplorePage*>()->start(); },
        [this] { return m_workbench.canDrive(); });
    add(
        menu, "Repair All", Qt::SHIFT | Qt::Key_F4, [this] { m_parts.window.findChild<RepairPage*>()->start(); },
        simulates);
    m_closePlay = add(
        menu, "Back to the Scene's Own Input", {}, [this] { m_workbench.closePlay(); },
        [this] { return m_workbench.shownPlay().has_value(); });
    menu->addSeparator();
    m_backToOwn = add(
        menu, "Back to Your Own Values", {}, [this] { m_workbench.openRun(nullptr); },
        [this] { return m_workbench.openedRun() != nullptr; });
    connect(&m_workbench, &Workbench::openRunChanged, this, &Controls::follow);
}

} // namespace shakedown
