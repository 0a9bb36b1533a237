#include "analysis/containment/audit.h"

#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

#include <cmath>

namespace shakedown::containment {
namespace {

/// The grid's anchor: a little off the start, so that the grid does not run along walls at round coordinates.
glm::vec2 anchorFor(const Collision& collision, const glm::dvec3& start) {
    return onPlan(collision.mesh().space.fromFile(start)) + glm::vec2(0.0137F, 0.0071F);
}

std::string withHint(const Collision& collision, const std::string& message) {
    return message + (collision.mesh().hint.empty() ? "" : ". Also, " + collision.mesh().hint);
}

[[noreturn]] void refuseStart(const Ground& ground, const glm::vec3& start, const SourceLocation& location,
                              const std::string& cause) {
    throw InputError(location, withHint(ground.collision,
                                        "the start " + ground.collision.mesh().space.text(start) + " is " + cause));
}

SampleId startingSample(Ground& ground, const glm::vec3& start, const SourceLocation& location) {
    constexpr float mostAbove = 3; // m, as a game spawns its car over the road.
    const Space& space = ground.collision.mesh().space;
    const auto levels = ground.samplesIn(ground.columnAt(ground.anchor()));
    Texts others;
    for (const SampleId id : levels) {
        const Sample& level = ground[id];
        if (level.y > start.y + std::max(ground.rules.step, 0.1) || level.y < start.y - mostAbove) {
            others.push_back(space.text(ground.positionOf(id)));
            continue;
        }
        if (level.is(Sample::Covered))
            refuseStart(ground, start, location, "inside a wall, or under something low; move it to open ground");
        if (level.is(Sample::Steep))
            refuseStart(ground, start, location, "on a wall, or on ground too steep to drive; move it to level ground");
        return id;
    }
    const TriangleMesh& mesh = ground.collision.mesh();
    others.resize(std::min<std::size_t>(others.size(), 4));
    if (others.empty())
        refuseStart(ground, start, location,
                    "in the air, with no ground over or under it; the mesh lies between " +
                        space.text(space.fromFile(mesh.low)) + " and " + space.text(space.fromFile(mesh.high)));
    refuseStart(ground, start, location,
                (ground[levels.back()].y > start.y ? "under the ground" : "in the air") +
                    ("; there is ground at " + joined(others, " and ")));
}

[[noreturn]] void refuseSize(const Collision& collision, const ReachRules& rules) {
    const double fitting = std::max(std::sqrt(collision.topArea() * 1.3 / limits::groundSamples), rules.cell * 1.25);
    const double step = niceCeiling(fitting / 20);
    throw InputError(
        {collision.mesh().file},
        withHint(collision, "the area that a car can reach is past the limit of " +
                                std::to_string(limits::groundSamples / 1'000'000) + " million cells of " +
                                exactText(rules.cell) +
                                " m; set reach.cell=" + exactText(snapped(fitting + step / 2, step)) +
                                ", which fits, or give the role `outside` to the ground beyond the track"));
}

/// Floods a coarse grid, to learn quickly if the fine grid would be far too large. Walls stop a flood on any grid.
void tryCoarsely(const Collision& collision, ReachRules rules, const glm::dvec3& start,
                 const SourceLocation& location) {
    constexpr std::size_t coarser = 8;
    rules.cell *= coarser;
    Ground ground(collision, rules, anchorFor(collision, start), limits::groundSamples / coarser / coarser * 3 / 2);
    Reach(ground).flood(startingSample(ground, collision.mesh().space.fromFile(start), location), {});
}

/// Whether the start is inside a thick wall. Such a space is small, and shows only the backs of its faces.
bool isWalledIn(const Audit& audit) {
    constexpr double largest = 60; // m²
    const auto showsItsFront = [&](SampleId id) {
        return std::ranges::any_of(audit.ground[id].links, [](SampleId link) {
            return link >= Sample::blocked && link != Sample::none && (link & Sample::facesAway) == 0;
        });
    };
    return audit.reach.exits().empty() &&
           (audit.reachableArea < 1 ||
            (audit.reachableArea < largest && std::ranges::none_of(audit.reach.reached(), showsItsFront)));
}

} // namespace

Audit::Audit(const Collision& collision, const ReachRules& rules, const glm::dvec3& start,
             const SourceLocation& startLocation, const std::stop_token& stop) try
    : ground(collision, rules, anchorFor(collision, start), limits::groundSamples) {
    const glm::vec3 at = collision.mesh().space.fromFile(start);
    const SampleId first = startingSample(ground, at, startLocation);
    if (collision.topArea() > rules.cell * rules.cell * limits::groundSamples)
        tryCoarsely(collision, rules, start, startLocation);
    Surroundings surroundings(ground);
    surroundings.moveTo(first);
    if (surroundings.clearance() < std::min(rules.narrowWidth, rules.carWidth) / 2)
        refuseStart(ground, at, startLocation, "inside a wall; move it to open ground");
    reach.flood(first, stop);
    if (stop.stop_requested())
        return;
    if (ground[first].is(Sample::Exit))
        refuseStart(
            ground, at, startLocation,
            ground[first].role == Role::Garage
                ? "inside a garage; move it out"
                : "on ground with the role `outside`, or at the very edge of the mesh; move it, or change the roles");
    for (const SampleId id : reach.reached()) {
        reachableArea += reach.areaOf(id);
        reachedRoadArea += ground[id].role == Role::Road ? reach.areaOf(id) : 0;
    }
    if (isWalledIn(*this))
        refuseStart(ground, at, startLocation,
                    "inside a wall, or where a car " + exactText(rules.carWidth) +
                        " m wide cannot move; move it to open ground");
    regions = regionsOf(reach, first, stop);
    faults = faultsOf(reach, regions);
    for (const SampleId id : regions.allowed) {
        allowedArea += reach.areaOf(id);
        roadArea += ground[id].role == Role::Road ? reach.areaOf(id) : 0;
    }
} catch (const Ground::TooLarge&) {
    refuseSize(collision, rules);
}

} // namespace shakedown::containment
