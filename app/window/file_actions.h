#pragma once

#include "app/window/banner.h"
#include "runner/load/loader.h"
#include "workbench/recovery.h"
#include "workbench/workbench.h"

namespace shakedown {

/// Opening, saving, closing and exporting, with the questions that each may have to ask.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(QWidget& window, Workbench& workbench, Banner& banner);

    /// A road and a tuning file together open as one scene. Of several runs, the first opens and is compared with the
    /// rest.
    void open(const QStringList& files);
    void browse();
    /// Asks before it runs a scene's code for the first time, and is null if the user declines. Throws `InputError`.
    std::unique_ptr<Document> load(const Opening& opening, Overrides overrides = {});
    /// True for a PNG height map whose size `load` must ask for.
    static bool needsHeightMapSize(const Opening& opening, const Overrides& overrides);
    /// Toggles it for the open scene, or opens a scene that any game may link to.
    void listen();
    /// Makes it the open document, and sets it running.
    void show(std::unique_ptr<Document> document);
    /// Asks for a road or a tuning file for the open scene.
    void use(FileKind kind);

    /// These return false if the user cancels or something fails.
    bool save();
    bool saveSceneAs();
    /// Offers to save any edits first.
    bool mayClose();

    /// Asks about the edits that a crash left: those of the open file, or with none open the newest.
    void offerLeftovers();

    void savePreset();
    /// To the scene's targets, or to a new one if it has none.
    void exportAll();
    void exportToNewFile();

private:
    bool succeeded(const std::optional<Diagnostic>& problem);
    void askAboutClashes();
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
    QString m_refusal; ///< The last that the banner showed.
    bool m_askingAboutClashes = false;
};

} // namespace shakedown
