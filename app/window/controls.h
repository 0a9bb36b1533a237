#pragma once

#include "app/window/docks.h"
#include "app/window/run_actions.h"

#include <QComboBox>
#include <QUndoGroup>

namespace shakedown {

class TimelinePanel;
class ViewportPanel;

/// The menus and the main toolbar. Each action's object name is its text.
class Controls : public QObject {
    Q_OBJECT

public:
    struct Parts {
        QMainWindow& window;
        Workbench& workbench;
        FileActions& files;
        RunActions& runActions;
        Docks& docks;
        TimelinePanel& timeline;
        ViewportPanel& viewport;
    };

    explicit Controls(const Parts& parts);

    /// Hides buttons' texts until the verdict, Save and Export fit the window.
    void fitToolbar();

private:
    /// Adds an action to `menu`. `enabled` is called again whenever the document or the runs change.
    QAction* add(QMenu* menu, const QString& text, const QKeySequence& keys, const std::function<void()>& act,
                 std::function<bool()> enabled = {});
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addRunMenu();
    void addLookMenu();
    void addTuneMenu();
    void addHelpMenu();
    void addVerdict();
    /// Exports what the scene names. If it names nothing, a scan gives its floor and a track its sealed mesh.
    void exportResult();
    void showPalette();
    void addToolbar();
    void listFiles(QMenu* menu);
    /// Fills `menu` with the values that the scene's `key` can have. `choices` gives them, and the one in force.
    void listChoices(QMenu* menu, const std::string& key,
                     const std::function<std::pair<Texts, std::string>()>& choices);
    void follow();
    void followPresets();

    Parts m_parts;
    Workbench& m_workbench;
    QUndoGroup m_undo;
    std::vector<std::pair<QAction*, std::function<bool()>>> m_conditions;
    QAction *m_save{}, *m_export{}, *m_exportOnSave{}, *m_savePreset{}, *m_drive{}, *m_pin{}, *m_forgetDrive{},
        *m_seal{}, *m_launch{}, *m_floor{}, *m_backToLap{}, *m_record{}, *m_replay{}, *m_reading{}, *m_listen{};
    QAction* m_editScene = nullptr;
    QAction* m_sweep = nullptr;
    QAction* m_backToOwn = nullptr;
    QAction* m_explore = nullptr;
    QAction* m_closePlay = nullptr;
    QList<QAction*> m_presetControls;
    QToolBar* m_toolbar{};
    QString m_fitted; ///< What the toolbar was last fitted for.
    QToolButton* m_sceneButton{};
    QComboBox* m_presets{};
};

} // namespace shakedown
