#pragma once

#include "panels/common/icons.h"

#include <QListWidget>

#include <optional>

namespace shakedown {

/// A list whose rows wrap, and whose selected row unfolds to say more.
class ReportList final : public QListWidget {
public:
    struct Row {
        std::optional<Glyph> glyph; ///< None for a heading.
        QString title;
        QString detail;
        QString more;
        bool isButton = false; ///< A click does what the title says.
        bool isDetail = false; ///< A button that shows only while the row above it is unfolded.

        bool operator==(const Row&) const = default;
    };

    ReportList();

    /// Replaces the rows. Keeps the scroll position, and the selection if a new row has the same title.
    void setRows(std::vector<Row> rows);
    [[nodiscard]] const std::vector<Row>& rows() const { return m_rows; }
    /// The row that says more, or −1.
    [[nodiscard]] int unfoldedRow() const { return m_unfolded; }

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void unfold();
    void layOutRows();

    std::vector<Row> m_rows;
    int m_unfolded = -1;
    bool m_isPressed = false; ///< The rows must not move until the button is up, or the click would miss.
};

} // namespace shakedown
