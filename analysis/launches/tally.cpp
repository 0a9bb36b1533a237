#include "analysis/launches/tally.h"

#include "core/base/hash.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace shakedown::launches {

namespace {

constexpr float sameExit = 15; // m

template <class Holds>
Results resultsWhere(const Results& results, Holds holds) {
    Results found;
    std::ranges::copy_if(results, std::back_inserter(found), [&](const auto& result) { return holds(*result); });
    return found;
}

Exit exitOf(Results escapes) {
    std::ranges::stable_sort(escapes, std::greater(), [](const auto& result) { return result->escape.distance; });
    std::map<Cause, int> uses;
    for (const auto& result : escapes)
        ++uses[result->escape.cause];
    const auto example = std::ranges::max(escapes, {}, [&](const auto& result) { return uses[result->escape.cause]; });
    return {example->escape.at, example->escape.leak, std::move(escapes), example};
}

/// Groups escapes by static leak. The rest are grouped round the busiest points, so a long wall gives several exits.
std::vector<Exit> exitsOf(const Results& results) {
    std::map<int, Results> byLeak;
    for (const auto& result : results)
        if (result->ending == Ending::Escaped)
            byLeak[result->escape.leak].push_back(result);
    const Results loose = std::exchange(byLeak[0], {});
    std::map<std::tuple<int, int>, std::vector<std::size_t>> bins;
    const auto binOf = [&](std::size_t i) { return glm::ivec2(glm::floor(onPlan(loose[i]->escape.at) / sameExit)); };
    for (std::size_t i = 0; i < loose.size(); ++i)
        bins[{binOf(i).x, binOf(i).y}].push_back(i);
    std::vector<std::size_t> order(loose.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) {
        return bins[{binOf(i).x, binOf(i).y}].size();
    });

    std::vector<Exit> exits;
    std::vector<bool> taken(loose.size());
    for (const std::size_t first : order) {
        Results group;
        for (int near = 0; near < 9 && (!taken[first] || !group.empty()); ++near)
            for (const std::size_t i : bins[{binOf(first).x + near % 3 - 1, binOf(first).y + near / 3 - 1}])
                if (!taken[i] && glm::distance(loose[i]->escape.at, loose[first]->escape.at) < sameExit)
                    taken[i] = group.emplace_back(loose[i]) != nullptr;
        if (!group.empty())
            exits.push_back(exitOf(std::move(group)));
    }
    for (auto& [leak, escapes] : byLeak)
        if (!escapes.empty())
            exits.push_back(exitOf(std::move(escapes)));
    std::ranges::stable_sort(exits, std::greater(),
                             [](const Exit& exit) { return std::pair(exit.leak == 0, exit.escapes.size()); });
    return exits;
}

std::string numbersOf(const Results& results) {
    constexpr std::size_t most = 8;
    Texts numbers;
    for (const auto& result : results | std::views::take(most))
        numbers.push_back(std::to_string(result->launch.number));
    return joined(numbers, ", ") +
           (results.size() > most ? " and " + std::to_string(results.size() - most) + " more" : "");
}

std::string remedyFor(const Escape& escape, bool isSealed) {
    if (escape.cause == Cause::Seal && escape.way == Way::Through)
        return "Use the safety net in your game, which puts such a car back. Shorter physics steps also help.";
    if (isSealed || escape.cause == Cause::Seal)
        return "Seal the track again, which raises the seal where cars escaped, or raise seal.height.";
    return "Seal the track, which adds invisible walls.";
}

Finding exitFinding(const Exit& exit, std::size_t rank, const Tally& tally) {
    const std::array reasons{"There is no wall here to stop the car.",
                             "The car falls through a hole in the ground.",
                             "The car flies out of the track without touching a wall.",
                             "The car hits a single fence panel and flips over it.",
                             "The car hits a very thin wall and tumbles over it.",
                             "At this speed, a low wall acts as a ramp and throws the car out.",
                             "The car gets past a wall that is higher than the car itself.",
                             "The car gets past the invisible walls that sealing added."};
    const Space& space = tally.mesh().space;
    const Escape& escape = exit.example->escape;
    const bool tunnels = escape.way == Way::Through && escape.part >= 0;
    return {.kind = "escape",
            .severity = Severity::Failure,
            .message = "Exit " + std::to_string(rank) + " (" + lowered(exit.origin()) +
                       "): " + exit.text(tally.mesh()) + ", at " + space.text(exit.at),
            .why = (tunnels ? "The car tunnels through the wall between two physics steps, as a small car can. Raise "
                              "`rate` to see whether shorter steps stop this."
                            : reasons.at(static_cast<std::size_t>(escape.cause))) +
                   (" See launch " + std::to_string(exit.example->launch.number)) + ".",
            .remedy = remedyFor(escape, tally.ground->isSealed),
            .spot = Spot{exit.at, sameExit, space.listed(exit.at)}};
}

} // namespace

void Counts::add(const Result& result) {
    ++total;
    ++byEnding.at(static_cast<std::size_t>(result.ending));
    trapped += result.ending == Ending::Pinned && result.confirmation.isTrapped() ? 1 : 0;
}

std::string Exit::origin() const {
    return leak == 0 ? "Found only by launches" : (leak > 0 ? "Leak " : "Trap ") + std::to_string(std::abs(leak));
}

