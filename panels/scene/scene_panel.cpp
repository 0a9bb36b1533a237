#include "panels/scene/scene_panel.h"

#include "core/base/files.h"
#include "core/tuning/units.h"
#include "panels/common/widgets.h"
#include "panels/scene/probe_dialog.h"
#include "runner/sources/registry.h"
#include "workbench/changes.h"

#include <QFileDialog>
#include <QMenu>
#include <QScrollArea>
#include <QToolButton>

namespace shakedown {

namespace {

constexpr auto moduleFiles = "Modules (*.js *.mjs *.ts)";
constexpr auto pageFiles = "Web pages (*.html)";
constexpr auto meshFiles = "Meshes (*.glb *.gltf *.obj *.ply *.stl)";
constexpr auto scanFiles = "Scans (*.las *.laz *.ply *.xyz *.pts *.splat)";
constexpr auto pathFiles = "Lines of points (*.gpx *.csv *.tsv *.txt)";

bool names(const Setup& setup, const char* key) {
    return setup.scene.sourceKeys.child(key) != nullptr;
}

QString sourceTitleOf(const Setup& setup) {
    for (const auto& [key, title] : {std::pair("page", "A browser game"), {"game", "A module"}, {"log", "A log"}})
        if (names(setup, key))
            return title;
    const std::string name = setup.sceneSource->traits().name;
    return name.empty() ? "None" : qt("The " + name);
}

} // namespace

ScenePanel::ScenePanel(Workbench& workbench)
    : m_workbench(workbench), m_form(new QFormLayout), m_source(new QPushButton), m_steps(new QListWidget),
      m_addStep(new QPushButton("Add a Probe Step…")) {
    const auto always = [](const Setup&) { return true; };
    const auto simulates = [](const Setup& setup) { return setup.simulation() != nullptr; };
    const auto takesMesh = [](const Setup& setup) { return setup.hasTrack() || setup.traits().isUserCode; };
    m_form->setVerticalSpacing(4);
    m_source->setObjectName("scene.source");
    addSourceChoices();
    addField({"title", "Title", "", "", "", always});
    m_form->addRow(plainLabel("Source", "muted"), m_source);
    addField({"game", "Module", "", "", moduleFiles, [](const Setup& setup) { return names(setup, "game"); }});
    addField({"page", "Page", "any game that links", "", pageFiles,
              [](const Setup& setup) { return names(setup, "page"); }});
    addField({"log", "Log", "", "", runFilter, [](const Setup& setup) { return names(setup, "log"); }});
    addField({"tuning", "Tuning", "the defaults", "", "Constants (*.yaml *.yml *.json *.ts *.tsx *.js *.mjs)", always});
    addField({"road", "Road", "a generated road", "", pathFiles,
              [](const Setup& setup) { return setup.traits().takesRoad; }});
    addField({"mesh", "Mesh", "", "", meshFiles, takesMesh});
    addField({"capture", "Scan", "a generated town", "", scanFiles, &Setup::hasPlaces, true});
    addField({"floor", "Floor", "baked; or a file, or a height", "", "Floors (*.json *.glb *.gltf *.obj *.ply *.stl)",
              &Setup::hasPlaces, true});
    addField({"lap", "Lap", "found by itself", "", pathFiles, &Setup::hasMap, true});
    addField({"seed", "Seed", "0", "", "", simulates});
    addField({"seconds", "Length, s", "", "s", "", &Setup::hasFrames});
    addField({"rate", "Rate, Hz", "", "Hz", "", simulates});
    addField({"warm_up", "Warm-up, s", "0", "s", "", &Setup::hasFrames});
    addField({"export", "Exports", "none", "", "", always});
    m_steps->setObjectName("scene.probe");
    m_steps->setWordWrap(true);
    m_steps->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_addStep->setObjectName("addStep");

    auto* page = new QWidget;
    QVBoxLayout* column = panelLayout(page, 8);
    column->addLayout(m_form);
    column->addWidget(m_addStep);
    column->addWidget(m_steps, 1);
    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setWidget(page);
    panelLayout(this, 1)->addWidget(scroll);
    connect(&workbench, &Workbench::documentChanged, this, &LazyPanel::invalidate);
    connect(&workbench, &Workbench::mapChanged, this, &LazyPanel::invalidate);
    connect(m_addStep, &QPushButton::clicked, this,
            [this] { editProbeStep(this, m_workbench, m_steps->count(), m_workbench.cursor().time()); });
    connect(m_steps, &QListWidget::itemActivated, this,
            [this] { editProbeStep(this, m_workbench, m_steps->currentRow()); });
}

void ScenePanel::addSourceChoices() {
    auto* menu = new QMenu(m_source);
    for (const BuiltInSource& builtIn : builtIns())
        menu->addAction(qt("The " + builtIn.name()), this,
                        [this, name = builtIn.name()] { chooseSource("simulation", name, {}); });
    menu->addSeparator();
    menu->addAction("My Browser Game…", this, [this] { chooseSource("page", {}, pageFiles); });
    menu->addAction("My Module…", this, [this] { chooseSource("game", {}, moduleFiles); });
    menu->addAction("My Log or Recording…", this, [this] { chooseSource("log", {}, runFilter); });
    m_source->setMenu(menu);
}

void ScenePanel::chooseSource(const std::string& key, const std::string& simulation, const QString& files) {
    const std::string file =
        files.isEmpty()
            ? ""
            : QFileDialog::getOpenFileName(this, "The Scene's Source", {}, files + ";;All files (*)").toStdString();
    if (!m_workbench.setup() || (file.empty() && simulation.empty()))
        return;
    const Setup& setup = *m_workbench.setup();
    Change change{"source"};
    for (const SourceKind& kind : sourceKinds())
        if (kind.key != key)
            change.edits[setup.scene.file].push_back({{kind.key}});
    change.edits[setup.scene.file].push_back({{key}, file.empty() ? simulation : relativeFrom(setup.scene.file, file)});
    emit m_workbench.sourceChangeWanted(change);
}

void ScenePanel::addField(Field given) {
    Field& field = m_fields.emplace_back(std::move(given));
    field.text = new QLineEdit;
    field.text->setObjectName(qt("scene." + field.key));
    field.row = new QWidget;
    auto* row = new QHBoxLayout(field.row);
    row->setContentsMargins({});
    row->setSpacing(2);
    row->addWidget(field.text);
    if (!field.files.isEmpty()) {
        auto* browse = new QToolButton;
        browse->setText("…");
        browse->setObjectName(qt("browse." + field.key));
        browse->setToolTip("Choose a file");
        row->addWidget(browse);
        connect(browse, &QToolButton::clicked, this, [this, &field] { browseFor(field); });
    }
    m_form->addRow(plainLabel(field.label, "muted"), field.row);
    const auto commit = [this, &field] {
        if (!field.text->isModified() || !m_workbench.setup())
            return;
        field.text->setModified(false);
        submit(field, field.text->text().trimmed());
    };
    connect(field.text, &QLineEdit::editingFinished, this, commit);
    connect(&m_workbench, &Workbench::draftsWanted, this, commit);
}

void ScenePanel::browseFor(const Field& field) {
    const QString folder = QFileInfo(qt(m_workbench.setup()->scene.file)).absolutePath();
    const QString filter = field.files + ";;All files (*)";
    QStringList files = field.key == "tuning"
                            ? QFileDialog::getOpenFileNames(this, field.label, folder, filter)
                            : QStringList{QFileDialog::getOpenFileName(this, field.label, folder, filter)};
    if (files.value(0).isEmpty() || !m_workbench.setup())
        return;
    Texts paths;
    for (const QString& file : files)
        paths.push_back(relativeFrom(m_workbench.setup()->scene.file, file.toStdString()));
    submit(field, qt(paths.size() == 1 ? paths.front() : valueText(paths)));
}

void ScenePanel::submit(const Field& field, const QString& typed) {
    const Setup& setup = *m_workbench.requested();
    const std::string text = typed.toStdString();
    std::optional<Value> value = text.empty() ? std::nullopt : std::optional<Value>(text);
    if (const auto number = quantityIn(text, field.unit); number && field.key != "title")
        value = *number;
    else if (text.starts_with('[') && field.key != "title")
        value = typedValue({.type = Tunable::Type::TextList}, text);
    Change change = field.isOfPlace ? placeChange(setup, field.key, value)
                                    : Change{qt(field.key), {{setup.scene.file, {{{field.key}, value}}}}};
    if (field.key == "capture" && value) // A place is a scan or a generated town.
        change.edits[setup.scene.file].push_back({setup.shownPlace().pathOf("town")});
    if (field.key == "game" || field.key == "page")
        emit m_workbench.sourceChangeWanted(change);
    else
        m_workbench.change(change);
    refresh();
}

void ScenePanel::refresh() {
    const Setup* setup = m_workbench.requested().get();
    setEnabled(setup != nullptr);
    if (!setup)
        return;
    m_source->setText(sourceTitleOf(*setup));
    for (const Field& field : m_fields) {
        m_form->setRowVisible(field.row, field.applies(*setup));
        const KeyPath path =
            field.isOfPlace && setup->hasPlaces() ? setup->shownPlace().pathOf(field.key) : KeyPath{field.key};
        const std::optional<Value> value = m_workbench.document()->sceneFile().valueAt(path);
        if (!field.text->isModified())
            field.text->setText(value && !std::holds_alternative<std::monostate>(*value) ? qt(valueText(*value))
                                                                                         : QString());
        const double usual = field.key == "rate" ? setup->scene.rate : setup->scene.seconds;
        field.text->setPlaceholderText(field.prompt.isEmpty() && !field.unit.empty() && !setup->traits().isStored
                                           ? qt(roundedText(usual))
                                           : field.prompt);
    }
    listSteps();
}

void ScenePanel::listSteps() {
    m_addStep->setVisible(m_workbench.setup()->simulation() != nullptr);
    m_steps->clear();
    for (const ProbeStep& step : m_workbench.setup()->scene.probe)
        m_steps->addItem(qt((step.when.empty() ? "At " + exactText(step.at) + " s" : "When " + step.when) +
                            (step.preset.empty() ? "" : ", under " + step.preset) + ": " + descriptionOf(step)));
}

} // namespace shakedown
