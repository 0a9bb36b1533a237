#pragma once

#include "panels/viewport/view.h"

namespace shakedown {

/// A drawn thing, by what stays the same from frame to frame.
struct Pick {
    std::string id; ///< Of a shape or of strokes; for an arrow, its channel.
    About about;
    glm::vec3 spot{}; ///< Where it was hit: for a shape, before its pose.
};

/// The nearest thing under `point` in a view of `size`. Thin things are hit from a few pixels away.
std::optional<Pick> pickAt(const ViewFrame& frame, QPointF point, QSizeF size);

/// Where the thing is in this drawing; none if it is not in it.
std::optional<glm::vec3> placeOf(const Pick& pick, const Drawing& drawing);

/// Those that the run has, with each group written out.
Texts channelsAbout(const About& about, const Run& run);

} // namespace shakedown
