#pragma once

#include "analysis/containment/seal.h"

namespace shakedown::containment {

/// A mesh with its audit, which refers to it.
struct AuditedMesh {
    AuditedMesh(const TrackInput& track, const ReachRules& rules, const std::stop_token& stop);

    Collision collision;
    Audit audit;
};

struct SealedFile {
    std::string glb;
    std::vector<Panel> panels;
    std::shared_ptr<AuditedMesh> readBack; ///< From `glb`, as any other file would be.
};

/// Seals, writes and audits what was written. Whatever that still finds is walled too, a few times over at most.
SealedFile seal(const TrackInput& track, Audit& audit, const Rules& rules, const std::stop_token& stop);

} // namespace shakedown::containment
