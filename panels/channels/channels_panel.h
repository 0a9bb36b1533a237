#pragma once

#include "panels/common/lazy_panel.h"
#include "workbench/workbench.h"

#include <QLineEdit>
#include <QTreeWidget>

namespace shakedown {

/// MIME type for dragged channels. The data is their names in UTF-8, one per line.
constexpr auto channelMimeType = "application/x-shakedown-channel";

/// Every channel with its value at the cursor, grouped by the dots in their names. Drag a channel or a group onto a
/// plot, or double-click it for a plot of its own.
class ChannelsPanel final : public LazyPanel {
    Q_OBJECT

public:
    explicit ChannelsPanel(Workbench& workbench);
    void focusSearch() {
        m_search->setFocus();
        m_search->selectAll();
    }

protected:
    void refresh() override;

private:
    void list();
    void showValues();

    Workbench& m_workbench;
    QLineEdit* m_search;
    QTreeWidget* m_tree;
    QStringList m_listed;
    bool m_listIsStale = true;
};

} // namespace shakedown
