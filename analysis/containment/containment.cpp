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
        sink.addFinding({"road_lost", Severity::Failure, "Sealing leaves none of the road",
                         "The start lies past a leak, or away from the road, so the seal shuts the car out.",
                         "Move the start onto the road."});
    else if (after.roadArea < leastRoadKept * before.roadArea)
        sink.addFinding({"road_lost", Severity::Warning,
                         "Sealing leaves " + areaText(after.roadArea) + " of the " + areaText(before.roadArea) +
                             " of road that was allowed",
                         "The rest is cut off, or is now too near a wall for the car's centre, as it is where the road "
                         "ends at an open edge.",
                         "Compare the two maps. If a piece is cut off, name the ground that joins it as road too."});
    if (after.allowedArea < leastGroundKept * before.allowedArea)
        sink.addFinding(
            {"ground_lost", Severity::Warning,
             "Sealing keeps " + areaText(after.allowedArea) + " of the " + areaText(before.allowedArea) +
                 " that a car could drive on",
             "The rest is walled off, because the ways to it are near the car's limits of slope, step or width.",
             "Compare the two maps. To keep more, make a way to it gentler or wider in the mesh."});
    if (before.roadArea < leastRoadKept * before.reachedRoadArea)
        sink.addFinding({"road_cut_off", Severity::Warning,
                         areaText(before.reachedRoadArea - before.roadArea) +
                             " of road lies past a leak, and is left outside the seal",
                         "A car reaches it only across ground that is not road, or by a drop.",
                         "If it belongs to the track, name the ground that joins it as road too."});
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
    const std::optional<Diagnostic> problem = track.start
                                                  ? attempt([&] { meshes = auditFromStart(track, rules, sink, stop); })
                                                  : Diagnostic{{track.mesh->file},
                                                               "it has no start; click the map where a car stands, or "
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
