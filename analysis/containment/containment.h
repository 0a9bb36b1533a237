#pragma once

#include "analysis/containment/rules.h"
#include "core/run/source.h"

namespace shakedown::containment {

/// Audits a track, and seals it if the rules say so. The sink gets its maps, figures, findings and files, and a
/// drawing. With no start, or one that cannot be used, it gets a map of the mesh alone, and the reason.
void auditInto(const TrackInput& track, const Rules& rules, Sink& sink, const std::stop_token& stop);

} // namespace shakedown::containment
