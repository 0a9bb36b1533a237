#include "core/mesh/mesh_reader.h"

#include "core/base/files.h"
#include "core/base/text.h"

#include <algorithm>
#include <filesystem>

namespace shakedown {
namespace {

/// As an extension; empty if nothing tells.
std::string meshFormatOf(std::string_view start, const std::string& file) {
    if (start.starts_with("glTF"))
        return ".glb";
    if (start.starts_with("ply\n") || start.starts_with("ply\r"))
        return ".ply";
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

RawMesh readMesh(std::string_view bytes, const std::string& file) {
    RawMesh mesh;
    mesh.file = file;
    const std::string format = meshFormatOf(bytes.substr(0, 65'536), file);
    if (bytes.empty())
        throw InputError({file}, "the file is empty, so it has no triangles; export it again");
    if (bytes.starts_with("version https://git-lfs"))
        throw InputError({file}, "this is a Git LFS pointer, not the mesh; run `git lfs pull`");
    if (format == ".glb" || format == ".gltf")
        readGltf(bytes, mesh);
    else if (format == ".obj")
        readObj(bytes, mesh);
    else if (format == ".ply")
        readPly(bytes, mesh);
    else if (format == ".stl")
        readStl(bytes, mesh);
    else
        throw InputError({file}, "this is not a mesh that can be read; export it as glTF, GLB, OBJ, PLY or STL");
    return mesh;
}

} // namespace shakedown
