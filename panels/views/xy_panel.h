#pragma once

#include "panels/views/channel_view.h"

#include <QCheckBox>

class QCustomPlot;
class QCPItemTracer;

namespace shakedown {

/// One channel against another, with a dot where the cursor is. A click goes to the nearest point's time.
class XyPanel final : public ChannelView {
    Q_OBJECT

public:
    explicit XyPanel(Workbench& workbench);

protected:
    [[nodiscard]] Texts defaultChannels(const Outcome& outcome) const override;
    [[nodiscard]] LatestJob::Work workFor(std::vector<Slice> slices) override;

private:
    using Thinned = std::vector<std::vector<std::size_t>>; ///< For each slice, the rows to draw.

    void show(const std::vector<Slice>& slices, const Thinned& rows);
    void showAll();
    void followCursor();
    void visit(QPoint point);

    QCustomPlot* m_plot;
    QCPItemTracer* m_dot;
    QCheckBox* m_joined;
    std::optional<Slice> m_slice;
    std::vector<std::size_t> m_rows;
    bool m_zoomed = false;
    int m_shownSubject = -1;
};

} // namespace shakedown
