#pragma once

#include "app/window/banner.h"
#include "runner/load/loader.h"
#include "runner/write/replay_page.h"
#include "workbench/recovery.h"
#include "workbench/workbench.h"

namespace shakedown {

/// Opening, saving, closing and exporting, with the questions that each may have to ask.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(QWidget& window, Workbench& workbench, Banner& banner);

    /// Opens files. A road and a tuning file together open as one scene. If there are several runs, the first is opened
    /// and compared with the rest.
    void open(const QStringList& files);
    /// Loads the file in the background, shows it, and then calls `then`. `loader` may have loaded it before.
    void open(const Opening& opening, Overrides overrides, std::function<void()> then, Loader loader = {});
    void browse();
    void browseForGame();
    /// Opens the game in its browser window for a first drive, if it was opened with no scene.
    void startGameIfBare();
    /// Loads a document, asking first before a scene's code runs for the first time. Returns null if the user declines.
    /// Throws `InputError`.
    std::unique_ptr<Document> load(const Opening& opening, Overrides overrides = {});
    /// True for a PNG height map whose size `load` must ask for.
    static bool needsHeightMapSize(const Opening& opening, const Overrides& overrides);
    /// Toggles listening for the open scene, or opens a scene that any game may link to.
    void listen();
    /// Makes `document` the open document, and starts running it.
    void show(std::unique_ptr<Document> document);
    /// Asks for a road or a tuning file for the open scene.
    void use(FileKind kind);

    /// These return false if the user cancels or something fails.
    bool save();
    bool saveSceneAs();
    /// Offers to save any edits first.
    bool mayClose();

    /// Offers to restore edits left by a crash: those of the open file, or the newest if no file is open.
    void offerLeftovers();

    void savePreset();
    /// Exports to the scene's targets, or asks for a file if the scene has none.
    void exportAll();
    void exportToNewFile();
    void exportPlayableBuild();
    void shareReplay(ReplayView view);

private:
    /// Asks for a file, exports to it, and lists it in the scene.
    void addExport(const QString& title, const QString& name, const QString& filters);
    /// Asks whatever must be known before `opening` is loaded, and completes `overrides`. False if the user declines.
    bool prepare(const Opening& opening, Overrides& overrides);
    /// Asks, the first time, whether the code that a scene names may run.
    bool mayRunCodeOf(const std::string& sceneText, const Opening& opening);
    void changeSource(const Change& change);
    /// Asks about each preset that saving would overwrite. False if the user cancels.
    bool settlePresets();
    bool succeeded(const std::optional<Diagnostic>& problem);
    void askAboutConflicts();
    bool mayExport();
    [[nodiscard]] bool editsInstalledFiles() const;
    /// `chosen` is a target that the user has just picked in a dialog.
    bool exportTo(const Texts& targets, const QString& lead, const std::string& chosen = {});
    [[nodiscard]] std::optional<std::string> failedChecksWarning() const;
    [[nodiscard]] QString folder() const;

    QWidget& m_window;
    Workbench& m_workbench;
    Banner& m_banner;
    Recovery m_recovery{m_workbench};
    QString m_refusal; ///< The last error that the banner showed.
    bool m_askingAboutConflicts = false;
};

} // namespace shakedown
