#pragma once

#include "core/run/run.h"
#include "core/run/script.h"
#include "sim/slide/apron.h"

#include <memory>
#include <mutex>
#include <optional>

namespace shakedown::slide {

using Models = ScriptedModels<Model>;

/// Sets the variables that a probe forces in the apron's current frame.
void forceScripted(const Models& models, Apron& apron);

/// Rebuilds any frame of a run by stepping from the keyframe before it, or from the frame last asked for if that is
/// nearer. The user's key presses are read back from the run's channels.
class Replay final : public Animator {
public:
    explicit Replay(std::shared_ptr<const Models> models);

    [[nodiscard]] Apron stateAt(const Run& run, std::size_t frame) const;
    [[nodiscard]] Drawing drawingAt(const Run& run, double time, bool scenery) const override;

private:
    std::shared_ptr<const Models> m_models;
    std::vector<Shape> m_scenery;
    mutable std::mutex m_mutex;
    mutable std::optional<Apron> m_last;
};

} // namespace shakedown::slide
