#pragma once

#include "panels/common/widgets.h"

#include <QFrame>

class QMenu;
class QTreeWidget;

namespace shakedown {

/// A popup that finds a command, a preset or a tunable from a few typed letters, and activates it.
class CommandPalette final : public QFrame {
    Q_OBJECT

public:
    struct Entry {
        QString text;
        QString group; ///< For example, the name of the command's menu.
        QString keys;
        std::function<void()> act;
    };

    /// Shows the palette over `window`. The palette deletes itself when it closes.
    CommandPalette(QWidget& window, std::vector<Entry> entries);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void list();
    void choose();

    std::vector<Entry> m_entries;
    QLineEdit* m_search;
    QTreeWidget* m_list;
};

/// Name of a `QAction` property that, if set, replaces the action's text in the palette.
constexpr auto paletteText = "paletteText";

/// An entry for each enabled, visible action in `menu` and its submenus, except the toggles of docks.
std::vector<CommandPalette::Entry> paletteEntriesOf(QMenu& menu);

} // namespace shakedown
