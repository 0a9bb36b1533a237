#include "analysis/containment/regions.h"

#include "analysis/containment/narrowest_cut.h"

namespace shakedown::containment {
namespace {

/// A patch with this much room for the car's centre, in m², is more than a pit.
constexpr double plainlyLarge = 4;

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

/// Whether a car can reverse along a link. It can if the drop is no more than a step, and no barrier is there.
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

/// Marks as allowed every `Inside` sample from which a car can get back to `home`.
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

/// Moves `home` down from a rock or a small platform with no way back up. From there, the track would seem a trap.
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

/// Whether a car that leaves ground at height `from` falls as far as sample `id`, by the same rule as for any hole.
bool fallsTo(Ground& ground, float from, SampleId id) {
    return ground[id].y < from - ground.rules.step &&
           !Footing(ground).bridgeAt(atHeight(onPlan(ground.positionOf(id)), from), {}, ground[id].triangle);
}

/// Whether a car that has slid to `id` is wedged between steep faces, with no allowed ground near that it could slide
/// on to.
bool isWedged(Ground& ground, SampleId id) {
    const int cells = static_cast<int>(ground.sight / ground.cell);
    std::optional<float> lowest;
    for (int z = -cells; z <= cells; ++z)
        for (int x = -cells; x <= cells; ++x)
            for (const SampleId near :
                 ground.samplesIn(ground.columnAt(onPlan(ground.positionOf(id)) + glm::vec2(x, z) * ground.cell)))
                if (ground[near].is(Sample::Allowed) && !ground[near].is(Sample::Steep))
                    lowest = std::min(lowest.value_or(ground[near].y), ground[near].y);
    return !lowest || fallsTo(ground, *lowest, id);
}

/// Whether the car really drops into a patch that it has no way out of.
bool fallsInto(const Reach& reach, const Patch& patch) {
    Ground& ground = reach.ground;
    if (patch.area >= plainlyLarge)
        return true;
    std::vector<SampleId> solid = patch.samples;
    std::erase_if(solid, [&](SampleId id) { return ground[id].is(Sample::Air); });
    if (solid.empty())
        return false;
    // A car that drops beside a nook with hardly any room slides off into the nook's opening.
    const auto opensOntoAllowed = [&](SampleId id) {
        return std::ranges::any_of(ground[id].links, [&](SampleId next) {
            return next < Sample::blocked && ground[next].is(Sample::Allowed);
        });
    };
    if (patch.area < 1 && std::ranges::any_of(solid, opensOntoAllowed))
        return false;
    const SampleId bottom = std::ranges::min(solid, {}, [&](SampleId id) { return ground[id].y; });
    if (ground[bottom].is(Sample::Steep) || patch.area == 0)
        return isWedged(ground, bottom);
    // A pit that the car fits into has at least two samples, so a single sample is only a sliver beside a rock.
    if (solid.size() == 1 && ground.cell <= ground.rules.carWidth / 2)
        return false;
    std::optional<float> entry; // The lowest ground that a car comes from.
    for (const SampleId id : patch.samples)
        reach.forLinksInto(id, [&](SampleId from, int) {
            if (ground[from].is(Sample::Allowed))
                entry = std::min(entry.value_or(ground[from].y), ground[from].y);
        });
    return entry && std::ranges::any_of(solid, [&](SampleId id) { return fallsTo(ground, *entry, id); });
}

/// Calls `visit` for each sample that belongs with `id` in a trap: those that a link joins, and steep ones beside it.
template <class Visit>
void forTrapNeighbours(const Reach& reach, SampleId id, Visit visit) {
    Ground& ground = reach.ground;
    reach.forLinksInto(id, [&](SampleId from, int) { visit(from); });
    for (int heading = 0; heading < 4; ++heading) {
        if (ground[id].leads(heading))
            visit(ground[id].links[heading]);
        if (!ground[id].is(Sample::Steep))
            continue;
        for (const SampleId beside : ground.samplesIn(ground.beside(ground[id].column, heading)))
            if (ground[beside].is(Sample::Steep) && std::abs(ground[beside].y - ground[id].y) < ground.rules.drop)
                visit(beside);
    }
}

/// Joins the small patches that lie within a car's width of each other. In a tight pit the car has no room to move from
/// one sample to the next, so each sample is a patch.
std::vector<Patch> withPitsJoined(std::vector<Patch> patches, const Ground& ground) {
    const auto small = std::ranges::stable_partition(patches, [](const Patch& it) { return it.area >= plainlyLarge; });
    std::vector<glm::vec3> points;
    for (const Patch& patch : small)
        points.push_back(ground.positionOf(patch.samples.front()));
    std::vector<Patch> joined(patches.begin(), small.begin());
    const std::size_t largeCount = joined.size();
    const std::vector<std::size_t> groups = groupsOf(points, static_cast<float>(ground.rules.carWidth));
    for (std::size_t i = 0; i < groups.size(); ++i) {
        joined.resize(std::max(joined.size(), largeCount + groups[i] + 1));
        Patch& pit = joined[largeCount + groups[i]];
        std::ranges::copy(patches[largeCount + i].samples, std::back_inserter(pit.samples));
        pit.area += patches[largeCount + i].area;
    }
    return joined;
}

void findTraps(Reach& reach, Regions& regions) {
    Ground& ground = reach.ground;
    std::vector<Patch> traps;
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
        for (std::size_t i = 0; i < patch.samples.size(); ++i) // NOLINT(modernize-loop-convert): it grows.
            forTrapNeighbours(reach, patch.samples[i], take);
        if (patch.area < ground.rules.leastTrap || !fallsInto(reach, patch))
            continue;
        for (const SampleId id : patch.samples)
            ground[id].flags |= Sample::Trapped;
        traps.push_back(std::move(patch));
    }
    for (Patch& patch : withPitsJoined(std::move(traps), ground))
        regions.traps.push_back(withMiddle(std::move(patch), ground));
    std::ranges::stable_sort(regions.traps, std::greater(), &Patch::area);
}

/// Allows the ground that the narrow car reaches from `first`, short of any drop, unless it leads out or is too large.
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
