#include "analysis/containment/sealed_file.h"

#include "core/mesh/glb_writer.h"
#include "core/mesh/mesh_reader.h"

namespace shakedown::containment {
namespace {

/// Adds a short double wall at right angles across each link that still leads out or into a trap.
void plugFaults(Audit& audit, const SealRules& rules, std::vector<Panel>& panels) {
    Ground& ground = audit.ground;
    const Enclosure allowed(ground, audit.regions.allowed);
    std::vector<Crossing> ways = audit.regions.crossings;
    std::erase_if(ways, [&](const Crossing& way) { return ground[way.from].is(Sample::Trapped); });
    for (const SampleId id : audit.regions.allowed)
        for (int heading = 0; heading < 4; ++heading)
            if (const Sample& sample = ground[id];
                sample.opens(heading) && ground[sample.links[heading]].is(Sample::Trapped))
                ways.push_back({id, heading});
    for (const auto& [from, heading] : ways) {
        const glm::vec3 at = ground.positionOf(from);
        const float beyond = ground[ground[from].links[heading]].y;
        const glm::vec2 half = glm::vec2(headings[(heading + 1) % 4]) * ground.cell * 0.75F;
        const float bottom = std::max(std::min(at.y, beyond), at.y - 2 * ground.cell) - static_cast<float>(rules.depth);
        for (const double behind : {0.0, rules.spacing}) {
            const glm::vec2 middle =
                onPlan(at) + glm::vec2(headings[heading]) * (ground.cell / 2 + static_cast<float>(behind));
            const float base = std::max(at.y, beyond);
            const float top = std::min(base + static_cast<float>(rules.height), ceilingOver(allowed, middle, base));
            panels.push_back({Panel::Step::Ribbon, {middle - half, middle + half}, {bottom, bottom}, {top, top}, true});
        }
    }
}

bool isTight(const Audit& audit) {
    return audit.faults.leaks.empty() && audit.faults.traps.empty();
}

} // namespace

AuditedMesh::AuditedMesh(const TrackInput& track, const ReachRules& rules, const std::stop_token& stop)
    : collision(track.mesh, rolesOf(track.mesh->parts, track.roles), rules.slope),
      audit(collision, rules, *track.start, track.startLocation, stop) {}

SealedFile seal(const TrackInput& track, Audit& audit, const Rules& rules, const std::stop_token& stop) {
    constexpr int mostRounds = 4;
    const Space& space = track.mesh->space;
    const Enclosure enclosure(audit.ground, sureGroundOf(audit));
    SealedFile sealed{.panels = ribbonsRound(enclosure, rules.seal)};
    for (const glm::dvec3& escape : track.escapes)
        holdEscape(enclosure, space.fromFile(escape), sealed.panels);
    std::ranges::copy(reinforcementsOf(audit, enclosure, rules.seal), std::back_inserter(sealed.panels));
    for (int round = 1;; ++round) {
        sealed.glb = glbWithAdded(*track.mesh, meshOf(sealed.panels, space));
        TrackInput written = track;
        written.mesh = placeMesh(readMesh(sealed.glb, track.mesh->file), space.up, space.scale, space.origin);
        sealed.readBack = std::make_shared<AuditedMesh>(written, rules.reach, stop);
        Audit& again = sealed.readBack->audit;
        if (round == mostRounds || stop.stop_requested() || isTight(again))
            return sealed;
        plugFaults(again, rules.seal, sealed.panels);
    }
}

} // namespace shakedown::containment
