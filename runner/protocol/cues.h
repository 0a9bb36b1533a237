#pragma once

#include "core/run/script.h"
#include "runner/protocol/manifest.h"
#include "runner/protocol/orders.h"

namespace shakedown::game {

/// Turns a script and its inputs into the orders that a game needs before each step.
class Cues {
public:
    using ValuesOf = std::function<Values(const Tuning&)>;

    Cues(std::shared_ptr<const Manifest> manifest, ValuesOf valuesOf)
        : m_manifest(std::move(manifest)), m_valuesOf(std::move(valuesOf)), m_given(m_manifest->inputs.size(), missing),
          m_read(m_given) {}

    /// The orders to send before the step from `frame` to the next frame. Call with frames in order; `feed` may be
    /// null. Returns none if the feed ends the run.
    std::optional<Texts> before(std::size_t frame, const Script& script, InputFeed* feed);

private:
    std::shared_ptr<const Manifest> m_manifest;
    ValuesOf m_valuesOf;
    Numbers m_given;
    Numbers m_read;
};

} // namespace shakedown::game
