#include "workbench/document.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/platform/file_locks.h"
#include "core/platform/installation.h"
#include "core/scene/file_settings.h"
#include "runner/load/loader.h"
#include "runner/setup/overlays.h"
#include "runner/write/job_inputs.h"
#include "runner/write/output_files.h"
#include "workbench/changes.h"
#include "workbench/trust.h"

#include <QFileInfo>

#include "runner/setup/run_key.h"
#include "runner/setup/scene_paths.h"
#include "workbench/scene_difference.h"
#include <ranges>
#include <set>

namespace shakedown {
namespace {

bool sameEdits(const Change& a, const Change& b) {
    const auto sameEdit = [](const Edit& x, const Edit& y) { return x.path == y.path && sameValue(x.value, y.value); };
    return std::ranges::equal(a.edits, b.edits, [&](const auto& x, const auto& y) {
        return x.first == y.first && std::ranges::equal(x.second, y.second, sameEdit);
    });
}

/// Removes from `overrides` the settings that a file may need to open at all, and returns them as scene edits.
std::vector<Edit> takeFileSettings(Overrides& overrides) {
    std::vector<Edit> edits = heightMapEdits(std::exchange(overrides.world.heightMap, {}));
    for (const auto& [key, text] :
         {std::pair("encoding", &overrides.encoding), {"route", &overrides.world.route}, {"crs", &overrides.world.crs}})
        if (!text->empty())
            edits.push_back({{key}, std::exchange(*text, {})});
    return edits;
}

/// Copies each installed tuning file, with its edits, beside `scene`. Returns `tuning` with the copies' names.
std::vector<LocatedText> copiedIfInstalled(std::vector<LocatedText> tuning, const std::string& scene,
                                           EditedFiles& files, OutputFiles& copies) {
    Texts taken;
    for (LocatedText& file : tuning) {
        if (!isInstalledFile(file.text))
            continue;
        const std::string stem = std::filesystem::path(scene).replace_extension().string() + ".tuning";
        std::string name = stem + extensionOf(file.text);
        std::error_code ignored;
        for (int number = 2; std::filesystem::exists(name, ignored) || std::ranges::count(taken, name) > 0; ++number)
            name = stem + std::to_string(number) + extensionOf(file.text);
        copies.add(taken.emplace_back(name), files.at(file.text).text());
        files.erase(std::exchange(file.text, name));
    }
    return tuning;
}

} // namespace

class Document::Step final : public QUndoCommand {
public:
    Step(Document& document, Change forward, Change back)
        : QUndoCommand(forward.label), m_document(document), m_forward(std::move(forward)), m_back(std::move(back)) {}

    [[nodiscard]] int id() const override { return m_forward.gesture == 0 ? -1 : m_forward.gesture; }
    bool mergeWith(const QUndoCommand* later) override {
        m_forward = static_cast<const Step*>(later)->m_forward;
        setObsolete(sameEdits(m_forward, m_back)); // A drag that ends where it began is no edit.
        return true;
    }
    void undo() override { run(m_back); }
    void redo() override {
        // Skip the first redo: the change was applied before the push, to check that it loads.
        if (std::exchange(m_pushed, true))
            run(m_forward);
    }

private:
    void run(const Change& change) {
        if (const auto reason = m_document.apply(change))
            emit m_document.refused(*reason);
    }

