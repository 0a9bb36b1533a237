#include "app/window/command_palette.h"

#include "panels/common/theme.h"

#include <QDockWidget>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace shakedown {
namespace {

QString withoutMnemonics(QString text) {
    return text.replace(QRegularExpression("&(.)"), "\\1");
}

/// Scores how well `entry` matches `words`; lower is better. Returns nullopt if any word is missing.
std::optional<int> rankOf(const CommandPalette::Entry& entry, const QStringList& words) {
    int place = 0;
    for (const QString& word : words) {
        const qsizetype at = entry.text.indexOf(word, 0, Qt::CaseInsensitive);
        if (at < 0 && !entry.group.contains(word, Qt::CaseInsensitive))
            return std::nullopt;
        place += at < 0 ? 3 : (at == 0 ? 0 : (entry.text[at - 1].isLetter() ? 2 : 1));
    }
    return place;
}

} // namespace

std::vector<CommandPalette::Entry> paletteEntriesOf(QMenu& menu) {
    emit menu.aboutToShow(); // Some menus are filled only on this signal.
    std::vector<CommandPalette::Entry> entries;
    for (QAction* action : menu.actions()) {
        if (action->isSeparator() || !action->isEnabled() || !action->isVisible() ||
            qobject_cast<QDockWidget*>(action->parent()))
            continue;
        const QVariant text = action->property(paletteText);
        if (QMenu* inner = action->menu())
            std::ranges::move(paletteEntriesOf(*inner), std::back_inserter(entries));
        else
            entries.push_back({text.isValid() ? text.toString() : withoutMnemonics(action->text()),
                               withoutMnemonics(menu.title()), action->shortcut().toString(QKeySequence::NativeText),
                               [alive = QPointer(action)] { alive ? alive->trigger() : void(); }});
    }
    return entries;
}

CommandPalette::CommandPalette(QWidget& window, std::vector<Entry> entries)
    : QFrame(&window, Qt::Popup), m_entries(std::move(entries)),
      m_search(searchBox("A command, a preset or a tunable")), m_list(new QTreeWidget) {
    setAttribute(Qt::WA_DeleteOnClose);
    setProperty("role", "palette");
    m_search->installEventFilter(this);
    m_list->setColumnCount(3);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_search);
    column->addWidget(m_list);
    connect(m_search, &QLineEdit::textChanged, this, &CommandPalette::list);
    connect(m_search, &QLineEdit::returnPressed, this, &CommandPalette::choose);
    connect(m_list, &QTreeWidget::itemClicked, this, &CommandPalette::choose);
    list();

    resize(QSize(580, 400).boundedTo(window.size()));
    move(window.mapToGlobal(QPoint((window.width() - width()) / 2, std::min(64, window.height() - height()))));
    show();
    m_search->setFocus();
}

void CommandPalette::list() {
    constexpr int mostRows = 150;
    const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
    std::multimap<int, std::size_t> found;
    for (std::size_t i = 0; i < m_entries.size(); ++i)
        if (const auto place = rankOf(m_entries[i], words))
            found.emplace(*place, i);

    m_list->clear();
    for (auto each = found.begin(); each != found.end() && m_list->topLevelItemCount() < mostRows; ++each) {
        const Entry& entry = m_entries[each->second];
        auto* item = new QTreeWidgetItem(m_list, {entry.text, entry.group, entry.keys});
        item->setData(0, Qt::UserRole, static_cast<qulonglong>(each->second));
        item->setForeground(1, currentTheme().muted);
        item->setTextAlignment(2, Qt::AlignRight | Qt::AlignVCenter);
    }
    if (found.empty())
        (new QTreeWidgetItem(m_list, {"No available command or tunable matches."}))->setDisabled(true);
    else
        m_list->setCurrentItem(m_list->topLevelItem(0));
}

void CommandPalette::choose() {
    const QTreeWidgetItem* item = m_list->currentItem();
    if (!item || item->isDisabled())
        return;
    // Run the action after the palette closes, so that the window has the keyboard focus again.
    QTimer::singleShot(0, parentWidget(), m_entries[item->data(0, Qt::UserRole).toULongLong()].act);
    close();
}

bool CommandPalette::eventFilter(QObject* /*watched*/, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool moves = key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
    return moves && QCoreApplication::sendEvent(m_list, event);
}

} // namespace shakedown
