#pragma once

#include "analysis/containment/rules.h"
#include "analysis/containment/sealed_file.h"
#include "core/run/simulation.h"

namespace shakedown::containment {

/// The mesh before and after sealing. Both are null if there was no audit, and equal if there was no sealing.
struct AuditedMeshes {
    std::shared_ptr<const AuditedMesh> drawn;
    std::shared_ptr<const AuditedMesh> last;
};

/// Audits a track, and seals it if the rules say so. Sends the maps, figures, findings and files to `sink`. If the
/// start is missing or unusable, sends only a map of the mesh, and the reason.
AuditedMeshes auditInto(const TrackInput& track, const Rules& rules, Sink& sink, const std::stop_token& stop);

} // namespace shakedown::containment
