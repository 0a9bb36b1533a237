#pragma once

#include "core/tuning/edited_file.h"
#include "runner/load/loader.h"
#include "runner/setup/setup.h"
#include "workbench/file_watcher.h"

#include <QUndoStack>

#include <map>

namespace shakedown {

/// One step of undo.
struct Change {
    QString label;
    std::map<std::string, std::vector<Edit>> edits; ///< By file.
    std::optional<std::string> preset;              ///< To switch to.
    int gesture = 0; ///< Changes in a row with the same gesture, other than 0, are one step.
};

/// The open scene: its files, the unsaved edits to them, and the `Setup` that they load into. That setup is always
/// a good one, as a change from the user or from the disk is kept only if it loads.
class Document : public QObject {
    Q_OBJECT

public:
    /// Throws `InputError`.
    Document(Opening opening, Overrides overrides);

    [[nodiscard]] const std::shared_ptr<const Setup>& setup() const { return m_setup; }
    [[nodiscard]] const EditedFiles& files() const { return m_files; }
    [[nodiscard]] const EditedFile& sceneFile() const { return m_files.at(m_opening.sceneFile); }
    /// What is wrong with the files on disk, while the last good values stay in use.
    [[nodiscard]] const std::optional<Diagnostic>& diskProblem() const { return m_diskProblem; }
    [[nodiscard]] bool hasUnsavedEdits() const;
    [[nodiscard]] QUndoStack& undoStack() { return m_undoStack; }
    /// The tuning as it would be without the unsaved edits.
    [[nodiscard]] const Tuning& savedTuning();

    /// Each of these returns why it was refused, and then changes nothing.
    std::optional<Diagnostic> change(const Change& change);
    std::optional<Diagnostic> choosePreset(const std::string& name);
    /// Takes a game that links in place of the scene's source, or goes back to that.
    std::optional<Diagnostic> listen(bool listens);
    /// Adds the tunables that the linked game has declared.
    std::optional<Diagnostic> describeGame(std::shared_ptr<const game::Manifest> manifest);
    /// A scene that was made for a bare file is left for `saveSceneAs`.
    std::optional<Diagnostic> save();
    /// Gives a made scene a file of its own. Tuning files that came with the program are copied beside it.
    std::optional<Diagnostic> saveSceneAs(const std::string& file);

    /// Settles every clash between an unsaved edit and the disk.
    void settleClashes(bool keepMine);
    [[nodiscard]] int newGesture() { return ++m_gestures; }

signals:
    void changed();
    void clashed();
    /// An undo or redo no longer fits the files on disk.
    void refused(const shakedown::Diagnostic& reason);

private:
    class Step;

    std::optional<Diagnostic> apply(const Change& change);
    Setup load(const Overrides& overrides, const TextReader& read);
    /// Loads `files`, and keeps them if that works. Throws `InputError`.
    void adopt(EditedFiles files, Overrides overrides);
    void reload();
    void watchFiles();

    Opening m_opening;
    Overrides m_overrides;
    EditedFiles m_files;
    Loader m_loader;
    std::shared_ptr<const game::Manifest> m_linkedGame;
    std::shared_ptr<const Setup> m_setup;
    std::optional<Tuning> m_savedTuning;
    std::optional<Diagnostic> m_diskProblem;
    FileWatcher m_watcher;
    QUndoStack m_undoStack;
    int m_gestures = 0;
};

} // namespace shakedown
