#pragma once

#include "core/draw/drawing.h"

#include <nlohmann/json_fwd.hpp>

#include <map>
#include <mutex>

namespace shakedown::game {

/// Turns a game's shapes into drawings. Any thread may use it.
class ShapeMaker {
public:
    /// Parses a `draw` message. The drawing's subject has size 0 unless the message says what to follow.
    Drawing movingIn(const nlohmann::json& message);
    /// Parses a `scenery` message into one mesh for each layer.
    static std::vector<Shape> sceneryIn(const nlohmann::json& message);

private:
    /// A mesh of unit size. It is cached, so that a view uploads it only once.
    std::shared_ptr<const Mesh> meshOf(const std::string& kind, std::uint32_t colour);

    std::mutex m_mutex;
    std::map<std::pair<std::string, std::uint32_t>, std::shared_ptr<const Mesh>> m_meshes;
};

} // namespace shakedown::game