    Document& m_document;
    Change m_forward;
    Change m_back;
    bool m_pushed = false;
};

Document::Document(Opening opening, Overrides overrides, Loader loader)
    : m_opening(std::move(opening)), m_loader(std::move(loader)) {
    overrides.wantsSomeDrive = true; // As in `check`, so that the window shows the same verdict.
    EditedFiles files;
    if (!m_opening.madeScene.empty())
        files.emplace(m_opening.sceneFile, EditedFile::made(m_opening.sceneFile, m_opening.madeScene));
    const Encodings given{.forAll = overrides.encoding, .sceneFile = m_opening.sceneFile};
    fileIn(files, m_opening.sceneFile, &given).apply(takeFileSettings(overrides));
    const Texts assignments = std::exchange(overrides.assignments, {});
    const LogOptions choices = std::exchange(overrides.logOptions, {});
    const std::vector<RolePattern> roles = std::exchange(overrides.world.roles, {});
    const Numbers start = std::exchange(overrides.world.start, {});
    const std::optional<double> scale = std::exchange(overrides.world.scale, {});
    adopt(std::move(files), std::move(overrides));
    const auto require = [this](const Change& wanted) {
        if (const auto reason = change(wanted))
            throw InputError(*reason);
    };
    if (scale)
        require(settingChange(*m_setup, "scale", exactText(*scale)));
    if (m_setup->scene.mesh && m_overrides.up)
        require(settingChange(*m_setup, "up", upAxisName(*std::exchange(m_overrides.up, {}))));
    if (!start.empty())
        require(startChange(*m_setup, start));
    for (const RolePattern& pattern : roles)
        require(patternChange(*m_setup, pattern.role, pattern.text));
    LogOptions reading = m_setup->scene.logOptions; // In the editor, log options are ordinary edits.
    reading.overlay(choices);
    require(logOptionsChange(*m_setup, reading));
    for (const std::string& text : assignments) {
        Setup trial = *m_setup;
        const Assignment assignment = assignOver(trial, text);
        auto [file, edit] = editFor(trial, assignment.key, *assignment.value);
        require({QString::fromStdString(assignment.key), {{file, {edit}}}});
    }
    connect(&m_watcher, &FileWatcher::mayHaveChanged, this, &Document::reloadSoon);
}

bool Document::hasUnsavedEdits() const {
    return std::ranges::any_of(m_files, [](const auto& entry) { return !entry.second.edits().empty(); });
}

const Tuning& Document::savedTuning() {
    if (!m_savedTuning) {
        const auto savedText = [&](const std::string& file, const Encodings* encodings) {
            return m_files.contains(file) ? m_files.at(file).savedText() : readYamlText(file, encodings);
        };
        // The active preset, or the tuning file itself, may be among the unsaved edits.
        if (attempt([&] { m_savedTuning = load(m_overrides, savedText).tuning; }) && attempt([&] {
                m_savedTuning = load({.link = m_overrides.link, .mayRun = m_overrides.mayRun}, savedText).tuning;
            }))
            m_savedTuning = m_setup->tuning;
    }
    return *m_savedTuning;
}

Setup Document::load(const Overrides& overrides, const TextReader& read) {
    const std::scoped_lock turn(m_loaderTurn);
    Setup setup = m_loader.load(m_opening, overrides, read);
    if (setup.traits().isLive && m_linkedGame)
        return describedBy(std::move(setup), m_linkedGame);
    return setup;
}

void Document::adopt(EditedFiles files, Overrides overrides) {
    std::set<std::string> used;
    const auto textOf = [&](const std::string& file, const Encodings* encodings) {
        return fileIn(files, *used.insert(file).first, encodings).text();
    };
    if (m_setup && !overrides.preset.empty()) {
        const Scene scene = readSetup(textOf(m_opening.sceneFile, nullptr), m_opening.sceneFile).scene;
        if (std::ranges::count(scene.presets, overrides.preset, &Preset::name) == 0)
            overrides.preset.clear();
    }
    m_setup = std::make_shared<const Setup>(load(overrides, textOf));
    std::erase_if(files,
                  [&](const auto& entry) { return !used.contains(entry.first) && entry.second.edits().empty(); });
    if (overrides.preset != m_overrides.preset)
        m_savedTuning.reset();
    m_files = std::move(files);
    m_overrides = std::move(overrides);
    m_stamps.clear();
    for (const std::string& file : m_setup->inputFiles())
        m_stamps[file] = stampOf(file);
    watchFiles();
}

void Document::watchFiles() {
    Texts watched;
    for (const auto& [name, file] : m_files)
        if (file.onDisk())
            watched.push_back(name);
    std::ranges::move(m_setup->inputFiles(), std::back_inserter(watched));
    m_watcher.watch(watched, m_diskProblem.has_value());
}

std::optional<Diagnostic> Document::apply(const Change& change) {
    auto reason = attempt([&] {
        EditedFiles files = m_files;
        for (const auto& [file, edits] : change.edits)
            fileIn(files, file).apply(edits);
        Overrides overrides = m_overrides;
        overrides.preset = change.preset.value_or(overrides.preset);
        adopt(std::move(files), std::move(overrides));
    });
    if (!reason)
        emit changed();
    return reason;
}

std::optional<Diagnostic> Document::change(const Change& change) {
    Change back{.preset = change.preset ? std::optional(m_overrides.preset) : std::nullopt};
    for (const auto& [file, edits] : change.edits)
        back.edits[file] = m_files.at(file).inverseOf(edits);
    if (sameEdits(change, back) && change.preset == back.preset)
        return std::nullopt;
    auto reason = apply(change);
    if (!reason)
        m_undoStack.push(new Step(*this, change, std::move(back)));
    return reason;
}

std::optional<Diagnostic> Document::choosePreset(const std::string& name) {
    return apply({.preset = name});
}

std::optional<Diagnostic> Document::listen(bool listens) {
    const bool before = std::exchange(m_overrides.link.listens, listens);
    m_savedTuning.reset();
    auto reason = apply({});
    m_overrides.link.listens = reason ? before : listens;
    return reason;
}

std::optional<Diagnostic> Document::describeGame(std::shared_ptr<const game::Manifest> manifest) {
    const auto before = std::exchange(m_linkedGame, std::move(manifest));
    m_savedTuning.reset();
    auto reason = apply({});
    m_linkedGame = reason ? before : m_linkedGame;
    return reason;
}

void Document::reloadSoon() {
    if (std::ranges::all_of(m_stamps, [](const auto& entry) { return stampOf(entry.first) == entry.second; }))
        return reload();
    m_preloading.start(
        [this, opening = m_opening, overrides = m_overrides, files = m_files](const Job&) mutable -> LatestJob::Then {
            std::ignore = attempt([&] { // `reload` meets the same problem, and reports it.
                for (auto& [name, file] : files)
                    std::ignore = file.onDisk() && file.reload();
                const std::scoped_lock turn(m_loaderTurn);
                m_loader.load(opening, overrides, [&](const std::string& file, const Encodings* encodings) {
                    return fileIn(files, file, encodings).text();
                });
            });
            return [this] { reload(); };
        });
}

void Document::reload() {
    const auto before = m_setup;
    std::set<std::string> changedFiles;
    for (const auto& [file, stamp] : m_stamps)
        if (!m_files.contains(file) && stampOf(file) != stamp) // Our own saves change the stamps of those.
            changedFiles.insert(fileNameOf(file));
    bool textChanged = false;
    const auto problem = attempt([&] {
        EditedFiles files = m_files;
        for (auto& [name, file] : files)
            if (file.onDisk() && file.reload()) {
                textChanged = true;
                changedFiles.insert(fileNameOf(name));
            }
        adopt(std::move(files), m_overrides);
    });
    const bool setupChanged =
        !problem && (textChanged || !RunKey(*m_setup, RunKey::Frames).isAlike(RunKey(*before, RunKey::Frames)));
    const bool problemChanged = std::exchange(m_diskProblem, problem) != problem;
    watchFiles();
    if (setupChanged)
        m_savedTuning.reset();
    if (setupChanged || problemChanged)
        emit changed();
    if (setupChanged && !changedFiles.empty())
        emit reloaded("Reloaded " + joined({changedFiles.begin(), changedFiles.end()}, ", ") +
                      differenceText(*before, *m_setup));
    if (setupChanged &&
        std::ranges::any_of(m_files, [](const auto& entry) { return !entry.second.conflicts().empty(); }))
        emit conflicted();
}

void Document::resolveConflicts(bool keepMine) {
    Change settlement{keepMine ? "keep my values" : "take the file's values"};
    for (const auto& [name, file] : m_files)
        for (const EditedFile::Conflict& conflict : file.conflicts())
            settlement.edits[name].push_back(
                {conflict.path, keepMine ? conflict.mine : conflict.theirs,
                 conflict.isYaml && (keepMine || std::holds_alternative<Texts>(conflict.theirs.value_or(Value())))});
    // Taking the file's values is an edit, so that the user can undo it.
    if (const auto reason = keepMine ? apply(settlement) : change(settlement))
        emit refused(*reason);
}

std::optional<Diagnostic> Document::save() {
    auto reason = attempt([&] {
        FileLocks locks;
        locks.lock({m_opening.sceneFile});
        const auto names = std::views::keys(m_files);
        locks.lock({names.begin(), names.end()});
        reload(); // Someone may have saved since the watcher last looked.
        for (const auto& [name, file] : m_files) {
            if (file.edits().empty())
                continue;
            if (!file.conflicts().empty())
                throw InputError({name},
                                 inQuotes(dotted(file.conflicts().front().path)) +
                                     " was changed both here and on disk; choose which value to keep, then save");
            if (m_diskProblem && QFileInfo::exists(QString::fromStdString(name)) && file.differsFromDisk())
                throw InputError(m_diskProblem->location,
                                 m_diskProblem->message + ". Your edits are kept: fix the file, then save");
        }
        saveTogether(m_files);
    });
    m_savedTuning.reset();
    reload();
    emit changed();
    return reason;
}

std::optional<Diagnostic> Document::saveSceneAs(const std::string& file) {
    const Opening before = m_opening;
    auto reason = attempt([&] {
        const Scene& scene = m_setup->scene;
        WriteRules rules{.inputs = jobInputsOf(*m_setup), .allowed = {file}};
        std::erase(rules.inputs, scene.file);
        OutputFiles written(std::move(rules));
        std::vector<Edit> paths = pathEditsFor(*m_setup, sceneFile().parsed().root, file);
        EditedFiles files = m_files;
        if (sceneFile().parsed().root.child("tuning") && !scene.tuning.empty()) // A page's own files are not named.
            paths.push_back({{"tuning"}, pathsFrom(file, copiedIfInstalled(scene.tuning, file, files, written))});
        EditedFile saved = EditedFile::made(file, sceneFile().text());
        saved.apply(paths);
        written.add(file, saved.bytes());
        written.handOver();
        saved.markSaved();
        files.erase(m_opening.sceneFile);
        files.insert_or_assign(file, std::move(saved));
        m_opening = {file, FileKind::Scene, file};
        // The user already allowed this code, so the permission carries over to the new scene file.
        if (const auto code = m_setup->sceneSource->code(); code && code->command.empty() && isTrusted(*code))
            trust(*readSetup(files.at(file).text(), file).source->code());
        adopt(std::move(files), m_overrides);
    });
    if (reason) {
        m_opening = before;
        return reason;
    }
    if (file != before.sceneFile) // The undo steps refer to the scene's old file name.
        m_undoStack.clear();
    return save();
}

} // namespace shakedown
