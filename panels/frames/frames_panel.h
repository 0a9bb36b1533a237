#pragma once

#include "panels/common/lazy_panel.h"
#include "panels/frames/frames_model.h"
#include "workbench/workbench.h"

#include <QTableView>

namespace shakedown {

/// A plain table for frames, with columns as wide as their titles need.
class FramesView final : public QTableView {
public:
    explicit FramesView(FramesModel* model);
};

/// A table of the frames around the cursor, with the plotted channels first. A click on a row moves the cursor to it.
class FramesPanel final : public LazyPanel {
    Q_OBJECT

public:
    explicit FramesPanel(Workbench& workbench);

protected:
    void refresh() override;

private:
    Workbench& m_workbench;
    FramesModel* m_model;
    FramesView* m_view;
    bool m_tableIsStale = true;
};

} // namespace shakedown
