#pragma once

#include "panels/viewport/view.h"

#include <QPainter>

namespace shakedown {

/// Measures between two points that the user clicks in the view.
class Ruler {
public:
    /// Adds an end at what is under `point`. After two ends, it starts again.
    void click(const ViewFrame& frame, QPointF point, QSizeF size);
    void clear() { m_ends.clear(); }
    /// The length, with its level and upright parts; or else what to click next.
    [[nodiscard]] QString text(const ViewFrame& frame) const;
    void paint(QPainter& painter, const ViewFrame& frame, QSizeF size) const;

private:
    std::vector<glm::vec3> m_ends;
};

} // namespace shakedown
