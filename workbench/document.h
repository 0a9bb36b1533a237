#pragma once

#include "core/tuning/edited_file.h"
#include "runner/load/loader.h"
#include "runner/setup/setup.h"
#include "workbench/file_watcher.h"
#include "workbench/latest_job.h"

#include <QUndoStack>

#include <map>

namespace shakedown {

/// One step of undo.
struct Change {
    QString label;
    std::map<std::string, std::vector<Edit>> edits; ///< By file.
    std::optional<std::string> preset;              ///< The preset to switch to, if any.
    int gesture = 0; ///< Consecutive changes with the same non-zero gesture merge into one undo step.
};

/// The open scene: its files, their unsaved edits, and the `Setup` that they load into. The setup is always valid,
/// because a change from the user or from the disk is kept only if the scene still loads.
class Document : public QObject {
    Q_OBJECT

public:
    /// Throws `InputError`. It is quick if `loader` has already loaded the same files.
    Document(Opening opening, Overrides overrides, Loader loader = {});

    [[nodiscard]] const std::shared_ptr<const Setup>& setup() const { return m_setup; }
    [[nodiscard]] const EditedFiles& files() const { return m_files; }
    [[nodiscard]] const EditedFile& sceneFile() const { return m_files.at(m_opening.sceneFile); }
    /// What is wrong with the files on disk, while the last good values stay in use.
    [[nodiscard]] const std::optional<Diagnostic>& diskProblem() const { return m_diskProblem; }
    [[nodiscard]] bool hasUnsavedEdits() const;
    [[nodiscard]] QUndoStack& undoStack() { return m_undoStack; }
    /// The tuning as it would be without the unsaved edits.
    [[nodiscard]] const Tuning& savedTuning();

    /// If one of the functions below is refused, it returns the reason and changes nothing.
    std::optional<Diagnostic> change(const Change& change);
    std::optional<Diagnostic> choosePreset(const std::string& name);
    /// Chooses whether the run comes from a linked game (true) or from the scene's own source (false).
    std::optional<Diagnostic> listen(bool listens);
    /// Adds the tunables that the linked game has declared.
    std::optional<Diagnostic> describeGame(std::shared_ptr<const game::Manifest> manifest);
    /// Saves the edited files. A scene generated for a bare file, such as a log, is skipped: use `saveSceneAs`.
    std::optional<Diagnostic> save();
    /// Saves the scene, which may be a generated one, as `file`. Installed tuning files are copied beside it.
    std::optional<Diagnostic> saveSceneAs(const std::string& file);

    /// Resolves every conflict between an unsaved edit and a change on disk.
    void resolveConflicts(bool keepMine);
    [[nodiscard]] int newGesture() { return ++m_gestures; }

signals:
    void changed();
    void conflicted();
    void reloaded(const std::string& summary);
    /// An undo or redo no longer fits the files on disk.
    void refused(const shakedown::Diagnostic& reason);

private:
    class Step;

    std::optional<Diagnostic> apply(const Change& change);
    Setup load(const Overrides& overrides, const TextReader& read);
    /// Loads `files`, and keeps them if that works. Throws `InputError`.
    void adopt(EditedFiles files, Overrides overrides);
    /// Has the slow files read on another thread, and then reloads.
    void reloadSoon();
    void reload();
    void watchFiles();

    Opening m_opening;
    Overrides m_overrides;
    EditedFiles m_files;
    std::mutex m_loaderTurn;
    Loader m_loader;
    std::shared_ptr<const game::Manifest> m_linkedGame;
    std::shared_ptr<const Setup> m_setup;
    std::optional<Tuning> m_savedTuning;
    std::optional<Diagnostic> m_diskProblem;
    FileWatcher m_watcher;
    QUndoStack m_undoStack;
    int m_gestures = 0;
    std::map<std::string, std::string> m_stamps; ///< Of each input file, as it was last loaded.
    LatestJob m_preloading;
};

} // namespace shakedown
