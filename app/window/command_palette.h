#pragma once

#include "panels/common/widgets.h"

#include <QFrame>

class QMenu;
class QTreeWidget;

namespace shakedown {

/// Finds a command, a preset or a tunable by a few of its letters, and does it.
class CommandPalette final : public QFrame {
    Q_OBJECT

public:
    struct Entry {
        QString text;
        QString group; ///< Such as its menu.
        QString keys;
        std::function<void()> act;
    };

    /// It shows itself over `window`, and goes when it is left.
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

/// The property of an action that replaces its text in the palette.
constexpr auto paletteText = "paletteText";

/// One for each action of the menu, and of those inside it, that can be done now. A dock's toggle is none.
std::vector<CommandPalette::Entry> paletteEntriesOf(QMenu& menu);

} // namespace shakedown
