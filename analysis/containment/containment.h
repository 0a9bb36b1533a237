#pragma once

#include "analysis/containment/rules.h"
#include "analysis/containment/sealed_file.h"
#include "core/run/source.h"

namespace shakedown::containment {

/// Both are null if there was no audit, and the same if there was no sealing.
struct AuditedMeshes {
    std::shared_ptr<const AuditedMesh> drawn;
    std::shared_ptr<const AuditedMesh> last;
};

/// Audits a track, and seals it if the rules say so. The sink gets its maps, figures, findings and files. With no
/// start, or one that cannot be used, it gets a map of the mesh alone, and the reason.
AuditedMeshes auditInto(const TrackInput& track, const Rules& rules, Sink& sink, const std::stop_token& stop);

} // namespace shakedown::containment
