#pragma once

#include "core/draw/drawing.h"
#include "sim/hill/road.h"

#include <mutex>

namespace shakedown::hill {

/// Builds the shapes of the road, fences, gantries, land and trees. Caches the last result, because most edits do not
/// change the road. Thread-safe.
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
