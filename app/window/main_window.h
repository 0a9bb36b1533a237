#pragma once

#include "app/window/controls.h"
#include "app/window/drive_keys.h"
#include "app/window/focus.h"

#include <QStackedWidget>

namespace shakedown {

/// Assembles the panels around one workbench.
class MainWindow final : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    [[nodiscard]] Workbench& workbench() { return m_workbench; }
    [[nodiscard]] FileActions& files() { return m_files; }

protected:
    bool focusNextPrevChild(bool forward) override { return m_docks && m_docks->tab(forward); }
    void closeEvent(QCloseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void follow();
    void showStatus();

    Workbench m_workbench;
    Banner* m_message = new Banner; ///< What just happened.
    Banner* m_status = new Banner;  ///< A state that still holds.
    QStackedWidget* m_pages = new QStackedWidget;
    TimelinePanel* m_timeline;
    FileActions m_files;
    RunActions m_runActions;
    DriveKeys m_driveKeys;
    FocusRing m_focusRing;
    std::optional<Docks> m_docks;
    std::optional<Controls> m_controls;
};

} // namespace shakedown
