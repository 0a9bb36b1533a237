#pragma once

#include "core/run/run.h"
#include "sim/hill/race.h"

namespace shakedown::hill {

class SceneryCache;

/// Gets back to any frame of a run: its last keyframe, plus a few steps.
class Replay final : public Animator {
public:
    /// If the run was `played`, the controls are read back from its channels.
    Replay(std::shared_ptr<const Model> model, bool played, std::shared_ptr<SceneryCache> scenery)
        : m_model(std::move(model)), m_played(played), m_scenery(std::move(scenery)) {}

    [[nodiscard]] std::pair<Race, Pushes> stateAt(const Run& run, std::size_t frame) const;
    [[nodiscard]] Drawing drawingAt(const Run& run, double time, bool scenery) const override;

private:
    std::shared_ptr<const Model> m_model;
    bool m_played;
    std::shared_ptr<SceneryCache> m_scenery;
};

} // namespace shakedown::hill
