#pragma once

#include "core/draw/drawing.h"
#include "sim/hill/road.h"

#include <mutex>

namespace shakedown::hill {

/// The road, its fences and gantries, the land and the trees. Most edits leave the road as it was, so the last
/// is kept. Any thread may ask.
class SceneryCache {
public:
    std::shared_ptr<const std::vector<Shape>> sceneryFor(const Road& road);

private:
    std::mutex m_mutex;
    std::shared_ptr<const Path> m_path;
    double m_fence = 0;
    std::shared_ptr<const std::vector<Shape>> m_shapes;
};

} // namespace shakedown::hill
