#include "analysis/containment/faults.h"

#include "analysis/containment/routes.h"
#include "core/base/limits.h"

#include <set>

namespace shakedown::containment {
namespace {

struct CrossingGroup {
    std::vector<Crossing> crossings;
    std::vector<glm::vec3> points;

    [[nodiscard]] std::size_t nearestTo(const glm::vec3& place) const {
        return std::ranges::min_element(points, {},
                                        [&](const glm::vec3& point) { return glm::distance(point, place); }) -
               points.begin();
    }
    [[nodiscard]] std::size_t middle() const {
        glm::dvec3 sum{};
        for (const glm::vec3& point : points)
            sum += point;
        return nearestTo(sum / static_cast<double>(points.size()));
    }
    /// Indices of the two points that are roughly the furthest apart.
    [[nodiscard]] std::pair<std::size_t, std::size_t> ends() const {
        const auto furthestFrom = [&](std::size_t from) -> std::size_t {
            return std::ranges::max_element(
                       points, {},
                       [&](const glm::vec3& point) { return glm::distance(onPlan(point), onPlan(points[from])); }) -
                   points.begin();
        };
        const std::size_t first = furthestFrom(middle());
        return {first, furthestFrom(first)};
    }
};

std::vector<CrossingGroup> groupCrossings(const Ground& ground, const std::vector<Crossing>& crossings, float reach) {
    std::vector<glm::vec3> points;
    for (const auto& [from, heading] : crossings)
        points.push_back(ground.positionOf(from) + atHeight(headings[heading], 0) * ground.cell / 2.0F);
    std::vector<CrossingGroup> groups;
    const std::vector<std::size_t> numbers = groupsOf(points, reach);
    for (std::size_t i = 0; i < points.size(); ++i) {
        groups.resize(std::max(groups.size(), numbers[i] + 1));
        groups[numbers[i]].crossings.push_back(crossings[i]);
        groups[numbers[i]].points.push_back(points[i]);
    }
    return groups;
}

/// The shortest way across from a wall at one end of the group to a wall at the other, if it has both.
std::optional<Segment> openingOf(Ground& ground, const CrossingGroup& group) {
    const auto [first, last] = group.ends();
    const glm::vec2 middle = onPlan(group.points[first] + group.points[last]) / 2.0F;
    const float slack = ground.sight * 0.75F;
    if (glm::distance(onPlan(group.points[group.nearestTo(atHeight(middle, group.points[first].y))]), middle) > slack)
        return std::nullopt; // The group is not straight.
    Surroundings surroundings(ground);
    surroundings.moveTo(group.crossings[first].from, true);
    const std::vector<Segment> near = surroundings.obstacles();
    surroundings.moveTo(group.crossings[last].from, true);
    const float least =
        std::max<float>(ground.rules.carWidth - 0.01,
                        glm::distance(onPlan(group.points[first]), onPlan(group.points[last])) - 2 * slack);
    std::optional<Segment> best;
    const auto cost = [&](const Segment& way) {
        return way.length() + 0.01F * glm::distance((way.from + way.to) / 2.0F, middle);
    };
    for (const Segment& a : near) {
        for (const Segment& b : surroundings.obstacles()) {
            for (const Segment& way : {Segment{a.nearestTo(middle), b.nearestTo(middle)}, shortestBetween(a, b)}) {
                const auto isClear = [&](const Segment& obstacle) {
                    return obstacle.distanceTo((way.from + way.to) / 2.0F) > ground.rules.carWidth * 0.45;
                };
                if (way.length() >= least && (!best || cost(way) < cost(*best)) &&
                    glm::distance((way.from + way.to) / 2.0F, middle) < slack && std::ranges::all_of(near, isClear) &&
                    std::ranges::all_of(surroundings.obstacles(), isClear))
                    best = way;
            }
        }
    }
    return best;
}

/// The role of an exit that lies within a few cells past the crossing.
std::optional<Role> exitBehind(const Ground& ground, const Crossing& crossing) {
    constexpr std::size_t mostLooked = 40;
    std::vector<SampleId> near{ground[crossing.from].links[crossing.heading]};
    for (std::size_t i = 0; i < std::min(near.size(), mostLooked); ++i) {
        const Sample& sample = ground[near[i]];
        if (sample.is(Sample::Exit))
            return sample.role;
        for (int heading = 0; heading < 4; ++heading)
            if (sample.opens(heading) && !ground[sample.links[heading]].is(Sample::Inside) &&
                std::ranges::count(near, sample.links[heading]) == 0)
                near.push_back(sample.links[heading]);
    }
    return std::nullopt;
}

std::vector<std::array<glm::vec3, 2>> edgeOf(const Ground& ground, const std::vector<Crossing>& crossings) {
    std::vector<std::array<glm::vec3, 2>> edge;
    for (const auto& [from, heading] : crossings) {
        const glm::vec3 middle = ground.positionOf(from) + atHeight(headings[heading], 0) * ground.cell / 2.0F;
        const glm::vec3 half = atHeight(headings[(heading + 1) % 4], 0) * ground.cell / 2.0F;
        edge.push_back({middle - half, middle + half});
    }
    return edge;
}

Trap trapOf(const Reach& reach, const Patch& patch) {
    std::vector<Crossing> waysIn;
    for (const SampleId id : patch.samples)
        reach.forLinksInto(id, [&](SampleId from, int heading) {
            if (!reach.ground[from].is(Sample::Trapped))
                waysIn.push_back({from, heading});
        });
    return {{.at = patch.at, .edge = edgeOf(reach.ground, waysIn)}, patch.area};
}

/// A fault, with the last sample on the way to it.
template <class Kind>
struct Found {
    Kind fault;
    SampleId before = 0;
    std::string cause; ///< Shared by faults that one change would fix, or that one route leads to.
};

/// Sets each fault's route, part and leader, and returns the faults in the order that `Faults` describes.
template <class Kind>
std::vector<Kind> ranked(std::vector<Found<Kind>> found, const Ground& ground, const Routes& routes) {
    constexpr int mostListedSingly = 4; // More faults than this with one cause form a group.
    const TriangleMesh& mesh = ground.collision.mesh();
    std::ranges::stable_sort(found, {}, [&](const Found<Kind>& each) { return routes.costTo(each.before); });
    std::map<std::string, int> counts;
    for (Found<Kind>& each : found) {
        each.fault.part = mesh.triangles[ground[each.before].triangle].part;
        each.cause += mesh.parts[each.fault.part].label();
        ++counts[each.cause];
    }
    std::set<std::string> led;
    std::vector<Found<Kind>> leaders;
    std::vector<Found<Kind>> members;
    for (Found<Kind>& each : found)
        (counts[each.cause] <= mostListedSingly || led.insert(each.cause).second ? leaders : members)
            .push_back(std::move(each));
    std::size_t routed = 0;
    for (auto* list : {&leaders, &members}) {
        for (Found<Kind>& each : *list) {
            if (routed++ >= limits::findingsOfAKind)
                break;
            each.fault.route = routes.to(each.before);
            if (each.fault.route.back() != each.fault.at)
                each.fault.route.push_back(each.fault.at);
        }
    }
    std::ranges::stable_sort(leaders, {}, [](const Found<Kind>& each) {
        return each.fault.route.empty() ? unbounded : lengthOf(each.fault.route);
    });

    std::vector<Kind> faults;
    std::map<std::string, std::size_t> leaderOf;
    for (Found<Kind>& each : leaders) {
        each.fault.leader = leaderOf[each.cause] = faults.size();
        faults.push_back(std::move(each.fault));
    }
    for (Found<Kind>& each : members) {
        each.fault.leader = leaderOf[each.cause];
        faults.push_back(std::move(each.fault));
    }
    return faults;
}

Leak leakOf(Ground& ground, const CrossingGroup& group) {
    const auto [first, last] = group.ends();
    const std::size_t middle = group.middle();
    Leak leak{{.at = group.points[middle], .edge = edgeOf(ground, group.crossings)},
              std::max(glm::distance(onPlan(group.points[first]), onPlan(group.points[last])), ground.cell),
              Leak::Onto::OpenGround,
              group.points};
    // If part of the leak is over a drop, report the height of its top.
    const glm::vec2 slope = ground.collision.face(ground[group.crossings[middle].from].triangle).slope;
    for (const glm::vec3& point : group.points)
        if (const glm::vec2 away = onPlan(point - leak.at);
            glm::length(away) < ground.sight && point.y > leak.at.y + glm::dot(slope, away) + ground.rules.clearTo)
            leak.at.y = point.y;
    if (const std::optional<Segment> opening = openingOf(ground, group)) {
        leak.at = atHeight((opening->from + opening->to) / 2.0F, leak.at.y);
        leak.width = opening->length();
    }
    if (const std::optional<Role> role = exitBehind(ground, group.crossings[middle]))
        leak.onto = role == Role::Garage ? Leak::Onto::Garage
                                         : (role == Role::Outside ? Leak::Onto::Outside : Leak::Onto::Void);
    return leak;
}

std::vector<BackwardWall> backwardWallsOf(Ground& ground, const Regions& regions) {
    constexpr double shortest = 2; // m
    std::vector<Crossing> backs;
    for (const SampleId id : regions.inside)
        for (int heading = 0; heading < 4; ++heading)
            if (const SampleId link = ground[id].links[heading];
                link >= Sample::blocked && link != Sample::none && (link & Sample::facesAway) != 0 &&
                ground[id].is(Sample::Allowed) && !ground[id].is(Sample::Steep | Sample::Air))
                backs.push_back({id, heading});
    std::vector<BackwardWall> walls;
    Surroundings surroundings(ground);
    for (const CrossingGroup& group : groupCrossings(ground, backs, ground.sight)) {
        const auto [first, last] = group.ends();
        const auto [from, heading] = group.crossings[group.middle()];
        surroundings.moveTo(from);
        const auto hit = surroundings.wallToward(heading, ground[from].y);
        if (const double length = glm::distance(group.points[first], group.points[last]) + ground.cell / 2;
            length >= shortest)
            walls.push_back({group.points[group.middle()], length,
                             ground.collision.mesh().triangles[hit ? hit->triangle : ground[from].triangle].part,
                             group.points});
    }
    std::ranges::stable_sort(walls, std::greater(), &BackwardWall::length);
    return walls;
}

} // namespace

Faults faultsOf(Reach& reach, const Regions& regions) {
    Ground& ground = reach.ground;
    Faults faults{.backwardWalls = backwardWallsOf(ground, regions)};
    if (regions.crossings.empty() && regions.traps.empty())
        return faults;
    const Routes routes(reach, regions.home);
    std::vector<Found<Trap>> traps;
    std::unordered_map<SampleId, std::size_t> trapNumbers;
    for (const Patch& patch : regions.traps) {
        traps.push_back({trapOf(reach, patch), patch.middle});
        for (const SampleId id : regions.crossings.empty() ? std::vector<SampleId>() : patch.samples)
            trapNumbers[id] = traps.size();
    }
    constexpr double widestGrouped = 25; // In widths of the car.
    std::vector<Found<Leak>> leaks;
    for (const CrossingGroup& group : groupCrossings(ground, regions.crossings, 2.3F * ground.cell)) {
        Leak leak = leakOf(ground, group);
        const SampleId before = group.crossings[group.nearestTo(leak.at)].from;
        // A long open edge is not a crack, so it is never grouped with other leaks.
        const std::string cause = leak.width > widestGrouped * ground.rules.carWidth
                                      ? "leak " + std::to_string(leaks.size()) + " on "
                                      : std::to_string(static_cast<int>(leak.onto)) + " past trap " +
                                            std::to_string(trapNumbers[before]) + " on ";
        leaks.push_back({std::move(leak), before, cause});
    }
    faults.leaks = ranked(std::move(leaks), ground, routes);
    faults.traps = ranked(std::move(traps), ground, routes);
    return faults;
}

} // namespace shakedown::containment
