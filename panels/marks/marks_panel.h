#pragma once

#include "panels/marks/frame_finder.h"

#include <QTreeWidget>

namespace shakedown {

/// Ways back to a moment: a search by formula, and the scene's bookmarks with their notes.
class MarksPanel final : public QWidget {
    Q_OBJECT

public:
    explicit MarksPanel(Workbench& workbench);

    [[nodiscard]] FrameFinder& finder() const { return *m_finder; }
    /// At the cursor, with its note ready to be typed.
    void addBookmark();

private:
    void follow();
    void keepNote(const QTreeWidgetItem& item);

    Workbench& m_workbench;
    FrameFinder* m_finder;
    QTreeWidget* m_list;
};

} // namespace shakedown
