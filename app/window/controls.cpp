#include "app/window/controls.h"

#include "app/window/command_palette.h"
#include "core/base/files.h"
#include "panels/checks/checks_panel.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/tunables/tunables_panel.h"
#include "workbench/changes.h"
#include "workbench/known_files.h"

#include <QMenuBar>
#include <QMessageBox>
#include <QToolBar>

namespace shakedown {

Controls::Controls(const Parts& parts) : m_parts(parts), m_workbench(parts.workbench) {
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addRunMenu();
    addLookMenu();
    addTuneMenu();
    addHelpMenu();
    addToolbar();
    connect(&m_workbench, &Workbench::documentChanged, this, &Controls::follow);
    connect(&m_workbench, &Workbench::outcomeChanged, this, &Controls::follow);
    connect(&m_workbench.runs(), &Runs::drivingChanged, this, &Controls::follow);
    follow();
}

QAction* Controls::add(QMenu* menu, const QString& text, const QKeySequence& keys, const std::function<void()>& act,
                       std::function<bool()> enabled) {
    QAction* action = menu->addAction(text, keys, this, act);
    action->setObjectName(text);
    action->setIconVisibleInMenu(false);
    if (enabled)
        m_conditions.emplace_back(action, std::move(enabled));
    return action;
}

void Controls::listFiles(QMenu* menu) {
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        const auto offer = [&](const QString& text, const QString& file) {
            menu->addAction(plainCaption(text), this, [this, file] { m_parts.files.open({file}); });
        };
        menu->clear();
        for (const ShippedScene& scene : shippedScenes())
            offer(scene.title, scene.file);
        menu->addSeparator();
        for (const QString& file : recentFiles())
            offer(file, file);
    });
}

void Controls::listChoices(QMenu* menu, const std::string& key,
                           const std::function<std::pair<Texts, std::string>()>& choices) {
    connect(menu, &QMenu::aboutToShow, this, [this, menu, key, choices] {
        menu->clear();
        const auto [names, chosen] = m_workbench.setup() ? choices() : std::pair<Texts, std::string>();
        for (const std::string& name : names) {
            QAction* action = menu->addAction(plainCaption(qt(name)), this, [this, key, name] {
                m_workbench.change(settingChange(*m_workbench.setup(), key, name));
            });
            action->setCheckable(true);
            action->setChecked(name == chosen);
        }
        if (names.empty())
            menu->addAction("None")->setEnabled(false);
    });
}

void Controls::showPalette() {
    std::vector<CommandPalette::Entry> entries;
    for (const QAction* menu : m_parts.window.menuBar()->actions())
        std::ranges::move(paletteEntriesOf(*menu->menu()), std::back_inserter(entries));
    for (QDockWidget* dock : m_workbench.setup() ? m_parts.docks.all() : QList<QDockWidget*>())
        if (dock->toggleViewAction()->isEnabled())
            entries.push_back({dock->windowTitle(), "Panel", "", [this, dock] { m_parts.docks.goTo(*dock); }});
    for (int index = 0; m_presets->isVisible() && m_presets->count() > 1 && index < m_presets->count(); ++index)
        entries.push_back({m_presets->itemText(index), "Preset", "", [this, index] {
                               m_presets->setCurrentIndex(index);
                               emit m_presets->activated(index);
                           }});
    for (const std::string& key : m_workbench.setup() ? m_workbench.setup()->tuning.keys() : Texts())
        entries.push_back(
            {qt(key), "Tunable", "", [this, key] { m_parts.docks.raise<TunablesPanel>().focusTunable(key); }});
    new CommandPalette(m_parts.window, std::move(entries));
}

