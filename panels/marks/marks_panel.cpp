#include "panels/marks/marks_panel.h"

#include "panels/common/widgets.h"
#include "workbench/changes.h"

#include <QHeaderView>
#include <QPushButton>

#include <cmath>

namespace shakedown {
namespace {

enum BookmarkColumn { TimeColumn, NoteColumn };

std::string bookmarkKeyOf(const QTreeWidgetItem& item) {
    return item.data(NoteColumn, Qt::UserRole).toString().toStdString();
}

} // namespace

MarksPanel::MarksPanel(Workbench& workbench)
    : m_workbench(workbench), m_finder(new FrameFinder(workbench)), m_list(new QTreeWidget) {
    m_list->setHeaderLabels({"Time", "Note"});
    m_list->setRootIsDecorated(false);
    m_list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_list->header()->setSectionResizeMode(TimeColumn, QHeaderView::ResizeToContents);
    auto* add = new QPushButton(iconOf(Glyph::Add), "Bookmark this frame");
    auto* remove = new QPushButton("Remove");
    add->setToolTip("At the cursor (B). Double-click a note to change it.");
    remove->setObjectName("removeBookmark");
    remove->setEnabled(false);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(add, 1);
    buttons->addWidget(remove);
    QVBoxLayout* layout = panelLayout(this, 8);
    layout->addWidget(plainLabel("Find the frames where", "heading"));
    layout->addWidget(m_finder);
    layout->addSpacing(8);
    layout->addWidget(plainLabel("Bookmarks", "heading"));
    layout->addWidget(m_list, 1);
    layout->addLayout(buttons);

    connect(add, &QPushButton::clicked, this, &MarksPanel::addBookmark);
    connect(remove, &QPushButton::clicked, this, [this] {
        m_workbench.change(bookmarkChange(*m_workbench.setup(), bookmarkKeyOf(*m_list->currentItem()), std::nullopt));
    });
    connect(m_list, &QTreeWidget::currentItemChanged, remove,
            [remove](QTreeWidgetItem* item) { remove->setEnabled(item != nullptr); });
    connect(m_list, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
        m_workbench.focusOn({.time = item->data(TimeColumn, Qt::UserRole).toDouble()});
    });
    connect(m_list, &QTreeWidget::itemActivated, this,
            [this](QTreeWidgetItem* item) { m_list->editItem(item, NoteColumn); });
    connect(m_list, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) { keepNote(*item); });
    connect(&workbench, &Workbench::documentChanged, this, &MarksPanel::follow);
    connect(&workbench, &Workbench::draftsWanted, this, [this] {
        if (auto* editor = m_list->findChild<QLineEdit*>(); editor && editor->isVisible() && m_list->currentItem())
            m_list->currentItem()->setText(NoteColumn, editor->text());
    });
}

void MarksPanel::keepNote(const QTreeWidgetItem& item) {
    m_workbench.change(
        bookmarkChange(*m_workbench.setup(), bookmarkKeyOf(item), item.text(NoteColumn).trimmed().toStdString()));
}

void MarksPanel::follow() {
    const std::vector<Bookmark> bookmarks =
        m_workbench.setup() ? m_workbench.setup()->scene.bookmarks : std::vector<Bookmark>();
    while (m_list->topLevelItemCount() > std::ssize(bookmarks))
        delete m_list->takeTopLevelItem(m_list->topLevelItemCount() - 1);
    const QSignalBlocker quiet(m_list); // Only what the user types is an edit.
    for (int row = 0; row < std::ssize(bookmarks); ++row) {
        QTreeWidgetItem* item =
            row < m_list->topLevelItemCount() ? m_list->topLevelItem(row) : new QTreeWidgetItem(m_list);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setText(TimeColumn, qt(roundedText(bookmarks[row].time, 9) + " s  "));
        item->setData(TimeColumn, Qt::UserRole, bookmarks[row].time);
        item->setText(NoteColumn, qt(bookmarks[row].note));
        item->setToolTip(NoteColumn, plainTip(qt(bookmarks[row].note)));
        item->setData(NoteColumn, Qt::UserRole, qt(bookmarks[row].key));
    }
}

void MarksPanel::addBookmark() {
    if (!m_workbench.hasFrames())
        return;
    TimeCursor& cursor = m_workbench.cursor();
    cursor.setRunning(false);
    const std::string key = exactText(snapped(cursor.time(), std::pow(10.0, -cursor.decimals() - 1))) + " s";
    const auto isNew = std::ranges::count(m_workbench.setup()->scene.bookmarks, key, &Bookmark::key) == 0;
    if (isNew && !m_workbench.change(bookmarkChange(*m_workbench.setup(), key, "")))
        return;
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        if (QTreeWidgetItem* item = m_list->topLevelItem(row); bookmarkKeyOf(*item) == key) {
            m_list->setCurrentItem(item);
            m_list->editItem(item, NoteColumn);
        }
    }
}

} // namespace shakedown
