#include "tests/support/seals.h"

#include "analysis/containment/report.h"
#include "analysis/containment/sealed_file.h"
#include "core/base/numbers.h"
#include "core/base/random.h"
#include "core/mesh/mesh_reader.h"

#include <glm/gtx/rotate_vector.hpp>

namespace shakedown::testing {
namespace {

/// Heights that vary smoothly between random values, which lie `spacing` metres apart.
double noiseAt(glm::dvec2 point, double spacing, std::uint64_t seed) {
    const glm::dvec2 cell = glm::floor(point / spacing);
    const glm::dvec2 share = glm::smoothstep(0.0, 1.0, point / spacing - cell);
    const auto at = [&](int x, int z) {
        return Random(seed, static_cast<std::uint64_t>((cell.x + x + 500) * 1000 + cell.y + z + 500)).between(-1, 1);
    };
    return glm::mix(glm::mix(at(0, 0), at(1, 0), share.x), glm::mix(at(0, 1), at(1, 1), share.x), share.y);
}

void addBoulder(RawMesh& mesh, const glm::dvec3& foot, Random& random) {
    constexpr std::uint32_t sides = 5;
    const double radius = random.between(0.6, 3);
    const double height = random.between(0.5, 2.5);
    const double topRadius = std::max(radius - height / std::tan(glm::radians(random.between(50, 90))), 0.2);
    const auto first = static_cast<std::uint32_t>(mesh.points.size());
    std::vector<std::uint32_t> top;
    for (std::uint32_t side = 0; side < sides; ++side) {
        const glm::dvec3 way = glm::rotateY(glm::dvec3(1, 0, 0), (side + random.between(0, 0.6)) * 6.283 / sides);
        mesh.points.push_back(foot + way * radius - glm::dvec3(0, 1, 0));
        mesh.points.push_back(foot + way * topRadius + glm::dvec3(0, height, 0));
        top.push_back(first + 2 * side + 1);
    }
    const std::uint32_t part = mesh.partFor({.material = "rock"});
    for (std::uint32_t side = 0; side < sides; ++side) {
        const std::uint32_t here = first + 2 * side;
        const std::uint32_t next = first + 2 * ((side + 1) % sides);
        mesh.triangles.push_back({{here, next, next + 1}, part});
        mesh.triangles.push_back({{here, next + 1, here + 1}, part});
    }
    mesh.addPolygon(top, part);
}

/// A copy of `track`, turned about the upright axis and then shifted, with its start at `start` of the original.
TrackInput movedAtRandom(const TrackInput& track, const TriangleMesh& mesh, const glm::vec3& start, Random& random) {
    const double turn = random.between(0, 6.283);
    const glm::dvec3 shift(random.between(-500, 500), random.between(-50, 50), random.between(-500, 500));
    const auto moved = [&](const glm::vec3& point) { return glm::rotateY(glm::dvec3(point), turn) + shift; };
    RawMesh raw;
    std::ranges::transform(mesh.points, std::back_inserter(raw.points), moved);
    raw.triangles = mesh.triangles;
    raw.parts = mesh.parts;
    return {placeMesh(std::move(raw), UpAxis::Y, 1), track.roles, moved(start)};
}

/// Anywhere in a cell that the car reaches, and in which it stands clear of the walls.
glm::vec3 randomStart(containment::Audit& audit, Random& random) {
    using containment::Sample;
    const auto& reached = audit.reach.reached();
    for (;;) {
        const auto id = reached[static_cast<std::size_t>(random.next() * static_cast<double>(reached.size()))];
        if (audit.ground[id].room < 128 || audit.ground[id].is(Sample::Air))
            continue;
        const glm::vec3 near =
            audit.ground.positionOf(id) + glm::vec3(random.between(-0.5, 0.5), 0, random.between(-0.5, 0.5));
        for (const Sample& level : audit.ground.levelsAt(onPlan(near)))
            if (std::abs(level.y - near.y) < 1 && !level.is(Sample::Steep | Sample::Covered))
                return atHeight(onPlan(near), level.y);
    }
}

} // namespace

TrackInput roughTerrain(std::uint64_t seed) {
    Random random(seed);
    const double spacing = random.between(0.9, 3);
    const double hills = random.between(2, 7);
    const double bumps = random.between(0, 0.8);
    const double terrace = random.between(0.6, 3);
    const auto heightAt = [&](glm::dvec2 point) {
        const double height = hills * noiseAt(point, 11, seed) + bumps * noiseAt(point, 2.5, seed + 1) +
                              terrace * std::round(1.5 * noiseAt(point, 17, seed + 2));
        return height * glm::smoothstep(5.0, 12.0, glm::length(point));
    };
    RawMesh mesh;
    const auto side = static_cast<std::uint32_t>(70 / spacing) + 1;
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const glm::dvec2 jitter(random.between(-0.2, 0.2), random.between(-0.2, 0.2));
        const glm::dvec2 point = (glm::dvec2(i % side, i / side) + jitter) * spacing - 35.0;
        mesh.points.emplace_back(point.x, heightAt(point), point.y);
    }
    const std::uint32_t earth = mesh.partFor({.material = "earth"});
    for (std::uint32_t i = 0; i + side + 1 < side * side; ++i) {
        const glm::dvec2 point(mesh.points[i].x, mesh.points[i].z);
        if (i % side + 1 == side || (glm::length(point) > 10 && noiseAt(point, 3, seed + 3) > 0.72))
            continue;
        mesh.triangles.push_back({{i, i + side, i + side + 1}, earth});
        mesh.triangles.push_back({{i, i + side + 1, i + 1}, earth});
    }
    for (int boulder = 0; boulder < 25; ++boulder)
        if (const glm::dvec2 point(random.between(-33, 33), random.between(-33, 33)); glm::length(point) > 8)
            addBoulder(mesh, {point.x, heightAt(point), point.y}, random);
    return {placeMesh(std::move(mesh), UpAxis::Y, 1), {}, glm::dvec3(0)};
}

SealTrial trySeal(const TrackInput& track, int starts, std::uint64_t seed) {
    Binder defaults;
    const containment::Rules rules = containment::bindRules(defaults);
    containment::AuditedMesh drawn(track, rules.reach, {});
    const containment::SealedFile sealed = containment::seal(track, drawn.audit, rules, {});
    const TriangleMesh& mesh = sealed.readBack->collision.mesh();
    SealTrial trial{.areaKept = sealed.readBack->audit.allowedArea / drawn.audit.allowedArea};
    if (drawn.audit.roadArea > 0)
        trial.roadKept = sealed.readBack->audit.roadArea / drawn.audit.roadArea;
    Random random(seed);
    for (int tried = 0; tried < starts;) {
        const glm::vec3 start = randomStart(sealed.readBack->audit, random);
        const TrackInput moved = movedAtRandom(track, mesh, start, random);
        std::optional<containment::AuditedMesh> again;
        if (attempt([&] { again.emplace(moved, rules.reach, std::stop_token()); }))
            continue; // The start is on the very edge of a rock.
        ++tried;
        const containment::Audit& audit = again->audit;
        if (!audit.faults.leaks.empty() || !audit.faults.traps.empty())
            trial.faults.push_back("from " + mesh.space.text(start) + ": " + findingsOf(audit).front().message);
    }
    return trial;
}

} // namespace shakedown::testing
