#include "analysis/faults/rules.h"

#include "core/base/text.h"

namespace shakedown::physics {
namespace {

/// Whether `effect` is likely to be what `cause` led to.
bool followsFrom(const Fault& effect, const Fault& cause) {
    const std::string& kind = effect.finding.kind;
    const double later = *effect.finding.time - *cause.finding.time;
    const bool isSameBody = effect.body == cause.body;
    if (cause.finding.kind == "non_finite")
        return kind == "explosion" ? later > -2 : later >= 0 && kind != "non_finite";
    if (cause.finding.kind == "explosion")
        return later >= -0.05 &&
               (kind == "joint_stretch" || ((later < 2 || isSameBody) && (kind == "tunnelling" || kind == "fell_out")));
    if (cause.finding.kind == "tunnelling")
        return isSameBody && kind == "fell_out";
    return (cause.finding.kind == "snag" || cause.finding.kind == "jitter") && isSameBody && kind == "flicker";
}

} // namespace

Faults faultsIn(const Run& run) {
    const Table& frames = run.tables.front();
    if (!run.world)
        return findFlicker(frames, nullptr);
    const World& world = *run.world;
    const History bodies(world, world.bodies, frames.axis);
    const History meshes(world, world.meshes, frames.axis);
    const Level level(bodies);
    const bool hasOnlyMeshes = level.pieces().empty() && !world.info.isFlat && world.info.engine.empty();
    Faults all;
    for (Faults some : {findNonFinite(bodies), findExplosion(bodies), findTunnelling(bodies, level),
                        hasOnlyMeshes ? findFallOut(bodies, meshes, Level(meshes), frames)
                                      : findFallOut(bodies, bodies, level, frames),
                        findSnag(bodies, level), findFlicker(frames, &bodies), findUnrest(bodies),
                        findJointStretch(bodies), findColliderMismatch(bodies, meshes)})
        std::ranges::move(some, std::back_inserter(all));
    Faults faults;
    std::ranges::copy_if(all, std::back_inserter(faults), [&](const Fault& effect) {
        return std::ranges::none_of(all, [&](const Fault& cause) {
            return followsFrom(effect, cause) && (cause.finding.fails() || !effect.finding.fails());
        });
    });
    for (Fault& fault : faults)
        for (const auto& [kind, remedy] : world.info.remedies)
            fault.finding.remedy +=
                kind == (fault.remedyKind.empty() ? fault.finding.kind : fault.remedyKind) ? " " + remedy : "";
    return faults;
}

Faults faintFaultsIn(const Run& run) {
    if (!run.world || !run.hasFrames())
        return {};
    const History bodies(*run.world, run.world->bodies, run.tables.front().axis);
    Faults faults = findUnrest(bodies, 0.1F);
    std::ranges::move(findJointStretch(bodies, 0.5F), std::back_inserter(faults));
    return faults;
}

std::string unappliedRulesText(const World& world) {
    Texts parts;
    const bool hasColliders =
        std::ranges::any_of(world.bodies.descriptions, [](const auto& it) { return !it->colliders.empty(); });
    if (!hasColliders)
        parts.emplace_back("no physics engine was found, so tunnelling, snag, explosion, creep, jitter, joint_stretch "
                           "and collider_mismatch were not looked for");
    else if (!world.bodies.hasContacts())
        parts.emplace_back("the game reports no contacts, so snag, creep and jitter were not looked for");
    if (world.info.player == noBody)
        parts.emplace_back("no body was seen to be the player, so fell_out was not looked for");
    return joined(parts, "; ");
}

} // namespace shakedown::physics
