#include "analysis/containment/regions.h"

#include "analysis/containment/narrowest_cut.h"

namespace shakedown::containment {
namespace {

void findInside(Reach& reach, const std::stop_token& stop, Regions& regions) {
    Ground& ground = reach.ground;
    const auto road = std::ranges::find_if(reach.reached(), [&](SampleId id) { return ground[id].role == Role::Road; });
    const bool cuts = road != reach.reached().end() && !reach.exits().empty();
    if (!cuts) {
        std::ranges::copy_if(reach.reached(), std::back_inserter(regions.inside),
                             [&](SampleId id) { return !ground[id].is(Sample::Exit); });
        for (const SampleId id : regions.inside)
            ground[id].flags |= Sample::Inside;
        for (const SampleId exit : reach.exits())
            reach.forLinksInto(exit, [&](SampleId from, int heading) { regions.crossings.push_back({from, heading}); });
        return;
    }
    const std::vector<bool> roadSide = roadSideOfCut(reach, stop);
    regions.home = roadSide[regions.home] ? regions.home : *road;
    regions.inside = {regions.home};
    ground[regions.home].flags |= Sample::Inside;
    for (std::size_t i = 0; i < regions.inside.size(); ++i) {
        const SampleId id = regions.inside[i];
        for (int heading = 0; heading < 4; ++heading) {
            const SampleId next = ground[id].links[heading];
            if (!ground[id].opens(heading) || ground[next].is(Sample::Inside))
                continue;
            if (roadSide[next])
                ground[regions.inside.emplace_back(next)].flags |= Sample::Inside;
            else
                regions.crossings.push_back({id, heading});
        }
    }
}

/// What a car drove into by a drop of no more than a step, it can back out of, unless a barrier is there.
bool canBackOut(const Ground& ground, const Sample& from, int heading) {
    const Sample& to = ground[from.links[heading]];
    const auto isBarrier = [&](const Wall* wall) {
        const Role role = ground.collision.face(wall->triangle).role;
        return role == Role::Barrier || role == Role::Fence;
    };
    const float drop = from.y - to.y;
    if (from.is(Sample::Steep) && to.is(Sample::Steep))
        return false;
    const auto slopeDrop = [&](const Sample& sample) {
        return -glm::dot(ground.slopeAt(sample), glm::vec2(headings[heading])) * ground.cell;
    };
    if (!from.is(Sample::Steep) && !to.is(Sample::Steep) &&
        drop < std::max({0.0F, slopeDrop(from), slopeDrop(to)}) + ground.rules.clearFrom)
        return true;
    // A steep sample lies part of the way down a step.
    const double highest = ground.rules.step / (from.is(Sample::Steep) || to.is(Sample::Steep) ? 2 : 1);
    return drop <= highest && std::ranges::none_of(ground.wallsNear(to.column), isBarrier);
}

/// All that is inside and has a way home.
void findAllowed(Reach& reach, Regions& regions) {
    Ground& ground = reach.ground;
    ground[regions.home].flags |= Sample::Allowed;
    for (std::vector<SampleId> open{regions.home}; !open.empty();) {
        const SampleId id = regions.allowed.emplace_back(open.back());
        open.pop_back();
        const auto isNew = [&](SampleId other) {
            return ground[other].is(Sample::Inside) && !ground[other].is(Sample::Allowed);
        };
        reach.forLinksInto(id, [&](SampleId from, int) {
            if (isNew(from))
                ground[open.emplace_back(from)].flags |= Sample::Allowed;
        });
        for (int heading = 0; heading < 4; ++heading)
            if (const SampleId next = ground[id].links[heading];
                ground[id].opens(heading) && isNew(next) && canBackOut(ground, ground[id], heading))
                ground[open.emplace_back(next)].flags |= Sample::Allowed;
    }
}

/// From a rock or a small platform that the car only drops off, the whole track would seem a trap. Home is then below.
void moveHomeOffPerch(Reach& reach, Regions& regions) {
    constexpr double largestPerch = 25; // m²
    constexpr int mostMoves = 8;
    Ground& ground = reach.ground;
    for (int move = 0; move < mostMoves; ++move) {
        const std::size_t cells = regions.allowed.size();
        if (static_cast<double>(cells) * ground.cell * ground.cell > largestPerch || regions.inside.size() < 20 * cells)
            return;
        const auto below = std::ranges::find_if(regions.inside, [&](SampleId id) {
            return !ground[id].is(Sample::Allowed | Sample::Air) && ground[id].room >= 128;
        });
        if (below == regions.inside.end())
            return;
        for (const SampleId id : std::exchange(regions.allowed, {}))
            ground[id].flags &= ~Sample::Allowed;
        regions.home = *below;
        findAllowed(reach, regions);
    }
}

void findTraps(Reach& reach, Regions& regions) {
    Ground& ground = reach.ground;
    std::vector<bool> seen(ground.size());
    for (const SampleId first : regions.inside) {
        if (ground[first].is(Sample::Allowed))
            continue;
        Patch patch;
        const auto take = [&](SampleId id) {
            if (!ground[id].is(Sample::Inside) || ground[id].is(Sample::Allowed) || seen[id])
                return;
            seen[id] = true;
            patch.samples.push_back(id);
            patch.area += ground[id].is(Sample::Air) ? 0 : reach.areaOf(id);
        };
        take(first);
        for (std::size_t i = 0; i < patch.samples.size(); ++i) { // NOLINT(modernize-loop-convert): it grows.
            const SampleId id = patch.samples[i];
            reach.forLinksInto(id, [&](SampleId from, int) { take(from); });
            for (int heading = 0; heading < 4; ++heading)
                if (ground[id].opens(heading))
                    take(ground[id].links[heading]);
        }
        // A pit that the car fits into holds two samples at least, so a lone one is a sliver beside a rock.
        const bool isSliver =
            std::ranges::count_if(patch.samples, [&](SampleId id) { return !ground[id].is(Sample::Air); }) == 1 &&
            ground.cell <= ground.rules.carWidth / 2;
        if (isSliver || patch.area == 0 || patch.area < ground.rules.leastTrap)
            continue;
        for (const SampleId id : patch.samples)
            ground[id].flags |= Sample::Trapped;
        regions.traps.push_back(withMiddle(std::move(patch), ground));
    }
    std::ranges::stable_sort(regions.traps, std::greater(), &Patch::area);
}

/// Allows what the narrow car reaches from `first`, unless that leads out, down or on and on.
void addPocket(Reach& reach, SampleId first, Regions& regions) {
    constexpr double largest = 20'000; // m²
    Ground& ground = reach.ground;
    std::vector<SampleId> pocket{first};
    ground[first].flags |= Sample::Allowed;
    bool leadsOut = false;
    for (std::size_t i = 0; i < pocket.size() && !leadsOut; ++i) {
        reach.examine(pocket[i]);
        const Sample& sample = ground[pocket[i]];
        leadsOut = sample.is(Sample::Exit | Sample::Beyond | Sample::Reached) ||
                   static_cast<double>(i) * ground.cell * ground.cell > largest;
        for (int heading = 0; heading < 4; ++heading)
            if (const SampleId next = sample.links[heading];
                sample.leads(heading) && !ground[next].is(Sample::Allowed | Sample::Inside | Sample::Steep) &&
                ground[next].y > sample.y - ground.rules.step)
                ground[pocket.emplace_back(next)].flags |= Sample::Allowed;
    }
    for (const SampleId id : pocket) {
        if (leadsOut)
            ground[id].flags = (ground[id].flags & ~Sample::Allowed) | Sample::Beyond;
        else
            regions.allowed.push_back(id);
    }
}

} // namespace

Patch withMiddle(Patch patch, const Ground& ground) {
    glm::dvec4 sum{};
    for (const SampleId id : patch.samples)
        sum += glm::dvec4(ground.positionOf(id), 1) * (ground[id].room + 1e-3);
    const glm::dvec3 centre = sum / sum.w;
    patch.middle = std::ranges::min(patch.samples, {}, [&](SampleId id) {
        return std::pair(ground[id].room < 128, glm::distance(glm::dvec3(ground.positionOf(id)), centre));
    });
    const glm::vec3 middle = ground.positionOf(patch.middle);
    patch.at =
        glm::distance(onPlan(centre), onPlan(middle)) < ground.cell ? atHeight(onPlan(centre), middle.y) : middle;
    return patch;
}

Regions regionsOf(Reach& reach, SampleId start, const std::stop_token& stop) {
    Ground& ground = reach.ground;
    Regions regions{start};
    findInside(reach, stop, regions);
    findAllowed(reach, regions);
    moveHomeOffPerch(reach, regions);
    findTraps(reach, regions);
    for (std::size_t i = 0, wide = regions.allowed.size(); i < wide; ++i) {
        const Sample& sample = ground[regions.allowed[i]];
        for (int heading = 0; heading < 4; ++heading)
            if (const SampleId next = sample.links[heading];
                sample.leads(heading) &&
                !ground[next].is(Sample::Allowed | Sample::Reached | Sample::Beyond | Sample::Steep) &&
                ground[next].y > sample.y - ground.rules.step)
                addPocket(reach, next, regions);
    }
    regions.annexes = annexesOf(ground, regions.allowed);
    return regions;
}

} // namespace shakedown::containment
