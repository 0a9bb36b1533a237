#include "analysis/launches/reuse.h"

#include "analysis/launches/way_out.h"
#include "core/base/hash.h"

namespace shakedown::launches {

namespace {

struct PlanBox {
    glm::vec2 low{};
    glm::vec2 high{};
};

/// A digest of each triangle with all that a launch can learn of it, and its number; sorted.
std::vector<std::pair<std::uint64_t, std::uint32_t>> digestsOf(const containment::Collision& track) {
    const TriangleMesh& mesh = track.mesh();
    std::vector<Hash> parts(mesh.parts.size());
    for (std::size_t part = 0; part < parts.size(); ++part) {
        parts[part].add(valueText(mesh.parts[part].names()));
        parts[part].addWord(static_cast<std::uint64_t>(track.roles()[part]));
    }
    std::vector<std::pair<std::uint64_t, std::uint32_t>> digests;
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        Hash hash = parts[mesh.triangles[triangle].part];
        hash.addWord(track.face(triangle).drivable ? 1 : 0);
        for (const glm::vec3& corner : mesh.cornersOf(triangle))
            for (int axis = 0; axis < 3; ++axis)
                hash.add(corner[axis] + 0.0);
        digests.emplace_back(hash.value(), triangle);
    }
    std::ranges::sort(digests);
    return digests;
}

void addChangedTriangles(const ProvingGround& before, const ProvingGround& after, std::vector<PlanBox>& changes) {
    const std::array tracks{&before.track->collision, &after.track->collision};
    const std::array digests{digestsOf(*tracks[0]), digestsOf(*tracks[1])};
    for (std::size_t side = 0; side < 2; ++side) {
        std::vector<std::pair<std::uint64_t, std::uint32_t>> own;
        const auto digestOf = [](const auto& entry) { return entry.first; };
        std::ranges::set_difference(digests.at(side), digests.at(1 - side), std::back_inserter(own), {}, digestOf,
                                    digestOf);
        for (const auto& [digest, triangle] : own) {
            const auto [a, b, c] = tracks.at(side)->mesh().cornersOf(triangle);
            changes.push_back({onPlan(glm::min(a, glm::min(b, c))), onPlan(glm::max(a, glm::max(b, c)))});
        }
    }
}

/// Each allowed level of either region must be one of the other's.
void addChangedCells(const ProvingGround& before, const ProvingGround& after, std::vector<PlanBox>& changes) {
    for (const auto& [own, other] : {std::pair(&before, &after), {&after, &before}})
        for (const Map::Tile& tile : own->map->tiles)
            for (const Map::Level& level : tile.levels)
                for (int cell = 0; cell < static_cast<int>(Map::tileCells); ++cell) {
                    const glm::vec2 middle = own->map->pointOf(tile.at * Map::tileSide +
                                                               glm::ivec2(cell % Map::tileSide, cell / Map::tileSide));
                    const glm::vec3 point = atHeight(middle, level.heights[cell]);
                    if (!std::isnan(point.y) && own->region->groundAt(point) != other->region->groundAt(point))
                        changes.push_back({middle - own->map->cell / 2, middle + own->map->cell / 2});
                }
}

/// How far from its stored path a launch may have felt the track, in metres.
float reachOf(const ProvingGround& ground) {
    constexpr double simplifiedBy = 0.5;
    constexpr double unseenSeconds = 0.03; // The path has a point for every twentieth of a second.
    const LaunchRules& rules = ground.rules;
    double fastest = std::max({250.0, rules.slideSpeed, rules.rampSpeed});
    for (const double speed : rules.speeds)
        fastest = std::max(fastest, speed);
    const driving::CarSpec& spec = ground.car->spec();
    return static_cast<float>(std::max<double>(glm::length(spec.half) + spec.rideHeight, rules.slack) + simplifiedBy +
                              fastest / 3.6 * unseenSeconds);
}

bool passesNear(const std::vector<glm::vec3>& path, const std::vector<PlanBox>& changes, float reach) {
    for (std::size_t i = 0; i < path.size(); ++i) {
        const Segment leg{onPlan(path[i]), onPlan(path[std::min(i + 1, path.size() - 1)])};
        for (const PlanBox& box : changes)
            if (glm::all(glm::lessThanEqual(glm::min(leg.from, leg.to) - reach, box.high)) &&
                glm::all(glm::greaterThanEqual(glm::max(leg.from, leg.to) + reach, box.low)) &&
                !(leg.distanceTo((box.low + box.high) / 2.0F) > reach + glm::distance(box.low, box.high) / 2))
                return true;
    }
    return false;
}

bool isSameStart(const std::optional<driving::Pose>& a, const std::optional<driving::Pose>& b) {
    return a && b ? a->position == b->position && a->axes == b->axes : !a && !b;
}

} // namespace

Results resultsStillTrue(const Tally& earlier, const ProvingGround& ground, const Plan& plan,
                         std::span<const int> numbers) {
    constexpr std::size_t mostChanges = 20'000; // With more, looking costs more than it can save.
    const ProvingGround& before = *earlier.ground;
    if (before.space().origin != ground.space().origin || before.map->anchor != ground.map->anchor ||
        before.map->cell != ground.map->cell || before.region->bottom() != ground.region->bottom())
        return {};
    std::vector<PlanBox> changes;
    addChangedTriangles(before, ground, changes);
    addChangedCells(before, ground, changes);
    if (changes.size() > mostChanges)
        return {};

    const Plan oldPlan(before);
    const std::vector<MeshPart>& parts = ground.track->collision.mesh().parts;
    Results kept;
    for (const int number : numbers) {
        const std::shared_ptr<const Result> old = earlier.find(number);
        // Whether a pinned car is trapped depends on the way back, however long that is.
        if (!old || old->ending == Ending::Pinned || old->ending == Ending::Lost ||
            passesNear(old->path, changes, reachOf(ground)) ||
            !isSameStart(oldPlan.startOf(old->launch), plan.startOf(plan.launch(number))))
            continue;
        Result result = *old;
        if (result.ending == Ending::Escaped) // Leaks and parts may have other numbers now.
            result.escape.leak = leakAt(ground, result.escape.at);
        if (result.escape.part >= 0)
            result.escape.part = static_cast<int>(
                std::ranges::find(parts, earlier.mesh().parts[old->escape.part].names(), &MeshPart::names) -
                parts.begin());
        kept.push_back(std::make_shared<const Result>(std::move(result)));
    }
    return kept;
}

} // namespace shakedown::launches
