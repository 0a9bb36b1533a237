#pragma once

#include "analysis/containment/seal.h"

namespace shakedown::containment {

/// A mesh and its audit, kept together because the audit refers to the mesh.
struct AuditedMesh {
    AuditedMesh(const TrackInput& track, const ReachRules& rules, const std::stop_token& stop);

    Collision collision;
    Audit audit;
};

struct SealedFile {
    std::string glb;
    std::vector<Panel> panels;
    std::shared_ptr<AuditedMesh> readBack; ///< Read from `glb` and audited, as any other file would be.
};

/// Seals the track, writes it as GLB and audits that. Walls off any faults that remain, for a few rounds at most.
SealedFile seal(const TrackInput& track, Audit& audit, const Rules& rules, const std::stop_token& stop);

} // namespace shakedown::containment
