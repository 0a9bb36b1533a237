#include "panels/checks/report_list.h"

#include "panels/common/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace shakedown {
namespace {

constexpr int textLeft = 32;
constexpr int padding = 4;

QColor colourOf(Glyph glyph, const Theme& theme) {
    switch (glyph) {
    case Glyph::Pass:
        return theme.success;
    case Glyph::Fail:
        return theme.failure;
    case Glyph::Warn:
        return theme.warning;
    default:
        return theme.muted;
    }
}

class RowPainter final : public QStyledItemDelegate {
public:
    explicit RowPainter(ReportList* list) : QStyledItemDelegate(list), m_list(list) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override {
        // Heights are cached, as wrapping text is slow and most rows are unchanged after an edit.
        constexpr int mostRemembered = 2000;
        const ReportList::Row& row = m_list->rows().at(index.row());
        const int width = m_list->viewport()->width();
        const QString key = QString::number(index.row() == 0 ? -width : width) + row.title + '\n' + row.detail +
                            (index.row() == m_list->unfoldedRow() ? '\n' + row.more : "");
        if (m_heights.size() > mostRemembered)
            m_heights.clear();
        int& height = m_heights[key];
        if (height == 0)
            height = layOut(nullptr, {0, 0, width, 0}, index.row());
        return {1, height};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (index.row() == m_list->currentRow() && !m_list->rows().at(index.row()).isButton)
            painter->fillRect(option.rect, withAlpha(currentTheme().accent, 36));
        layOut(painter, option.rect, index.row());
    }

private:
    /// Returns the row's height. With a painter, it draws the row too.
    int layOut(QPainter* painter, const QRect& box, int number) const {
        const ReportList::Row& row = m_list->rows().at(number);
        const Theme& theme = currentTheme();
        const int left = row.glyph ? textLeft : 10;
        int y = padding + (row.glyph || number == 0 ? 0 : 6);
        const auto paragraph = [&](const QString& text, const QColor& colour, int gap) {
            if (text.isEmpty())
                return;
            const QRect room(box.left() + left, box.top() + y + gap, box.width() - left - 8, 10'000);
            if (painter) {
                painter->setPen(colour);
                painter->drawText(room, Qt::TextWordWrap, text);
            }
            y += gap + m_list->fontMetrics().boundingRect(room, Qt::TextWordWrap, text).height();
        };
        if (row.isButton)
            return layOutButton(painter, box.topLeft() + QPoint(left, 2), row.title);
        if (painter && row.glyph)
            paintGlyph(*painter, *row.glyph, QRectF(box.left() + 10, box.top() + y, 15, 15),
                       colourOf(*row.glyph, theme));
        paragraph(row.title, row.glyph ? theme.text : theme.muted, 0);
        paragraph(row.detail, row.glyph == Glyph::Fail ? theme.failure : theme.muted, 0);
        if (number == m_list->unfoldedRow())
            for (const QString& part : row.more.split('\n'))
                paragraph(part, withAlpha(theme.text, 205), padding);
        return y + padding;
    }

    int layOutButton(QPainter* painter, QPoint corner, const QString& text) const {
        const QRect face(corner, m_list->fontMetrics().size(0, text) + QSize(20, 6));
        if (painter) {
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(currentTheme().accent);
            painter->setBrush(Qt::NoBrush);
            painter->drawRoundedRect(QRectF(face).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
            painter->drawText(face, Qt::AlignCenter, text);
        }
        return face.height() + 2 * padding;
    }

    ReportList* m_list;
    mutable QHash<QString, int> m_heights;
};

} // namespace

ReportList::ReportList() {
    setItemDelegate(new RowPainter(this));
    setResizeMode(QListView::Adjust);
    setWordWrap(true); // Makes a change of width lay the rows out again.
    setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QListWidget::currentRowChanged, this, &ReportList::unfold);
}

void ReportList::unfold() {
    if (m_isPressed || m_unfolded == currentRow() || (currentRow() >= 0 && m_rows.at(currentRow()).isButton))
        return;
    m_unfolded = currentRow();
    layOutRows();
    scrollToItem(currentItem());
}

void ReportList::mousePressEvent(QMouseEvent* event) {
    m_isPressed = event->button() == Qt::LeftButton;
    QListWidget::mousePressEvent(event);
}

void ReportList::mouseReleaseEvent(QMouseEvent* event) {
    m_isPressed = false;
    QListWidget::mouseReleaseEvent(event);
    unfold();
}

void ReportList::setRows(std::vector<Row> rows) {
    if (rows == m_rows)
        return;
    const QSignalBlocker quiet(this);
    const int kept = currentRow() >= 0 && m_rows.at(currentRow()).isButton ? m_unfolded : currentRow();
    const auto selected = kept < 0 ? rows.end() : std::ranges::find(rows, m_rows.at(kept).title, &Row::title);
    const int selectedRow = selected == rows.end() ? -1 : static_cast<int>(selected - rows.begin());
    setCurrentRow(-1);
    while (count() > std::ssize(rows))
        delete takeItem(count() - 1);
    m_rows = std::move(rows);
    for (int number = 0; number < std::ssize(m_rows); ++number) {
        if (number == count())
            addItem(QString());
        item(number)->setText(m_rows[number].title);
        item(number)->setFlags(m_rows[number].glyph ? Qt::ItemIsEnabled | Qt::ItemIsSelectable : Qt::NoItemFlags);
    }
    setAutoScroll(false);
    setCurrentRow(selectedRow);
    setAutoScroll(true);
    m_unfolded = selectedRow;
    layOutRows();
}

void ReportList::layOutRows() {
    for (int number = 0, owner = -1; number < count(); ++number) {
        owner = m_rows[number].isDetail ? owner : number;
        setRowHidden(number, m_rows[number].isDetail && owner != m_unfolded);
    }
    doItemsLayout();
}

} // namespace shakedown