void Controls::addToolbar() {
    m_toolbar = m_parts.window.addToolBar("Scene");
    m_toolbar->setObjectName("toolbar");
    m_toolbar->setMovable(false);
    m_toolbar->setIconSize({16, 16});
    m_toolbar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    const auto button = [this](QAction* action, std::optional<Glyph> glyph, const QString& tip) {
        if (glyph)
            action->setIcon(iconOf(*glyph));
        action->setToolTip(tip + (action->shortcut().isEmpty()
                                      ? ""
                                      : " (" + action->shortcut().toString(QKeySequence::NativeText) + ")"));
        m_toolbar->addAction(action);
        m_toolbar->widgetForAction(action)->setObjectName(action->objectName());
    };

    m_sceneButton = glyphButton(Glyph::Open, "Scenes and recent files");
    m_sceneButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_sceneButton->setProperty("role", "group");
    m_sceneButton->setPopupMode(QToolButton::InstantPopup);
    m_sceneButton->setMenu(new QMenu(m_sceneButton));
    listFiles(m_sceneButton->menu());
    m_toolbar->addWidget(m_sceneButton);
    m_editScene->setIconText("Edit");
    button(m_editScene, std::nullopt, "Choose the scene's source, files, seed, length and probe");
    m_toolbar->addSeparator();
    m_presets = new QComboBox;
    m_presets->setObjectName("presets");
    m_presets->setMinimumWidth(150);
    m_presets->setFocusPolicy(Qt::TabFocus);
    m_presetControls = {m_toolbar->addWidget(plainLabel("Preset ", "muted")), m_toolbar->addWidget(m_presets),
                        m_savePreset};
    connect(m_presets, &QComboBox::activated, this, [this] {
        if (const auto reason = m_workbench.document()->choosePreset(m_presets->currentData().toString().toStdString()))
            emit m_workbench.refused(*reason);
        followPresets();
    });
    m_savePreset->setIconText("New");
    button(m_savePreset, Glyph::Add, "Save the present changes as a preset");
    button(m_drive, Glyph::Wheel,
           "Control the simulation yourself. Your inputs are kept, and replayed when you change a constant");
    m_listen->setIconText("Listen");
    button(m_listen, Glyph::Link, "Link your running game in place of this scene's source, and tune the game live");
    m_reading->setIconText("How it is read");
    button(m_reading, Glyph::Rows, "See or change what Shakedown guessed about the log's format");
    button(m_replay, Glyph::Reset,
           "Run the recorded seed and inputs with the current constants, and see where the new run first differs from "
           "the recording");
    button(m_pin, Glyph::Pin, "Keep this run on screen, to compare with later runs");
    button(m_record, Glyph::Record, "Save this run as a recording (.shake), which opens without the scene");
    button(m_seal, Glyph::Tick, "Write the mesh with walls that close every leak, and audit that file");
    button(m_floor, Glyph::Layers, "Export the baked floor for your game, and read the file back to check it");
    button(m_launch, Glyph::Run, "Throw the car at every wall, thousands of times");
    button(m_sweep, Glyph::Rows, "Run over many values and seeds, rank the tunables, or fit them to a target");
    button(m_explore, Glyph::Run, "Play the game automatically, in search of faults");
    button(m_closePlay, Glyph::Close, "Stop replaying this input, and go back to the scene's own");
    button(m_backToOwn, Glyph::Close, "Close this sweep run, and go back to your own values");
    button(m_backToLap, Glyph::Close, "Stop replaying this launch, and go back to the lap");
    m_forgetDrive->setIconText("Replaying your drive");
    button(m_forgetDrive, Glyph::Close, "Stop replaying the drive, and go back to the probe or the scripted driver");

    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_toolbar->addWidget(gap);
    addVerdict();
    button(m_save, Glyph::Save, "Write the edited values to their files");
    button(m_export, std::nullopt, "Write the present values into your game");
    setRole(m_toolbar->widgetForAction(m_export), "primary");
}

void Controls::addVerdict() {
    QAction* verdict = m_toolbar->addAction("", this, [this] { m_parts.docks.raise<ChecksPanel>(); });
    verdict->setToolTip("The verdict of the checks. Click to see them");
    QWidget* button = m_toolbar->widgetForAction(verdict);
    button->setObjectName("verdict");
    connect(m_parts.window.findChild<ChecksPanel*>(), &ChecksPanel::judged, this,
            [this, verdict, button](std::optional<Glyph> glyph, const QString& text) {
                if (verdict->text() == text)
                    return;
                verdict->setVisible(glyph.has_value());
                verdict->setText(text);
                verdict->setIcon(iconOf(glyph.value_or(Glyph::Pending)));
                setRole(button, glyph == Glyph::Fail ? "error" : (glyph == Glyph::Pass ? "added" : "muted"));
                fitToolbar();
            });
}

void Controls::exportResult() {
    const Setup& setup = *m_workbench.setup();
    if (!setup.scene.exports.empty() || !m_workbench.map() || !setup.hasMap())
        m_parts.files.exportAll();
    else if (setup.hasPlaces())
        m_parts.runActions.exportFloor();
    else
        m_seal->isEnabled() ? m_seal->trigger() : m_parts.files.exportAll();
}

