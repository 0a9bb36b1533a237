#include "core/mesh/mesh_reader.h"

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/mesh/ply_file.h"

#include <algorithm>
#include <filesystem>

#include <QRegularExpression>

namespace shakedown {
namespace {

/// The mesh format, as a file extension. Empty if neither the name nor the first bytes show it.
std::string meshFormatOf(std::string_view start, const std::string& file) {
    if (start.starts_with("glTF"))
        return ".glb";
    if (isPly(start))
        return ".ply";
    if (isPng(start))
        return ".png";
    std::string extension = extensionOf(file);
    if (std::ranges::count(Texts{".glb", ".gltf", ".obj", ".ply", ".stl", ".fbx", ".blend", ".dae", ".3ds", ".usdz"},
                           extension) > 0)
        return extension;
    const auto has = [&](std::string_view text) { return start.find(text) != std::string_view::npos; };
    if (start.starts_with("solid") && has("facet normal"))
        return ".stl";
    if (trimmed(start).starts_with('{') && has("\"asset\"") && (has("\"accessors\"") || has("\"nodes\"")))
        return ".gltf";
    return has("\nv ") && (has("\nf ") || has("mtllib ")) ? ".obj" : "";
}

} // namespace

bool isMeshFile(const std::string& file) {
    return !meshFormatOf(startOfFile(file, 4096), file).empty();
}

bool isPointCloudGltf(const std::string& file) {
    static const QRegularExpression drawsPoints(R"("mode"\s*:\s*0\b)");
    const std::string format = meshFormatOf(startOfFile(file, 4096), file);
    if (format != ".glb" && format != ".gltf")
        return false;
    const std::string start = startOfFile(file, limits::mebibyte);
    RawMesh mesh;
    return drawsPoints.match(QString::fromLatin1(start.data(), std::ssize(start))).hasMatch() &&
           !attempt([&] { mesh = readMesh(readBytes(file, limits::meshBytes), file); }) && mesh.triangles.empty();
}

RawMesh readMesh(std::string_view bytes, const std::string& file, const MeshOptions& options) {
    RawMesh mesh;
    mesh.file = file;
    const std::string format = meshFormatOf(bytes.substr(0, 65'536), file);
    if (bytes.empty())
        throw InputError({file}, "the file is empty, so it has no triangles; export it again");
    if (bytes.starts_with("version https://git-lfs"))
        throw InputError({file}, "this is a Git LFS pointer, not the mesh; run `git lfs pull`");
    TextDecoder decoder(bytes, options.encoding, file);
    if (decoder.hasByteOrderMark() || format == ".obj" || format == ".gltf" || (format == ".stl" && isTextStl(bytes)))
        bytes = decoder.decodeAll(bytes, mesh.notices);
    if (format == ".glb" || format == ".gltf")
        readGltf(bytes, mesh);
    else if (format == ".obj")
        readObj(bytes, options.encoding, mesh);
    else if (format == ".png")
        readHeightMap(bytes, options.heightMap, options.up, mesh);
    else if (format == ".ply")
        readPly(bytes, mesh);
    else if (format == ".stl")
        readStl(bytes, mesh);
    else
        throw InputError(
            {file}, "this is not a mesh that can be read; export it as glTF, GLB, OBJ, PLY, STL or a PNG height map");
    return mesh;
}

} // namespace shakedown
