#include "analysis/containment/sealed_file.h"

#include "core/mesh/glb_writer.h"
#include "core/mesh/mesh_reader.h"

#include <unordered_set>

namespace shakedown::containment {
namespace {

/// The stretches of the outlines that pass a leak or a trap.
std::vector<Outline> outlinesAtFaults(Audit& audit) {
    Ground& ground = audit.ground;
    const auto binOf = [&](const glm::vec3& point) { return glm::ivec2(glm::floor(onPlan(point) / ground.sight)); };
    std::unordered_set<std::uint64_t> near;
    const auto mark = [&](SampleId id) {
        for (int around = 0; around < 9; ++around)
            near.insert(keyOf(binOf(ground.positionOf(id)) + glm::ivec2(around % 3 - 1, around / 3 - 1)));
    };
    for (const Crossing& crossing : audit.regions.crossings)
        mark(crossing.from);
    for (const Patch& trap : audit.regions.traps)
        std::ranges::for_each(trap.samples, mark);
    std::vector<Outline> stretches;
    for (const Outline& outline : outlinesOf(audit)) {
        stretches.emplace_back();
        for (const glm::vec3& point : outline) {
            if (near.contains(keyOf(binOf(point))))
                stretches.back().push_back(point);
            else if (!stretches.back().empty())
                stretches.emplace_back();
        }
    }
    std::erase_if(stretches, [](const Outline& stretch) { return stretch.size() < 2; });
    return stretches;
}

} // namespace

AuditedMesh::AuditedMesh(const TrackInput& track, const ReachRules& rules, const std::stop_token& stop)
    : collision(track.mesh, rolesOf(track.mesh->parts, track.roles), rules.slope),
      audit(collision, rules, *track.start, track.startPlace, stop) {}

SealedFile seal(const TrackInput& track, Audit& audit, const std::vector<Outline>& outlines, const Rules& rules,
                const std::stop_token& stop) {
    constexpr int mostRounds = 4;
    const Space& space = track.mesh->space;
    SealedFile sealed{.panels = ribbonsAlong(audit, outlines, rules.seal)};
    std::ranges::copy(reinforcementsOf(audit, rules.seal), std::back_inserter(sealed.panels));
    for (int round = 1;; ++round) {
        sealed.glb = glbOf(withPanels(*track.mesh, sealed.panels));
        TrackInput written = track;
        written.mesh = placeMesh(readMesh(sealed.glb, track.mesh->file), space.zIsUp ? UpAxis::Z : UpAxis::Y,
                                 space.scale, space.origin);
        sealed.readBack = std::make_unique<AuditedMesh>(written, rules.reach, stop);
        Audit& again = sealed.readBack->audit;
        if ((again.faults.leaks.empty() && again.faults.traps.empty()) || round == mostRounds || stop.stop_requested())
            return sealed;
        std::ranges::copy(ribbonsAlong(again, outlinesAtFaults(again), rules.seal), std::back_inserter(sealed.panels));
    }
}

} // namespace shakedown::containment