void Controls::follow() {
    for (const auto& [action, enabled] : m_conditions)
        action->setEnabled(enabled());
    const Setup* setup = m_workbench.setup();
    m_toolbar->setVisible(setup != nullptr);
    m_listen->setChecked(setup && setup->traits().isLive);
    m_listen->setVisible(!setup ||
                         !(setup->sceneSource->traits().isLive || setup->traits().isStored || setup->hasMap()));
    if (!setup)
        return;
    m_drive->setChecked(m_workbench.runs().live() != nullptr);
    m_pin->setChecked(!m_workbench.runs().pins().empty());
    m_exportOnSave->setChecked(setup->scene.exportOnSave);
    m_forgetDrive->setVisible(!setup->scene.inputsLocation.file.empty() && !setup->scene.drive.tracks.empty() &&
                              m_workbench.replayed() == 0 && !m_workbench.shownPlay());
    m_drive->setVisible(m_workbench.canDrive());
    for (QAction* action : {m_seal, m_launch})
        action->setVisible(setup->hasTrack());
    m_sweep->setVisible(setup->simulation() != nullptr);
    m_backToOwn->setVisible(m_workbench.openedRun() != nullptr);
    m_backToOwn->setIconText(
        QString("Showing run %1").arg(m_workbench.openedRun() ? m_workbench.openedRun()->number : 0));
    m_explore->setVisible(m_workbench.canDrive());
    m_closePlay->setVisible(m_workbench.shownPlay().has_value());
    m_closePlay->setIconText(m_workbench.previews() ? "Trying a repair" : "Replaying a fault");
    m_floor->setVisible(setup->hasPlaces());
    m_backToLap->setVisible(m_workbench.replayed() > 0);
    m_backToLap->setIconText(QString("Replaying launch %1").arg(m_workbench.replayed()) +
                             (m_workbench.replaysAsDrawn() ? ", as drawn" : ""));
    for (QAction* action : {m_pin, m_record})
        action->setVisible(setup->hasFrames());
    for (QAction* action : {m_reading, m_replay})
        action->setVisible(action == m_reading ? m_parts.runActions.canChooseLogOptions()
                                               : m_parts.runActions.canReplay());
    const bool hasConstants = !setup->traits().isStored || !setup->tuning.settings().empty();
    m_export->setVisible(hasConstants);
    for (QAction* action : m_presetControls)
        action->setVisible(hasConstants && !setup->isTuningFixed());
    m_save->setIconText(m_workbench.document()->hasUnsavedEdits() ? "Save ●" : "Save");
    const QString title = qt(setup->scene.title.empty() ? fileNameOf(setup->opening.file) : setup->scene.title);
    m_sceneButton->setText(plainCaption(m_sceneButton->fontMetrics().elidedText(title, Qt::ElideMiddle, 220)));
    followPresets();
    fitToolbar();
}

void Controls::fitToolbar() {
    QString shown = QString::number(m_parts.window.width()) + m_sceneButton->text();
    for (const QAction* action : m_toolbar->actions())
        shown += action->isVisible() ? action->iconText() : "";
    if (std::exchange(m_fitted, shown) == shown)
        return;
    const QList<QAction*> yielding{m_record, m_listen, m_savePreset, m_pin,   m_floor,      m_sweep,
                                   m_launch, m_seal,   m_explore,    m_drive, m_forgetDrive};
    for (QAction* action : yielding)
        action->setPriority(QAction::NormalPriority);
    for (QAction* action : yielding)
        if (m_toolbar->sizeHint().width() > m_parts.window.width())
            action->setPriority(QAction::LowPriority);
}

void Controls::followPresets() {
    const Setup& setup = *m_workbench.setup();
    bool listed = m_presets->count() == std::ssize(setup.scene.presets) + 1;
    for (int i = 1; listed && i < m_presets->count(); ++i)
        listed = m_presets->itemText(i) == qt(setup.scene.presets[i - 1].name);
    if (!listed) {
        m_presets->clear();
        m_presets->addItem("None", QString(""));
        for (const Preset& preset : setup.scene.presets)
            m_presets->addItem(qt(preset.name), qt(preset.name));
    }
    m_presets->setCurrentIndex(std::max(m_presets->findData(qt(setup.preset)), 0));
}

} // namespace shakedown
