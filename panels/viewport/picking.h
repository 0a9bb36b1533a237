#pragma once

#include "panels/viewport/view.h"

namespace shakedown {

/// A picked object in the drawing, identified by what stays the same from frame to frame.
struct Pick {
    std::string id; ///< The id of a shape or of strokes, or the channel of an arrow.
    About about;
    glm::vec3 spot{}; ///< The point that was hit. For a shape, it is in the shape's own space.
};

/// The nearest object under `point` in a view of `size`. Thin objects are hit from a few pixels away.
std::optional<Pick> pickAt(const ViewFrame& frame, QPointF point, QSizeF size);

/// The picked object's position in this drawing, or none if the drawing does not contain it.
std::optional<glm::vec3> positionOf(const Pick& pick, const Drawing& drawing);

/// The channels named in `about` that the run has. A group is expanded to its channels.
Texts channelsAbout(const About& about, const Run& run);

} // namespace shakedown
