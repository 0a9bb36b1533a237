#include "app/window/file_actions.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/platform/installation.h"
#include "panels/common/prompts.h"
#include "panels/common/widgets.h"
#include "panels/reading/height_map_dialog.h"
#include "runner/load/loader.h"
#include "runner/load/open_file.h"
#include "runner/write/exporting.h"
#include "workbench/changes.h"
#include "workbench/known_files.h"
#include "workbench/shown_verdict.h"
#include "workbench/trust.h"

#include <QFileDialog>
#include <QInputDialog>

namespace shakedown {
namespace {

constexpr auto yamlFilter = "YAML (*.yaml *.yml)";
constexpr auto tuningFilter = "Constants (*.yaml *.yml *.json *.ts *.tsx *.js *.mjs)";
constexpr auto pageFilter = "Web page (*.html)";
constexpr auto roadFilter = "Roads (*.gpx *.csv *.tsv *.txt)";

QString firstFew(QStringList lines) {
    constexpr int most = 8;
    if (lines.size() > most)
        lines = lines.mid(0, most) << QString("and %1 more").arg(lines.size() - most);
    return lines.join('\n');
}

/// The file's name with its folder, because a scene and its tuning file often share a name.
QString shortPath(const std::string& file) {
    const QFileInfo info(qt(file));
    return info.absoluteDir().dirName() + "/" + info.fileName();
}

QString conflictValue(const std::optional<Value>& value) {
    return value ? qt(inQuotes(valueText(*value))) : "nothing";
}

/// A sentence saying that an edit went into a preset and not into the tuning file. Empty if no edit did.
QString presetEditsIn(const Document& document) {
    for (const auto& [name, file] : document.files())
        for (const Edit& edit : file.edits())
            if (name == document.setup()->scene.file && edit.path.size() > 2 && edit.path.front() == "presets")
                return qt(" " + dotted({edit.path.begin() + 2, edit.path.end()}) + " went into the preset " +
                          edit.path[1] + ", and not into the tuning.");
    return "";
}

} // namespace

FileActions::FileActions(QWidget& window, Workbench& workbench, Banner& banner)
    : m_window(window), m_workbench(workbench), m_banner(banner) {
    connect(&workbench, &Workbench::refused, this, [this](const Diagnostic& reason) { succeeded(reason); });
    connect(&workbench, &Workbench::documentChanged, this, [this] {
        if (m_banner.text() == std::exchange(m_refusal, {})) // The error may no longer apply.
            m_banner.hide();
    });
    connect(&workbench, &Workbench::sourceChangeWanted, this, &FileActions::changeSource);
    connect(&workbench, &Workbench::conflicted, this, &FileActions::askAboutConflicts, Qt::QueuedConnection);
}

bool FileActions::succeeded(const std::optional<Diagnostic>& problem) {
    if (problem)
        m_banner.say(m_refusal = qt(problem->text()), Banner::Tone::Failure, Banner::Stay::UntilClosed);
    return !problem;
}

QString FileActions::folder() const {
    const Setup* setup = m_workbench.setup();
    return setup && !isInstalledFile(setup->scene.file) ? QFileInfo(qt(setup->scene.file)).absolutePath()
                                                        : QDir::currentPath();
}

void FileActions::offerLeftovers() {
    const std::vector<Recovery::Leftover> all = Recovery::leftovers();
    const auto left = std::ranges::find_if(all, [this](const Recovery::Leftover& each) {
        return !m_workbench.setup() || isSameFile(each.file, m_workbench.setup()->opening.file);
    });
    if (left == all.end())
        return;
    QStringList keys;
    for (const auto& [file, edits] : left->edits)
        for (const Edit& edit : edits)
            keys << qt(dotted(edit.path)) + (edit.value && std::holds_alternative<Texts>(*edit.value)
                                                 ? ""
                                                 : ": " + conflictValue(edit.value));
    const std::size_t answer = ask(
        &m_window, "Shakedown ended with unsaved edits to " + shortPath(left->file) + ". Restore them?", firstFew(keys),
        {{"Restore"}, {"Discard", QMessageBox::DestructiveRole}, {"Not Now", QMessageBox::RejectRole}});
    const auto reopen = [&] {
        if (auto document = load(openFile(left->file, left->kind)))
            show(std::move(document));
    };
    if (answer == 0 && !m_workbench.document())
        succeeded(attempt(reopen));
    if (answer == 1 ||
        (answer == 0 && m_workbench.document() && m_workbench.change(left->changeFor(*m_workbench.document()))))
        left->forget();
}

bool FileActions::editsInstalledFiles() const {
    return std::ranges::any_of(m_workbench.document()->files(), [](const auto& entry) {
        return !entry.second.edits().empty() && isInstalledFile(entry.first);
    });
}

void FileActions::use(FileKind kind) {
    const QString file =
        QFileDialog::getOpenFileName(&m_window, "Use in This Scene", folder(),
                                     QString(kind == FileKind::Road ? roadFilter : tuningFilter) + ";;All files (*)");
    if (!file.isEmpty())
        m_workbench.change(fileChange(*m_workbench.setup(), kind, file.toStdString()));
}

bool FileActions::settlePresets() {
    for (const std::string& name : editedPresetsOf(*m_workbench.document())) {
        std::string copy = name + "-edited";
        for (int number = 2; std::ranges::count(m_workbench.setup()->scene.presets, copy, &Preset::name) > 0; ++number)
            copy = name + "-edited-" + std::to_string(number);
        const std::size_t answer =
            ask(&m_window, qt("You have edited the preset " + name + "."),
                qt("Overwriting it loses its old values. You can keep those, and save yours as a new preset, " + copy +
                   "."),
                {{"Keep Both"}, {"Overwrite", QMessageBox::DestructiveRole}, {"Cancel", QMessageBox::RejectRole}});
        const bool isStillEdited = std::ranges::count(editedPresetsOf(*m_workbench.document()), name) > 0;
        if (answer == 2 || (answer == 0 && isStillEdited &&
                            !m_workbench.change(presetCopyChange(*m_workbench.document(), name, copy))))
            return false;
    }
    return true;
}

bool FileActions::save() {
    Document& document = *m_workbench.document();
    emit m_workbench.draftsWanted();
    // A bare file gets no scene just for its plots, unless they are all that there is to save.
    if (!document.hasUnsavedEdits() || (document.sceneFile().onDisk() && !isInstalledFile(document.sceneFile().file())))
        emit m_workbench.arrangementWanted();
    if (!settlePresets())
        return false;
    const QString intoPreset = presetEditsIn(document);
    if (editsInstalledFiles() && (ask(&m_window, "This scene came with Shakedown, so it cannot be changed.",
                                      "You can save your edits in a copy of the scene and its tuning files.",
                                      {{"Save a Copy…"}, {"Cancel", QMessageBox::RejectRole}}) == 1 ||
                                  !saveSceneAs()))
        return false;
    const bool editsOtherFiles = std::ranges::any_of(
        document.files(), [](const auto& entry) { return entry.second.onDisk() && !entry.second.edits().empty(); });
    if (!succeeded(document.save()))
        return false;
    if (document.hasUnsavedEdits() && editsOtherFiles)
        m_banner.say("The values are saved. The scene has no file yet, so its own edits are not.", Banner::Tone::Notice,
                     Banner::Stay::UntilClosed);
    if (document.hasUnsavedEdits() && !saveSceneAs())
        return false;
    const Setup& setup = *m_workbench.setup();
    if (setup.scene.exportOnSave && !setup.scene.exports.empty())
        return exportTo(exportTargetsOf(setup), "Saved, and exported to ");
    m_banner.say("Saved." + intoPreset, Banner::Tone::Notice,
                 intoPreset.isEmpty() ? Banner::Stay::Briefly : Banner::Stay::UntilClosed);
    return true;
}

bool FileActions::saveSceneAs() {
    const std::string own = m_workbench.setup()->scene.file;
    const QString file =
        askWhereToSave(&m_window, "Save the Scene",
                       isInstalledFile(own) ? QDir::home().filePath(qt(fileNameOf(own))) : qt(own), yamlFilter);
    if (file.isEmpty())
        return false;
    emit m_workbench.arrangementWanted();
    if ((isSameFile(own, file.toStdString()) && !settlePresets()) ||
        !succeeded(m_workbench.document()->saveSceneAs(file.toStdString())))
        return false;
    noteRecentFile(file);
    return true;
}

bool FileActions::mayClose() {
    if (!m_workbench.document())
        return true;
    emit m_workbench.draftsWanted();
    if (m_workbench.runs().live())
        m_workbench.runs().finish(); // A drive in progress becomes an edit.
    m_workbench.writing().finish();
    QStringList edits;
    for (const auto& [name, file] : m_workbench.document()->files())
        for (const Edit& edit : file.edits())
            edits << shortPath(name) + ": " + qt(dotted(edit.path));
    if (edits.isEmpty())
        return true;
    const std::size_t answer =
        ask(&m_window, "Save your edits first?", firstFew(edits),
            {{"Save"}, {"Discard", QMessageBox::DestructiveRole}, {"Cancel", QMessageBox::RejectRole}});
    return answer == 1 || (answer == 0 && save());
}

void FileActions::askAboutConflicts() {
    const auto describe = [this] {
        QStringList lines;
        for (const auto& [name, file] : m_workbench.document() ? m_workbench.document()->files() : EditedFiles{})
            for (const EditedFile::Conflict& conflict : file.conflicts())
                lines << qt(dotted(conflict.path)) + ": yours is " + conflictValue(conflict.mine) + ", and " +
                             shortPath(name) + " now has " + conflictValue(conflict.theirs);
        return lines;
    };
    if (std::exchange(m_askingAboutConflicts, true))
        return;
    // The file may change again while the question is open; an answer settles only what was asked.
    for (QStringList asked; !(asked = describe()).isEmpty();) {
        const bool keepMine = ask(&m_window, "A value that you edited has also changed on disk.", firstFew(asked),
                                  {{"Keep Mine", QMessageBox::RejectRole}, {"Take the File's"}}) == 0;
        if (asked == describe()) {
            m_workbench.document()->resolveConflicts(keepMine);
            break;
        }
    }
    m_askingAboutConflicts = false;
}

void FileActions::savePreset() {
    const std::string name = QInputDialog::getText(&m_window, "Preset", "Save the present changes as a preset named:")
                                 .trimmed()
                                 .toStdString();
    if (name.empty())
        return;
    const Change change = presetFromEdits(*m_workbench.document(), name);
    if (std::ranges::count(m_workbench.setup()->scene.presets, name, &Preset::name) > 0)
        succeeded(Diagnostic{{}, "There is already a preset " + inQuotes(name) + "; choose another name."});
    else if (change.edits.empty())
        succeeded(Diagnostic{{}, "Nothing differs from the saved tuning, so there is nothing to put in a preset."});
    else
        m_workbench.change(change);
}

std::optional<std::string> FileActions::failedChecksWarning() const {
    return m_workbench.outcome() ? shakedown::failedChecksWarning(shownVerdictOf(m_workbench).checks) : std::nullopt;
}

bool FileActions::mayExport() {
    emit m_workbench.draftsWanted();
    m_workbench.runs().finish();
    const auto warning = failedChecksWarning();
    return !warning || ask(&m_window, "Export with failing checks?", "Warning: " + qt(*warning) + ".",
                           {{"Cancel", QMessageBox::RejectRole}, {"Export Anyway"}}) == 1;
}

bool FileActions::exportTo(const Texts& targets, const QString& lead, const std::string& chosen) {
    m_workbench.runs().finish();
    const Setup setup = *m_workbench.setup(); // A file may be reloaded while a question is open.
    WriteRules rules{.allowed = {chosen}};
    QStringList names;
    QStringList warnings;
    const auto write = [&] {
        for (const ExportResult& result : exportTuning(setup, targets, ExportMode::Write, rules)) {
            names << qt(fileNameOf(result.file));
            for (const Diagnostic& loss : result.losses)
                warnings << qt(loss.message);
        }
    };
    bool agreed = false;
    if (!succeeded(attempt([&] { agreed = askingToReplace(&m_window, rules, write); })))
        return false;
    if (!agreed) {
        m_banner.say("Nothing was exported.", Banner::Tone::Notice, Banner::Stay::Briefly);
        return false;
    }
    if (const auto warning = failedChecksWarning())
        warnings.prepend(qt(*warning));
    const QString done =
        lead + names.join(", ") + (setup.preset.empty() ? "." : ", with the preset " + qt(setup.preset) + ".");
    if (warnings.isEmpty())
        m_banner.say(done, Banner::Tone::Notice, Banner::Stay::Briefly);
    else
        m_banner.say(done + " Warning: " + firstFew(warnings) + ".", Banner::Tone::Failure, Banner::Stay::UntilClosed);
    return true;
}

void FileActions::exportAll() {
    const Texts targets = exportTargetsOf(*m_workbench.setup());
    if (targets.empty())
        exportToNewFile();
    else if (isInstalledFile(targets.front()))
        exportPlayableBuild();
    else if (mayExport())
        exportTo(targets, "Exported to ");
}

void FileActions::addExport(const QString& title, const QString& name, const QString& filters) {
    if (!mayExport())
        return;
    const std::string file = askWhereToSave(&m_window, title, folder() + "/" + name, filters).toStdString();
    if (!file.empty() && exportTo({file}, "Save to add this export to the scene. Exported to ", file))
        m_workbench.change(addedExport(*m_workbench.document(), file));
}

void FileActions::exportToNewFile() {
    addExport("Export the Tuning", "tuning.ts",
              "TypeScript (*.ts);;JavaScript (*.js);;JSON (*.json);;C++ header (*.h)");
}

void FileActions::exportPlayableBuild() {
    addExport("Export a Playable Build", QFileInfo(qt(m_workbench.setup()->opening.file)).baseName() + ".html",
              pageFilter);
}

void FileActions::shareReplay(ReplayView view) {
    m_workbench.runs().finish();
    const std::string file =
        askWhereToSave(&m_window, "Share a Replay", folder() + "/replay.html", pageFilter).toStdString();
    if (!file.empty() && m_workbench.hasFrames())
        m_workbench.write(file, [file, view = std::move(view),
                                 outcome = *m_workbench.outcome()](const WriteRules& rules, const Job& job) {
            writeOutput(rules, file, replayPageOf(outcome, view, job));
        });
}

} // namespace shakedown
