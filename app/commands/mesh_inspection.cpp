#include "app/commands/mesh_inspection.h"

#include "app/commands/terminal.h"
#include "core/base/numbers.h"

namespace shakedown {
namespace {

std::string namesText(const std::string& title, const std::map<std::string, NameUse>& names, bool materials) {
    constexpr std::size_t most = 60;
    std::vector<Texts> rows;
    for (const auto& [name, use] : names)
        if (use.isMaterial == materials)
            rows.push_back({name, std::to_string(use.triangles)});
    if (rows.size() > most) {
        rows[most] = {"and " + std::to_string(rows.size() - most) + " more; --json lists them all"};
        rows.resize(most + 1);
    }
    return rows.empty() ? "" : "\n" + title + ", with their triangles\n" + alignedRows(rows);
}

std::string pointText(const glm::dvec3& point) {
    return fixedText(point.x, 2) + ", " + fixedText(point.y, 2) + ", " + fixedText(point.z, 2);
}

} // namespace

Json meshJson(const TriangleMesh& mesh) {
    Json json{{"triangles", mesh.triangles.size()},
              {"area", mesh.area},
              {"up_area", mesh.upArea},
              {"min", {mesh.low.x, mesh.low.y, mesh.low.z}},
              {"max", {mesh.high.x, mesh.high.y, mesh.high.z}},
              {"materials", Json::array()},
              {"nodes", Json::array()}};
    for (const auto& [name, use] : namesIn(mesh))
        json[use.isMaterial ? "materials" : "nodes"].push_back({{"name", name}, {"triangles", use.triangles}});
    return json;
}

std::string meshText(const TriangleMesh& mesh) {
    const std::map<std::string, NameUse> names = namesIn(mesh);
    return "\nMesh\n" +
           alignedRows({{"triangles", std::to_string(mesh.triangles.size())},
                        {"area", fixedText(mesh.area, 1) + " m²"},
                        {"facing up", fixedText(mesh.upArea, 1) + " m²"},
                        {"from", pointText(mesh.low)},
                        {"to", pointText(mesh.high)}}) +
           namesText("Materials", names, true) + namesText("Nodes", names, false);
}

Json captureJson(const Capture& capture) {
    return {{"points", capture.pointsInFile},
            {"used_points", capture.points.size()},
            {"min", {capture.low.x, capture.low.y, capture.low.z}},
            {"max", {capture.high.x, capture.high.y, capture.high.z}},
            {"up", upAxisName(capture.space.up)},
            {"scale", capture.space.scale},
            {"spacing", snapped(capture.spacing, 1e-4)},
            {"coloured", !capture.colours.empty()},
            {"notices", jsonOf(capture.notices)}};
}

std::string captureText(const Capture& capture) {
    return "\nCapture\n" + alignedRows({{"points", std::to_string(capture.pointsInFile) +
                                                       (capture.colours.empty() ? "" : ", in colour")},
                                        {"spacing", roundedText(capture.spacing, 2) + " m"},
                                        {"up", upAxisName(capture.space.up)},
                                        {"from", pointText(capture.low)},
                                        {"to", pointText(capture.high)}});
}

} // namespace shakedown
