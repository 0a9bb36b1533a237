#pragma once

#include "core/run/run.h"

#include <mutex>

namespace shakedown::containment {

/// Draws the mesh of a run's last map, with a layer for each role and one for the seal.
class TrackDrawing final : public Animator {
public:
    [[nodiscard]] Drawing drawingAt(const Run& run, double time, bool scenery) const override;

private:
    mutable std::once_flag m_made;
    mutable std::vector<Shape> m_shapes;
};

} // namespace shakedown::containment
