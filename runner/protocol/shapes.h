#pragma once

#include "core/draw/drawing.h"

#include <nlohmann/json_fwd.hpp>

#include <map>
#include <mutex>

namespace shakedown::game {

/// Turns a game's shapes into drawings. Any thread may use it.
class ShapeMaker {
public:
    /// From a `draw` message. Its subject has no size unless it says what to follow.
    Drawing movingIn(const nlohmann::json& message);
    /// From a `scenery` message: a mesh for each layer.
    static std::vector<Shape> sceneryIn(const nlohmann::json& message);

private:
    /// Of unit size, and shared, so that a view uploads it once.
    std::shared_ptr<const Mesh> meshOf(const std::string& kind, std::uint32_t colour);

    std::mutex m_mutex;
    std::map<std::pair<std::string, std::uint32_t>, std::shared_ptr<const Mesh>> m_meshes;
};

} // namespace shakedown::game
