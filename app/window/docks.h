#pragma once

#include "workbench/workbench.h"

#include <QDockWidget>
#include <QMainWindow>

namespace shakedown {

/// The docked panels and where they stand. Each file's layout is remembered; a new one starts with the panels that
/// it has a use for.
class Docks : public QObject {
    Q_OBJECT

public:
    Docks(QMainWindow& window, Workbench& workbench);

    [[nodiscard]] QList<QAction*> toggleActions() const;
    void remember() const;
    void resetLayout();
    void focusSearch() const;

private:
    QDockWidget* add(const QString& title, QWidget* panel);
    void followDocument();

    QMainWindow& m_window;
    Workbench& m_workbench;
    QList<QDockWidget*> m_all;
    QDockWidget *m_tunables, *m_channels, *m_formulas, *m_checks, *m_metrics, *m_tables, *m_plots, *m_profile;
    QString m_layoutKey; ///< Of the file whose layout is showing.
};

} // namespace shakedown