std::string Exit::text(const TriangleMesh& mesh) const {
    return counted(escapes.size(), "car") + " " + escapeText(example->escape, mesh) +
           (escapes.size() == 1 ? " and got " : " and got up to ") + fixedText(escapes.front()->escape.distance, 0) +
           " m away";
}

Tally::Tally(std::shared_ptr<const ProvingGround> where, Results done, std::size_t count, bool isSample)
    : ground(std::move(where)), results(std::move(done)), planned(count), quick(isSample), causes(causeNames().size()) {
    std::ranges::sort(results, {}, [](const auto& result) { return result->launch.number; });
    for (const auto& result : results) {
        (result->launch.kind == Kind::Drop ? drops : launches).add(*result);
        causes[static_cast<std::size_t>(result->escape.cause)] += result->ending == Ending::Escaped ? 1 : 0;
    }
    exits = exitsOf(results);
}

std::string Tally::hash() const {
    Hash hash;
    for (const auto& result : results)
        hash.addWord(result->hash + static_cast<std::uint64_t>(result->ending));
    return hash.text();
}

std::shared_ptr<const Result> Tally::find(int number) const {
    const auto found =
        std::ranges::equal_range(results, number, {}, [](const auto& result) { return result->launch.number; });
    return found.empty() ? nullptr : found.front();
}

std::vector<const Exit*> Tally::listedExits() const {
    std::vector<const Exit*> listed;
    std::array<std::size_t, 2> counts{};
    for (const Exit& exit : exits)
        if (counts.at(exit.leak == 0 ? 0 : 1)++ < limits::findingsOfAKind)
            listed.push_back(&exit);
    return listed;
}

std::vector<Finding> Tally::findings() const {
    std::vector<Finding> all;
    for (const Exit* exit : listedExits())
        all.push_back(exitFinding(*exit, exit - exits.data() + 1, *this));
    const auto add = [&](const Results& found, Finding finding) {
        if (found.empty())
            return;
        finding.message = std::to_string(found.size()) + (found.size() == 1 ? " launch " : " launches ") +
                          finding.message + ": see launch " + numbersOf(found);
        finding.why = "The first car was " + found.front()->text(mesh()) + ".";
        all.push_back(std::move(finding));
    };
    const auto ended = [&](Ending ending) {
        return resultsWhere(results, [&](const Result& result) { return result.ending == ending; });
    };
    add(resultsWhere(ended(Ending::Pinned), [](const Result& result) { return result.confirmation.isTrapped(); }),
        {"trapped", Severity::Failure, "left the car trapped, with no way to drive back", "",
         "Fill in the spot where the car stopped, or wall it off. If the spot is open ground, the car is too weak to "
         "drive away within launch.seconds."});
    add(ended(Ending::Lost), {"lost", Severity::Failure, "gave no result, because a worker process died or hung", "",
                              "Replay a lost launch by its number, to see whether it fails again."});
    add(ended(Ending::Perched), {"perched", Severity::Warning, "left the car perched above the ground", "",
                                 "Use the safety net in your game: it puts a perched car back on the track."});
    add(ended(Ending::NoRoom),
        {"no_room", count(Ending::NoRoom) < results.size() ? Severity::Warning : Severity::Failure,
         "did not run, because the car had no room to start", "",
         "Set a lap that stays away from the walls, or use a smaller car."});
    return all;
}

std::vector<glm::dvec3> Tally::placesToSeal(const containment::SealRules& rules) const {
    std::vector<glm::dvec3> places;
    for (const Exit& exit : exits) {
        const Escape& highest =
            std::ranges::max(exit.escapes, {}, [](const auto& result) { return result->escape.height; })->escape;
        const float floor = ground->region->groundAt(highest.at).value_or(highest.at.y);
        if (const Numbers place = mesh().space.listed(atHeight(onPlan(highest.at), floor + highest.height));
            ground->isSealed || highest.height + containment::escapeMargin > rules.height)
            places.emplace_back(place[0], place[1], place[2]);
    }
    return places;
}

Records recordsOf(const Results& results, const TriangleMesh& mesh) {
    Records records{"launch",
                    {{"number"},
                     {"kind", "", kindNames()},
                     {"place"},
                     {"side"},
                     {"speed", "km/h"},
                     {"bearing", "°"},
                     {"outcome", "", endingNames()},
                     {"way"},
                     {"cause"},
                     {"wall"},
                     {"distance", "m"},
                     {"free_headings"},
                     {"x"},
                     {"y"},
                     {"z"},
                     {"hash"}}};
    for (const auto& result : results) {
        const auto& [number, kind, place, side, speed, bearing] = result->launch;
        const Escape& escape = result->escape;
        const bool escaped = result->ending == Ending::Escaped;
        const Numbers at =
            result->path.empty() ? Numbers(3, missing) : mesh.space.listed(escaped ? escape.at : result->end);
        records.rows.push_back({1.0 * number, nameIn(kindNames(), kind), place > 0 ? place : missing,
                                std::array{"left", "", "right"}.at(side + 1), speed, place > 0 ? bearing : missing,
                                nameIn(endingNames(), result->ending), escaped ? nameIn(wayNames(), escape.way) : "",
                                escaped ? nameIn(causeNames(), escape.cause) : "", wallOf(escape, mesh),
                                escaped ? snapped(escape.distance, 0.1) : missing,
                                result->ending == Ending::Pinned ? result->confirmation.freeHeadings : missing, at[0],
                                at[1], at[2], result->hashText()});
    }
    return records;
}

} // namespace shakedown::launches
