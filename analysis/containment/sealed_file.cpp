#include "analysis/containment/sealed_file.h"

#include "core/mesh/glb_writer.h"
#include "core/mesh/mesh_reader.h"

#include <future>

namespace shakedown::containment {
namespace {

/// A short double wall square across each link that still leads out or into a trap.
void plugFaults(Audit& audit, const SealRules& rules, std::vector<Panel>& panels) {
    Ground& ground = audit.ground;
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
            const float top = std::min(base + static_cast<float>(rules.height), ceilingOver(ground, middle, base));
            panels.push_back({Panel::Step::Ribbon, {middle - half, middle + half}, {bottom, bottom}, {top, top}, true});
        }
    }
}

bool isTight(const Audit& audit) {
    return audit.faults.leaks.empty() && audit.faults.traps.empty();
}

/// On rough ground, a grid that lies a little apart finds other ways out. False if it finds none.
bool plugOnOtherGrids(const AuditedMesh& written, const TrackInput& track, const Rules& rules,
                      const std::stop_token& stop, std::vector<Panel>& panels) {
    const Space& space = track.mesh->space;
    const auto plugsFor = [&](const glm::vec3& shift) {
        std::vector<Panel> plugs;
        std::ignore = attempt([&] { // The start may have no room there.
            Audit shifted(written.collision, rules.reach,
                          space.toFile(space.fromFile(*track.start) + shift * written.audit.ground.cell), {}, stop);
            if (!stop.stop_requested() && !isTight(shifted))
                plugFaults(shifted, rules.seal, plugs);
        });
        return plugs;
    };
    const std::size_t before = panels.size();
    std::future<std::vector<Panel>> other = std::async(std::launch::async, plugsFor, glm::vec3(0.25F, 0, -0.25F));
    std::ranges::copy(plugsFor({0.5F, 0, 0.5F}), std::back_inserter(panels));
    std::ranges::copy(other.get(), std::back_inserter(panels));
    return panels.size() > before;
}

} // namespace

AuditedMesh::AuditedMesh(const TrackInput& track, const ReachRules& rules, const std::stop_token& stop)
    : collision(track.mesh, rolesOf(track.mesh->parts, track.roles), rules.slope),
      audit(collision, rules, *track.start, track.startPlace, stop) {}

SealedFile seal(const TrackInput& track, Audit& audit, const std::vector<Outline>& outlines, const Rules& rules,
                const std::stop_token& stop) {
    constexpr int mostRounds = 14;
    const Space& space = track.mesh->space;
    SealedFile sealed{.panels = ribbonsAlong(audit, outlines, rules.seal)};
    for (const glm::dvec3& escape : track.escapes)
        holdEscape(audit.ground, space.fromFile(escape), sealed.panels);
    std::ranges::copy(reinforcementsOf(audit, rules.seal), std::back_inserter(sealed.panels));
    for (int round = 1;; ++round) {
        sealed.glb = glbOf(withPanels(*track.mesh, sealed.panels));
        TrackInput written = track;
        written.mesh = placeMesh(readMesh(sealed.glb, track.mesh->file), space.up, space.scale, space.origin);
        sealed.readBack = std::make_shared<AuditedMesh>(written, rules.reach, stop);
        Audit& again = sealed.readBack->audit;
        if (round == mostRounds || stop.stop_requested())
            return sealed;
        if (!isTight(again))
            plugFaults(again, rules.seal, sealed.panels);
        else if (round > mostRounds - 4 || !plugOnOtherGrids(*sealed.readBack, track, rules, stop, sealed.panels))
            return sealed;
    }
}

} // namespace shakedown::containment
