#include "panels/common/column_fitting.h"

#include "panels/common/widgets.h"

#include <QHeaderView>
#include <QHelpEvent>
#include <QTimer>
#include <QToolTip>

namespace shakedown {

namespace {

class ColumnFitter final : public QObject {
public:
    ColumnFitter(QTreeView& view, int wide) : QObject(&view), m_view(view), m_wide(wide) {
        view.header()->setStretchLastSection(false);
        view.header()->setResizeContentsPrecision(0);
        view.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
        view.viewport()->installEventFilter(this);
        m_pace.setSingleShot(true);
        connect(&m_pace, &QTimer::timeout, this, &ColumnFitter::fit);
        connect(view.model(), &QAbstractItemModel::modelReset, this, [this] { m_widths.clear(); });
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Resize)
            fit();
        if (event->type() == QEvent::Paint && !m_pace.isActive())
            m_pace.start(m_widths.empty() ? 0 : 150);
        if (event->type() != QEvent::ToolTip)
            return false;
        const auto& help = *static_cast<QHelpEvent*>(event);
        const QModelIndex cell = m_view.indexAt(help.pos());
        if (m_view.sizeHintForIndex(cell).width() <= m_view.visualRect(cell).width())
            return false;
        const QString own = cell.data(Qt::ToolTipRole).toString();
        QToolTip::showText(help.globalPos(), plainTip(cell.data().toString()) + own, m_view.viewport());
        return true;
    }

private:
    void fit() {
        constexpr int leastWide = 90;
        constexpr int gap = 10;
        QHeaderView& header = *m_view.header();
        int left = m_view.viewport()->width();
        m_widths.resize(header.count());
        for (int column = 0; column < header.count(); ++column) {
            if (column == m_wide || header.isSectionHidden(column))
                continue;
            const QString heading =
                header.isHidden() ? "" : m_view.model()->headerData(column, Qt::Horizontal).toString();
            // Columns only grow, so that they stay still while their values change.
            m_widths[column] = std::max({m_widths[column], header.fontMetrics().size(0, heading).width() + gap,
                                         static_cast<QAbstractItemView&>(m_view).sizeHintForColumn(column) + gap});
            header.resizeSection(column, m_widths[column]);
            left -= header.sectionSize(column);
        }
        if (m_wide >= 0)
            header.resizeSection(m_wide, std::max(left, leastWide));
    }

    QTreeView& m_view;
    int m_wide;
    std::vector<int> m_widths;
    QTimer m_pace;
};

} // namespace

void fitColumns(QTreeView& view, int wide) {
    new ColumnFitter(view, wide);
}

} // namespace shakedown
