#include "core/base/numbers.h"
#include "core/mesh/mesh_reader.h"
#include "core/mesh/ply_file.h"

#include <algorithm>

namespace shakedown {
namespace {

std::size_t plyProperty(const PlyFile::Element& element, const Texts& names, bool isList, const std::string& file) {
    for (std::size_t i = 0; i < element.properties.size(); ++i)
        if (std::ranges::count(names, element.properties[i].name) > 0 &&
            (element.properties[i].countType.bytes > 0) == isList)
            return i;
    throw InputError({file}, "its element `" + element.name + "` has no " + (isList ? "list `" : "property `") +
                                 names.front() + "`");
}

void readPlyFaces(PlyFile& ply, const PlyFile::Element& element, RawMesh& mesh) {
    const std::size_t list = plyProperty(element, {"vertex_indices", "vertex_index"}, true, mesh.file);
    const std::uint32_t part = mesh.partFor({});
    const bool areStrips = element.name == "tristrips";
    std::vector<std::uint32_t> corners;
    ply.readRows(element, [&](const PlyFile::Row& row) {
        corners.clear();
        for (const double index : row[list]) {
            if (areStrips && index == -1) {
                corners.clear();
                continue;
            }
            if (!(index >= 0 && index < static_cast<double>(mesh.points.size())))
                throw InputError(ply.location(), "the index " + exactText(index) + " is out of range: the file has " +
                                                     std::to_string(mesh.points.size()) + " vertices, counted from 0");
            corners.push_back(static_cast<std::uint32_t>(index));
            if (const std::size_t size = corners.size(); areStrips && size >= 3)
                mesh.addPolygon(std::array{corners[size - 2 - size % 2], corners[size - 3 + size % 2], corners.back()},
                                part);
        }
        if (!areStrips)
            mesh.addPolygon(corners, part);
    });
}

} // namespace

void readPly(std::string_view bytes, RawMesh& mesh) {
    PlyFile ply(bytes, mesh.file);
    for (const PlyFile::Element& element : ply.elements()) {
        if (element.name == "vertex") {
            const std::array axes{plyProperty(element, {"x"}, false, mesh.file),
                                  plyProperty(element, {"y"}, false, mesh.file),
                                  plyProperty(element, {"z"}, false, mesh.file)};
            ply.readRows(element, [&](const PlyFile::Row& row) {
                mesh.requireRoomFor(1);
                mesh.points.emplace_back(row[axes[0]][0], row[axes[1]][0], row[axes[2]][0]);
            });
        } else if ((element.name == "face" || element.name == "tristrips") && element.count > 0) {
            readPlyFaces(ply, element, mesh);
        } else {
            ply.readRows(element, [](const PlyFile::Row&) {});
        }
    }
}

} // namespace shakedown
