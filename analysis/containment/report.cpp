#include "analysis/containment/report.h"

#include "analysis/containment/routes.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/run/acceptance.h"

#include <cmath>

namespace shakedown::containment {
namespace {

double routeMetres(const Fault& fault) {
    return fault.route.empty() ? missing : std::round(lengthOf(fault.route));
}

std::string metresText(double metres) {
    return fixedText(metres, metres < 100 ? 1 : 0) + " m";
}

Finding leakFinding(const Leak& leak, std::size_t rank, const Space& space) {
    const auto index = static_cast<std::size_t>(leak.onto);
    const std::string way =
        std::array{"an open edge", "an opening onto outside ground", "a way into a garage", "an opening"}.at(index);
    const std::string then =
        std::array{"falls off the world", "is on ground with the role `outside`", "is inside the garage",
                   "can leave the track. This is the narrowest point of the way out"}
            .at(index);
    return {.kind = "leak",
            .severity = Severity::Failure,
            .message = "Leak " + std::to_string(rank) + ": " + way + ", " + metresText(leak.width) + " wide, at " +
                       space.text(leak.at),
            .why = "A car can drive here from the start, " + metresText(routeMetres(leak)) + " away, and then " + then +
                   ".",
            .remedy = "Close the opening in the mesh, or seal the track.",
            .spot = Spot{leak.at, static_cast<float>(leak.width), space.listed(leak.at), leak.route,
                         std::to_string(rank), leak.edge}};
}

Finding trapFinding(const Trap& trap, std::size_t rank, const Space& space) {
    return {.kind = "trap",
            .severity = Severity::Failure,
            .message = "Trap " + std::to_string(rank) + ": " +
                       (trap.area < 1 ? "a pit" : fixedText(trap.area, 0) + " m² of ground") +
                       " that a car can enter but not leave, at " + space.text(trap.at),
            .why = "A car can drive here from the start, " + metresText(routeMetres(trap)) +
                   " away, down a drop that it cannot climb back up.",
            .remedy = "Add a ramp out of the trap, fill the trap in, or seal the track.",
            .spot = Spot{trap.at, static_cast<float>(std::sqrt(trap.area)), space.listed(trap.at), trap.route,
                         "T" + std::to_string(rank), trap.edge}};
}

/// Adds one finding for each ungrouped fault, and one for each group.
template <class Kind>
void addFindings(const std::vector<Kind>& faults, Finding (*findingOf)(const Kind&, std::size_t, const Space&),
                 const TriangleMesh& mesh, std::vector<Finding>& findings) {
    for (std::size_t i = 0; i < std::min(faults.size(), limits::findingsOfAKind) && faults[i].leader == i; ++i) {
        Finding& finding = findings.emplace_back(findingOf(faults[i], i + 1, mesh.space));
        std::size_t others = 0;
        for (const Kind& member : std::span(faults).subspan(i + 1)) {
            if (member.leader != i)
                continue;
            ++others;
            std::ranges::copy(member.edge, std::back_inserter(finding.spot->edge));
        }
        if (others == 0)
            continue;
        const std::string more = std::to_string(others) + " more";
        const std::string part = mesh.parts[faults[i].part].label();
        // The finding's name includes the count, so that accepting it does not accept faults that appear later.
        finding.where =
            findingName(finding).substr(finding.kind.size() + std::string_view(" at ").size()) + " and " + more;
        finding.message += ", and " + more + " like it" + (part.empty() ? "" : " on " + inQuotes(part));
        finding.why += " Of the group, this spot is the nearest to the start. The table '" + finding.kind +
                       "' lists the others, as group " + std::to_string(i + 1) + ".";
    }
}

Finding wallFinding(const BackwardWall& wall, const TriangleMesh& mesh) {
    const std::string name = mesh.parts[wall.part].label();
    return {.kind = "backward_wall",
            .message = metresText(wall.length) + " of wall" + (name.empty() ? "" : " in " + inQuotes(name)) +
                       " faces away from the track, at " + mesh.space.text(wall.at),
            .why = "The audit treats this wall as solid, but some engines, such as Jolt, let a car through the back of "
                   "a triangle.",
            .remedy = "Flip the wall's faces, or make them double-sided. Sealing covers the wall only where it forms "
                      "the edge of the track.",
            .spot = Spot{wall.at, static_cast<float>(wall.length), mesh.space.listed(wall.at)}};
}

/// A table whose rows each start with a position, in the file's coordinates.
class PlaceTable {
public:
    PlaceTable(std::string name, const std::vector<Records::Field>& fields)
        : records{std::move(name), {{"x"}, {"y"}, {"z"}}} {
        records.fields.insert(records.fields.end(), fields.begin(), fields.end());
        records.needsRows = false;
    }

    void add(const Numbers& place, std::initializer_list<Value> cells) {
        std::vector<Value>& row = records.rows.emplace_back(place.begin(), place.end());
        row.insert(row.end(), cells);
    }

    Records records;
};

} // namespace

std::vector<Finding> findingsOf(const Audit& audit) {
    constexpr std::size_t mostWalls = 10;
    const TriangleMesh& mesh = audit.ground.collision.mesh();
    const Faults& faults = audit.faults;
    std::vector<Finding> findings;
    addFindings(faults.leaks, leakFinding, mesh, findings);
    addFindings(faults.traps, trapFinding, mesh, findings);
    for (std::size_t i = 0; i < std::min(faults.backwardWalls.size(), mostWalls); ++i)
        findings.push_back(wallFinding(faults.backwardWalls[i], mesh));
    return findings;
}

void reportFigures(const Audit* audit, Sink& sink) {
    const Texts ontoNames{"void", "outside", "garage", "open ground"};
    PlaceTable leaks("leak", {{"width", "m"}, {"onto", "", ontoNames}, {"route", "m"}, {"group"}});
    PlaceTable traps("trap", {{"area", "m²"}, {"route", "m"}, {"group"}});
    PlaceTable annexes("annex", {{"area", "m²"}});
    PlaceTable walls("backward_wall", {{"length", "m"}, {"part"}});
    if (audit) {
        const TriangleMesh& mesh = audit->ground.collision.mesh();
        for (const Leak& leak : audit->faults.leaks)
            leaks.add(mesh.space.listed(leak.at),
                      {snapped(leak.width, 0.01), ontoNames.at(static_cast<std::size_t>(leak.onto)), routeMetres(leak),
                       static_cast<double>(leak.leader + 1)});
        for (const Trap& trap : audit->faults.traps)
            traps.add(mesh.space.listed(trap.at),
                      {snapped(trap.area, 0.1), routeMetres(trap), static_cast<double>(trap.leader + 1)});
        for (const Patch& annex : audit->regions.annexes)
            annexes.add(mesh.space.listed(annex.at), {snapped(annex.area, 1)});
        for (const BackwardWall& wall : audit->faults.backwardWalls)
            walls.add(mesh.space.listed(wall.at), {snapped(wall.length, 0.1), mesh.parts[wall.part].label()});
    }
    for (const auto& [name, table] :
         {std::pair("leaks", &leaks), {"traps", &traps}, {"backward_walls", &walls}, {"annexes", &annexes}}) {
        sink.addMetric({name, audit ? static_cast<double>(table->records.rows.size()) : missing});
        sink.addRecords(std::move(table->records));
    }
    for (const auto& [name, area] : {std::pair("reachable_area", &Audit::reachableArea),
                                     {"allowed_area", &Audit::allowedArea},
                                     {"road_area", &Audit::roadArea}})
        sink.addMetric({name, audit ? snapped(audit->*area, 0.1) : missing, "m²"});
}

} // namespace shakedown::containment
