#include "panels/messages/messages_panel.h"

#include "panels/common/widgets.h"

#include <QTime>

namespace shakedown {

MessagesPanel::MessagesPanel() : m_list(new ReportList) {
    panelLayout(this, 0)->addWidget(m_list);
}

void MessagesPanel::add(const QString& text, bool isFailure) {
    constexpr std::size_t mostKept = 200;
    std::vector<ReportList::Row> rows = m_list->rows();
    if (!rows.empty() && rows.front().title == text)
        rows.erase(rows.begin());
    rows.insert(rows.begin(), {isFailure ? Glyph::Fail : Glyph::Rows, text, QTime::currentTime().toString("HH:mm:ss")});
    rows.resize(std::min(rows.size(), mostKept));
    m_list->setRows(std::move(rows));
}

} // namespace shakedown
