#include "analysis/containment/containment.h"

#include "analysis/containment/reach_map.h"
#include "analysis/containment/report.h"
#include "analysis/containment/sealed_file.h"

namespace shakedown::containment {
namespace {

Map markedMapOf(std::string name, const Audit& audit, const std::vector<Outline>& outlines) {
    Map map = reachMapOf(audit, outlines);
    map.name = std::move(name);
    map.marks = findingsOf(audit);
    return map;
}

void reportSealing(const Audit& before, const SealedFile& sealed, Sink& sink) {
    constexpr double leastRoadKept = 0.9;
    constexpr double leastGroundKept = 0.5;
    const Audit& after = sealed.readBack->audit;
    sink.addMetric({"leaks_as_drawn", static_cast<double>(before.faults.leaks.size())});
    sink.addMetric({"traps_as_drawn", static_cast<double>(before.faults.traps.size())});
    sink.addMetric({"seal_triangles", static_cast<double>(after.ground.collision.mesh().triangles.size() -
                                                          before.ground.collision.mesh().triangles.size())});
    const auto areaText = [](double area) { return fixedText(area, 0) + " m²"; };
    if (after.roadArea == 0 && before.ground.collision.has(Role::Road))
        sink.addFinding(
            {"road_lost", Severity::Failure, "After sealing, the car cannot reach any of the road",
             "The start is beyond a leak, or away from the road, so the seal's walls separate the car from the road.",
             "Move the start onto the road."});
    else if (after.roadArea < leastRoadKept * before.roadArea)
        sink.addFinding({"road_lost", Severity::Warning,
                         "Sealing keeps only " + areaText(after.roadArea) + " of the " + areaText(before.roadArea) +
                             " of road that a car could drive on",
                         "The rest of the road is cut off, or is now too near a wall for the car's centre to reach. "
                         "That happens where the road ends at an open edge.",
                         "Compare the maps before and after sealing. If a piece of road is cut off, give the role "
                         "`road` to the ground that leads to it."});
    if (after.allowedArea < leastGroundKept * before.allowedArea)
        sink.addFinding({"ground_lost", Severity::Warning,
                         "Sealing keeps only " + areaText(after.allowedArea) + " of the " +
                             areaText(before.allowedArea) + " of ground that a car could drive on",
                         "The rest of the ground is walled off, because the routes to it are almost too steep, too "
                         "high or too narrow for the car.",
                         "Compare the maps before and after sealing. To keep an area, make a route to it gentler or "
                         "wider in the mesh."});
    if (before.roadArea < leastRoadKept * before.reachedRoadArea)
        sink.addFinding({"road_cut_off", Severity::Warning,
                         areaText(before.reachedRoadArea - before.roadArea) +
                             " of road lies past a leak, and is left outside the seal",
                         "A car can reach this road only across ground that is not road, or down a drop.",
                         "If this road belongs to the track, give the role `road` to the ground that leads to it."});
}

AuditedMeshes auditFromStart(const TrackInput& track, const Rules& rules, Sink& sink, const std::stop_token& stop) {
    const auto drawn = std::make_shared<AuditedMesh>(track, rules.reach, stop);
    if (stop.stop_requested())
        return {};
    const std::vector<Outline> outlines = outlinesOf({drawn->audit.ground, drawn->audit.regions.allowed});
    std::vector<Map> maps;
    maps.push_back(markedMapOf(drawnMapName, drawn->audit, outlines));
    const SealedFile sealed = rules.seal.apply ? seal(track, drawn->audit, rules, stop) : SealedFile();
    if (stop.stop_requested())
        return {};
    AuditedMeshes meshes{drawn, sealed.readBack ? sealed.readBack : drawn};
    reportFigures(&meshes.last->audit, sink);
    if (sealed.readBack) {
        Map& map = maps.emplace_back(markedMapOf(sealedMapName, meshes.last->audit, {}));
        map.low = maps.front().low;
        map.high = maps.front().high;
        addPanels(sealed.panels, map);
        reportSealing(drawn->audit, sealed, sink);
        sink.addArtefact({".glb", std::make_shared<const std::string>(sealed.glb)});
        sink.addArtefact({".net.json", std::make_shared<const std::string>(netOf(map, rules.net))});
    }
    for (const Finding& finding : maps.back().marks)
        sink.addFinding(finding);
    for (Map& map : maps)
        sink.addMap(std::make_shared<const Map>(std::move(map)));
    return meshes;
}

} // namespace

AuditedMeshes auditInto(const TrackInput& track, const Rules& rules, Sink& sink, const std::stop_token& stop) {
    AuditedMeshes meshes;
    const std::optional<Diagnostic> problem =
        track.start ? attempt([&] { meshes = auditFromStart(track, rules, sink, stop); })
                    : Diagnostic{{track.mesh->file},
                                 "the track has no start; click the map where a car stands, or "
                                 "give --start X,Y,Z, or `start: [X, Y, Z]` in a scene"};
    if (problem) {
        sink.refuse(*problem);
        reportFigures(nullptr, sink);
    }
    if (problem || stop.stop_requested())
        sink.addMap(std::make_shared<const Map>(bareMapOf(track.mesh, rolesOf(track.mesh->parts, track.roles))));
    return meshes;
}

} // namespace shakedown::containment
