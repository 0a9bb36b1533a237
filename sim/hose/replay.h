#pragma once

#include "core/run/run.h"
#include "sim/hose/variables.h"

namespace shakedown::hose {

/// Measures what the solver's next step does to `push`. The reading is empty while diagnostics are off.
SolverReading readingOf(const Model& model, const ParticlePush& push, const Forecourt& forecourt);

/// Rebuilds any frame by stepping from the keyframe before it, with the user's controls read back from the run.
class Replay final : public Animator {
public:
    explicit Replay(std::shared_ptr<const Models> models) : m_models(std::move(models)) {}

    [[nodiscard]] std::pair<Forecourt, ParticlePush> stateAt(const Run& run, std::size_t frame) const;
    [[nodiscard]] Drawing drawingAt(const Run& run, double time, bool scenery) const override;

private:
    std::shared_ptr<const Models> m_models;
};

} // namespace shakedown::hose
