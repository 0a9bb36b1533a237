#pragma once

#include "core/run/run.h"
#include "sim/hill/variables.h"

namespace shakedown::hill {

class SceneryCache;

/// Rebuilds any frame by stepping from the keyframe before it, with the user's controls read back from the run.
class Replay final : public Animator {
public:
    Replay(std::shared_ptr<const Models> models, std::shared_ptr<SceneryCache> scenery)
        : m_models(std::move(models)), m_scenery(std::move(scenery)) {}

    [[nodiscard]] std::pair<Race, Pushes> stateAt(const Run& run, std::size_t frame) const;
    [[nodiscard]] Drawing drawingAt(const Run& run, double time, bool scenery) const override;

private:
    std::shared_ptr<const Models> m_models;

    std::shared_ptr<SceneryCache> m_scenery;
};

} // namespace shakedown::hill
