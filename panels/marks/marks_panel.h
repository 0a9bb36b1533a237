#pragma once

#include "panels/marks/frame_finder.h"

#include <QTreeWidget>

namespace shakedown {

/// Two ways to find a moment in the run: a search by formula, and the scene's bookmarks with their notes.
class MarksPanel final : public QWidget {
    Q_OBJECT

public:
    explicit MarksPanel(Workbench& workbench);

    [[nodiscard]] FrameFinder& finder() const { return *m_finder; }
    /// Adds a bookmark at the cursor, and opens its note for typing.
    void addBookmark();

private:
    void follow();
    void keepNote(const QTreeWidgetItem& item);

    Workbench& m_workbench;
    FrameFinder* m_finder;
    QTreeWidget* m_list;
};

} // namespace shakedown
