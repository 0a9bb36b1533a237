#pragma once

#include "core/mesh/height_map.h"
#include "core/mesh/raw_mesh.h"

#include <string_view>

namespace shakedown {

/// Decides by the file's name or first bytes.
bool isMeshFile(const std::string& file);

/// Whether `file` is a glTF file that has points and no triangles.
bool isPointCloudGltf(const std::string& file);

/// What a scene says of its mesh's file.
struct MeshOptions {
    std::string encoding;
    UpAxis up = UpAxis::Guess; ///< `up` and `heightMap` apply only to a height map.
    HeightMapSettings heightMap;
};

/// Reads glTF, GLB, OBJ, PLY, STL or a PNG height map. `file` is the name used in errors, and files that the mesh
/// refers to are looked for beside it.
RawMesh readMesh(std::string_view bytes, const std::string& file, const MeshOptions& options = {});

// The readers of each format.
void readGltf(std::string_view bytes, RawMesh& mesh);
void readObj(std::string_view text, const std::string& encoding, RawMesh& mesh);
void readPly(std::string_view bytes, RawMesh& mesh);
bool isTextStl(std::string_view start);
void readStl(std::string_view bytes, RawMesh& mesh);

} // namespace shakedown
